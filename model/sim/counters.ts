// Finds the counters that the idle skip may jump.
//
// A counter is a wide variable that steps by a constant. Apart from that step, only its low bits or its high bits are
// read, or it is compared with a limit. So while the low bits come round, the high bits stay and no comparison flips,
// its value can influence nothing else.

import type { Variable } from './layout.ts';
import { NARROWEST_COUNTER } from './lower/control-flow.ts';
import { type Block, incrementOf, stepsIn, termsOf, type Write } from './lower/step.ts';
import { bitLength, hasConstant, lowBits, type Term, variablesIn } from './lower/term.ts';

/** Up to this many low bits of a counter may be read freely: the idle period then includes their own. */
const MOST_LOW_BITS = 12;
const LARGEST_LIMIT = 16;

export interface Counter {
  readonly variable: Variable;
  /** 1 if it counts up, and −1 if down. */
  readonly direction: number;
  /** The low bits that are read. */
  lowMask: number;
  /** The bits from this one up are read, and so must not change. It is at most the width, since it must not wrap. */
  firstHighBit: number;
}

/** One side of a comparison: `(counter + offset) mod 2 ** width`, or else a limit that depends on no counter. */
export interface Side {
  readonly term: Term;
  readonly counter?: Variable;
  readonly offset: number;
  readonly width: number;
}

export interface Counters {
  readonly counters: ReadonlyMap<Variable, Counter>;
  readonly comparisons: readonly (readonly Side[])[];
}

/** Whether a write steps its variable up (1), down (−1), or is no step (0). */
export function directionOf({ variable, value, mask }: Write): number {
  return mask ? 0 : Math.sign(incrementOf(variable, value));
}

/** What is `watched` counts as read. */
export function findCounters(block: Block, watched: readonly Term[]): Counters {
  const counters = new Map<Variable, Counter>();
  const read = new Set(watched);
  for (const step of stepsIn(block)) {
    const direction = step.kind === 'write' ? directionOf(step) : 0;
    if (step.kind !== 'write' || direction === 0) for (const term of termsOf(step)) read.add(term);
    else if (step.variable.width >= NARROWEST_COUNTER) {
      counters.set(step.variable, {
        variable: step.variable,
        direction,
        lowMask: 0,
        firstHighBit: step.variable.width,
      });
    }
  }

  const counterIn = ({ variable, args }: Term): Counter | undefined =>
    args.length === 0 ? counters.get(variable as Variable) : undefined;
  const comparisons: Side[][] = [];
  const spoilt = new Set<Variable>();
  // A Set's iterator also visits what is added to it on the way.
  for (const term of read) {
    const sides = term.op === 'eq' || term.op === 'lt' ? term.args.map((arg) => sideOf(arg, counterIn)) : [];
    const limits = sides.filter(({ counter }) => !counter).map((side) => side.term);
    if (limits.length < sides.length && limits.every(({ size }) => size <= LARGEST_LIMIT)) {
      comparisons.push(sides);
      for (const variable of variablesIn(limits)) spoilt.add(variable);
      for (const limit of limits) read.add(limit);
    } else if (!noteBitsRead(term, counterIn)) {
      if (term.variable) spoilt.add(term.variable);
      for (const arg of term.args) read.add(arg);
    }
  }
  for (const variable of spoilt) counters.delete(variable);
  const stillCounts = ({ counter }: Side): boolean => counters.has(counter as Variable);
  const withLimits = comparisons.map((sides) =>
    sides.map((side) => (stillCounts(side) ? side : { ...side, counter: undefined })),
  );
  return { counters, comparisons: withLimits.filter((sides) => sides.some(stillCounts)) };
}

/** Flipping the top bit, as a signed comparison does, is one more way to add an offset. */
function sideOf(term: Term, counterIn: (term: Term) => Counter | undefined): Side {
  const width = bitLength(term.ones);
  const isFlip = hasConstant(term, 'xor') && term.args[1].ones === 2 ** (width - 1);
  const flipped = isFlip ? term.args[0] : term;
  const isCut = hasConstant(flipped, 'and') && flipped.args[1].ones === lowBits(width);
  const sum = isCut ? flipped.args[0] : flipped;
  const added = hasConstant(sum, 'add') ? sum.args[1].ones : 0;
  const counter = counterIn(added === 0 ? sum : sum.args[0])?.variable;
  const offset = added + (isFlip ? term.args[1].ones : 0);
  return { term, counter: counter && counter.width <= width ? counter : undefined, offset, width };
}

/** Returns whether `term` reads only the low or only the high bits of a counter. */
function noteBitsRead(term: Term, counterIn: (term: Term) => Counter | undefined): boolean {
  const isMasked = hasConstant(term, 'and');
  const moved = isMasked ? term.args[0] : term;
  const distance = hasConstant(moved, 'shr') ? moved.args[1].ones : hasConstant(moved, 'shl') ? -moved.args[1].ones : 0;
  const counter = counterIn(distance === 0 ? moved : moved.args[0]);
  if (!counter || (!isMasked && distance <= 0)) return false;
  const bits = distance < 0 ? term.ones >>> -distance : term.ones << distance;
  const [lowest, length] = [bitLength(bits & -bits) - 1, bitLength(bits)];
  if (length <= Math.min(MOST_LOW_BITS, counter.variable.width - 1)) counter.lowMask |= lowBits(length);
  else if (lowest >= NARROWEST_COUNTER) counter.firstHighBit = Math.min(counter.firstHighBit, lowest);
  else return false;
  return true;
}
