// Finds logic that passes the clock on. A simulator's values stand for the end of a cycle, and so hide its pulses.

import type { Design } from '../kit/design.ts';
import type { Value } from '../kit/value.ts';
import { Layout } from './layout.ts';
import { Lowering } from './lower/lowering.ts';
import { Terms } from './lower/terms.ts';

/** Gives a test of whether a value, of 32 bits at most, is computed from the clock with no register in between. */
export function followsClockIn(design: Design): (value: Value) => boolean {
  const [terms, layout] = [new Terms(), new Layout(design)];
  const [low, high] = [0, 1].map((level) => new Lowering(terms, layout, new Map([[design.clock, level]])));
  return (value) => low.word(value) !== high.word(value);
}
