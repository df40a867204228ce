// The outputs at the end of the first reset. No cycle holds them, since cycle 0 is read after its edge.

import type { Design } from '../../kit/design.ts';
import { Simulator } from '../../sim/simulator.ts';
import { type Column, isPin, partOf } from './columns.ts';
import { type Mismatch, mismatchWithoutWaves } from './mismatch.ts';

/** After this many rising edges, even a reset that is synchronous and slow has reached the pins. */
export const EDGES_TO_RESET = 3;

/** `values` has one for each of `columns`. */
export function mismatchInReset(
  design: Design,
  columns: readonly Column[],
  values: Float64Array,
): Mismatch | undefined {
  const model = new Simulator(design);
  for (const [n, column] of columns.entries()) {
    const expected = isPin(column.name) ? partOf(column, model.peek(column.path)) : values[n];
    if (values[n] !== expected) return { ...mismatchWithoutWaves(0, column, expected, values[n]), isInReset: true };
  }
  return undefined;
}
