// The usual names of the chip's pins: Tiny Tapeout's, and those of `snake_top`.

import { BOARD_PINS, type Column, pinBit } from '../lockstep/columns.ts';

/** Its `path` is the port of the Tiny Tapeout top that it is, or is part of. */
export type PinName = Column & { readonly mayBeWider?: boolean };

const PORT_WIDTHS = { clk: 1, rst_n: 1, ui_in: 8, uo_out: 8, uio_out: 8, uio_oe: 8 };

export const PIN_NAMES: readonly PinName[] = [
  ...Object.entries(PORT_WIDTHS).map(([name, width]) => ({ name, path: name, low: 0, width })),
  { name: 'CLOCK_10', path: 'clk', low: 0, width: 1 },
  { name: 'SW', path: 'rst_n', low: 0, width: 1, mayBeWider: true },
  { name: 'KEY', path: 'ui_in', low: 0, width: 4, mayBeWider: true },
  ...BOARD_PINS,
];

/** What may stand before the `=` of `--map`: a pin, or one bit of it. */
export const MAP_TARGETS: readonly string[] = PIN_NAMES.flatMap(({ name, width }) => [
  name,
  ...Array.from({ length: width > 1 || name === 'SW' ? width : 0 }, (_, bit) => pinBit(name, bit)),
]);

/** The most that any chip's `TIMER_SHIFT` may be. */
export const MOST_TIMER_SHIFT = 11;
