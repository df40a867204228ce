// Finds the counters that the idle skip may jump.
//
// A counter is a wide register that is read only by its own `± constant`, and by comparisons with a constant or
// another register. So while no such comparison flips, its value can influence nothing else.

import type { Design } from '../kit/design.ts';
import { Register, source } from '../kit/signal.ts';
import { type Assignment, expressionsOf, flatten } from '../kit/statement.ts';
import { Constant, Operation, type Value } from '../kit/value.ts';
import { isStored, type Stored } from './dataflow.ts';

/** A narrower register comes round soon enough to be treated as ordinary state. */
const NARROWEST_COUNTER = 8;
const COMPARISONS = new Set(['eq', 'ne', 'lt', 'le', 'gt', 'ge']);

export type Compared = Stored | Constant;
export type Direction = 'add' | 'sub';

export interface Counters {
  /** Each counter, and the way that it counts. */
  readonly directions: ReadonlyMap<Stored, Direction>;
  /** The two sides of each comparison that reads a counter. */
  readonly comparisons: readonly (readonly Compared[])[];
}

/** Which way an assignment steps its target, if it is `target <= target ± constant`. */
export function stepDirection({ targets, value }: Assignment): Direction | undefined {
  const step = source(value);
  if (targets.length > 1 || !(step instanceof Operation)) return undefined;
  if (step.operator !== 'add' && step.operator !== 'sub') return undefined;
  const [from, by] = step.operands.map(source);
  return from === targets[0] && by instanceof Constant ? step.operator : undefined;
}

/** What is `watched` counts as read. */
export function findCounters(design: Design, watched: readonly Value[]): Counters {
  const directions = new Map<Stored, Direction>();
  const roots = [...watched];
  for (const statement of flatten(design.blocks.flat())) {
    const direction = statement.kind === 'assignment' ? stepDirection(statement) : undefined;
    if (statement.kind === 'branch' || !direction) roots.push(...expressionsOf(statement));
    else if (statement.value.width >= NARROWEST_COUNTER) directions.set(statement.targets[0], direction);
  }

  // A write to a memory does not say, until it happens, which word it changes.
  const words = new Set<Value>(design.memories.flatMap((memory) => memory.words));
  const isCompared = (value: Value): value is Compared =>
    value instanceof Constant || (isStored(value) && !words.has(value));
  const comparisons: Compared[][] = [];
  const seen = new Set<Value>();
  const visit = (value: Value): void => {
    const origin = source(value);
    if (seen.has(origin)) return;
    seen.add(origin);
    if (origin instanceof Register) directions.delete(origin);
    if (!(origin instanceof Operation)) return;
    const sides = origin.operands.map(source);
    if (COMPARISONS.has(origin.operator) && sides.every(isCompared)) comparisons.push(sides);
    else sides.forEach(visit);
  };
  roots.forEach(visit);

  const isCounter = (side: Compared): boolean => isStored(side) && directions.has(side);
  return { directions, comparisons: comparisons.filter((sides) => sides.some(isCounter)) };
}
