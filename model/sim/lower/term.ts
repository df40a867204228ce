// Terms: the simulator's own form of an expression, in which every value is one unsigned 32-bit word.

import { postOrder } from '../../graph.ts';
import { OPERATORS as KIT_OPERATORS } from '../../kit/evaluate.ts';
import type { Variable } from '../layout.ts';

/** What each operator computes. A divisor is never 0, and a shift is never by more than 31. */
export const OPERATORS = {
  add: onWords('add'),
  sub: onWords('sub'),
  mul: onWords('mul'),
  div: onWords('div'),
  and: onWords('and'),
  or: onWords('or'),
  xor: onWords('xor'),
  shl: onWords('shl'),
  shr: onWords('shr'),
  eq: onWords('eq'),
  lt: onWords('lt'),
  /** The high word of a × b + c + d, which always fits in two. */
  carry: (a, b, c, d) => Number((BigInt(a) * BigInt(b) + BigInt(c) + BigInt(d)) >> 32n),
  /** The two halves of a 64-bit quotient. The arguments are the dividend and the divisor, each high word first. */
  divLow: (a, b, c, d) => Number(BigInt.asUintN(32, long(a, b) / long(c, d))),
  divHigh: (a, b, c, d) => Number((long(a, b) / long(c, d)) >> 32n),
  popcnt: (a) => a.toString(2).replaceAll('0', '').length,
} satisfies Record<string, (a: number, b: number, c: number, d: number) => number>;

export type Operator = keyof typeof OPERATORS;

/** For each arm of a choice, the values of the subject that select it. One more arm, the last, takes the rest. */
export type Keys = readonly (readonly number[])[];

/** The keys of an `if`, whose subject has one bit. Every `if` has this very array. */
export const IF: Keys = [[1]];

export interface Term {
  /** A term's arguments have lower ids than it has. */
  readonly id: number;
  /**
   * `load` reads a variable, at the index in its argument if it is an array; `table` reads constants in the same way.
   * `choice` has a subject, and then its arms.
   */
  readonly op: Operator | 'constant' | 'load' | 'table' | 'choice';
  readonly args: readonly Term[];
  /** The bits that can be 1. For a constant, that is its value. */
  readonly ones: number;
  /** How many operations it would take if nothing were shared, up to a limit. */
  readonly size: number;
  readonly variable: Variable | undefined;
  readonly keys: Keys | undefined;
  readonly table: readonly number[] | undefined;
}

/** The kit's operator of that name, for one word. */
function onWords(operator: keyof typeof KIT_OPERATORS): (a: number, b: number) => number {
  const compute = KIT_OPERATORS[operator];
  return (a, b) => Number(BigInt.asUintN(32, BigInt(compute(BigInt(a), BigInt(b)))));
}

function long(high: number, low: number): bigint {
  return (BigInt(high) << 32n) | BigInt(low);
}

export function lowBits(count: number): number {
  return count >= 32 ? 0xffffffff : 2 ** count - 1;
}

export function bitLength(value: number): number {
  return 32 - Math.clz32(value);
}

/** The bits that can be 1 in a number from 0 to `greatest`. */
export function upTo(greatest: number): number {
  return lowBits(greatest >= 2 ** 32 ? 32 : bitLength(greatest));
}

export function isConstant(term: Term): boolean {
  return term.op === 'constant';
}

/** Whether `term` is `op` of something and a constant. */
export function hasConstant(term: Term, op: Operator): boolean {
  return term.op === op && term.args[1].op === 'constant';
}

export function argsOf(term: Term): readonly Term[] {
  return term.args;
}

/** Every term in `roots`, each after its arguments. */
export function termsIn(roots: Iterable<Term>): Term[] {
  return postOrder(roots, argsOf);
}

export function variablesIn(roots: Iterable<Term>): Variable[] {
  return termsIn(roots).flatMap(({ variable }) => variable ?? []);
}

export function armFor(keys: Keys, subject: number): number {
  const arm = keys.findIndex((values) => values.includes(subject));
  return arm < 0 ? keys.length : arm;
}

/** Gives a way to work out `root` from a state, with no compiling. */
export function interpreter(root: Term): (state: Int32Array) => number {
  const terms = termsIn([root]);
  const places = new Map(terms.map((term, place) => [term, place]));
  const argPlaces = terms.map(({ args }) => args.map((arg) => places.get(arg) as number));
  const values = new Uint32Array(terms.length);
  return (state) => {
    for (let n = 0; n < terms.length; n++) {
      const { op, ones, variable, keys, table } = terms[n];
      const at = argPlaces[n];
      const first = at.length > 0 ? values[at[0]] : 0;
      if (op === 'constant') values[n] = ones;
      else if (op === 'load') values[n] = state[(variable as Variable).slot + first];
      else if (op === 'table') values[n] = (table as number[])[first];
      else if (op === 'choice') values[n] = values[at[1 + armFor(keys as Keys, first)]];
      else values[n] = OPERATORS[op](first, values[at[1] ?? 0], values[at[2] ?? 0], values[at[3] ?? 0]);
    }
    return values[terms.length - 1];
  };
}
