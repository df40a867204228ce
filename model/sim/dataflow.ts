// What expressions and statements read and write, with wires looked through.

import { cached } from '../cached.ts';
import { Input, Register, source } from '../kit/signal.ts';
import { expressionsOf, flatten, type Statement } from '../kit/statement.ts';
import { Operation, type Value } from '../kit/value.ts';

/** A signal that holds a value, rather than computing one. */
export type Stored = Register | Input;

export function isStored(value: Value): value is Stored {
  return value instanceof Register || value instanceof Input;
}

export function union<Item>(sets: readonly Iterable<Item>[]): Set<Item> {
  const all = new Set<Item>();
  for (const set of sets) for (const item of set) all.add(item);
  return all;
}

export function intersects<Item>(some: ReadonlySet<Item>, others: ReadonlySet<Item>): boolean {
  for (const item of some) if (others.has(item)) return true;
  return false;
}

export const readsOfValue = cached((value: Value): ReadonlySet<Stored> => {
  const origin = source(value);
  if (origin instanceof Operation) return union(origin.operands.map(readsOfValue));
  return new Set(isStored(origin) ? [origin] : []);
});

export const readsOf = cached(
  (statement: Statement): ReadonlySet<Stored> => union(flatten([statement]).flatMap(expressionsOf).map(readsOfValue)),
);

export const writesOf = cached(
  (statement: Statement): ReadonlySet<Register> =>
    union(flatten([statement]).map((inner) => (inner.kind === 'assignment' ? inner.targets : []))),
);

/** Roughly how many operations an expression takes. */
export const costOf = cached((value: Value): number => {
  const origin = source(value);
  if (!(origin instanceof Operation)) return isStored(origin) ? 1 : 0;
  const costs = origin.operands.map(costOf);
  if (origin.operator === 'select') return 1 + costs[0] + Math.max(...costs.slice(1));
  return costs.reduce((sum, cost) => sum + cost, 1);
});
