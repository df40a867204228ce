// The state of the bus as one number: the pins `DIN`, `CLK` and `CS` of a chain, and above them what is not known.

import { CLK, CS, DIN } from '../board/chain.ts';

/** In the order of their bits. */
export const BUS_PINS = ['din', 'clk', 'cs'] as const;
export type BusPin = (typeof BUS_PINS)[number];

/** Shifted by this much, a pin's bit says that it is x or z. Its own bit then keeps the last level. */
const UNKNOWN_SHIFT = 3;
export const [DIN_UNKNOWN, CLK_UNKNOWN, CS_UNKNOWN] = [DIN, CLK, CS].map((pin) => pin << UNKNOWN_SHIFT);
/** Between `$dumpoff` and `$dumpon`. */
export const NOT_RECORDED = 64;

/** CLK and CS count as high until they have a level, so that their first values are not rises. */
export const FIRST_LEVELS = CLK | CS | DIN_UNKNOWN | CLK_UNKNOWN | CS_UNKNOWN;

/** `high` and `unknown` have a bit for each pin, as `Chain.drive` takes them. */
export function nextLevels(levels: number, high: number, unknown: number, isRecorded: boolean): number {
  if (!isRecorded) return levels | NOT_RECORDED;
  return (high & ~unknown) | (levels & unknown) | (unknown << UNKNOWN_SHIFT);
}
