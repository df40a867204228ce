// Which cases of an `if` or `case` can be chosen, and by which values of its subject.

import { cached } from '../../cached.ts';
import { type Case, digitsOf, type Switch, widthOf } from './syntax.ts';

/** A pattern with more wildcards than this is tested, and not spelled out as the values that it matches. */
const MOST_WILDCARDS = 6;
export const WIDEST_KEY = 32;

interface Reachable {
  /** In order. The last takes what the others leave, and may be missing. */
  readonly cases: readonly (Case | undefined)[];
  /** The number of the case for each value of the subject, if the patterns allow. */
  readonly keys: ReadonlyMap<number, number> | undefined;
  /** How many of the subject's bits can be 1. */
  readonly width: number;
}

export const reachableCases = cached(({ subject, cases }: Switch): Reachable => {
  const fallback = cases.findIndex(({ patterns }) => patterns.length === 0);
  const tested = fallback < 0 ? cases : cases.slice(0, fallback);
  // Verilog widens the subject to match an unsized label.
  const top = subject.at(-1);
  const padding = typeof top === 'string' ? top.search(/[^0]|$/) : 0;
  const width = Math.max(1, widthOf(subject) - padding);
  const keys = keysOf(tested, width);
  return { cases: keys?.size === 2 ** width ? tested : [...tested, cases[fallback]], keys, width };
});

/** The first case that matches wins. A digit of x or z matches nothing. */
function keysOf(cases: readonly Case[], width: number): Map<number, number> | undefined {
  if (width > WIDEST_KEY) return undefined;
  const keys = new Map<number, number>();
  for (const [n, { patterns }] of cases.entries()) {
    for (const pattern of patterns) {
      const digits = digitsOf(pattern);
      if (digits === undefined || digits.slice(-width).split('-').length > MOST_WILDCARDS + 1) return undefined;
      if (/[xz]/.test(digits) || digits.slice(0, -width).includes('1')) continue;
      for (const key of valuesMatching(digits.slice(-width))) if (!keys.has(key)) keys.set(key, n);
    }
  }
  return keys;
}

function valuesMatching(digits: string): number[] {
  if (!digits.includes('-')) return [Number.parseInt(digits, 2)];
  return ['0', '1'].flatMap((digit) => valuesMatching(digits.replace('-', digit)));
}
