// The usual names of the chip's pins: Tiny Tapeout's, and those of `snake_top`.

import { PORT_WIDTHS } from '../../ports.ts';
import { BOARD_PINS, type Column, pinBit, wholePort } from '../lockstep/columns.ts';

/** Its `path` is the port of the Tiny Tapeout top that it is, or is part of. */
export type PinName = Column & { readonly mayBeWider?: boolean };

const UNUSED_PORTS = ['ena', 'uio_in'];

export const PIN_NAMES: readonly PinName[] = [
  ...[...PORT_WIDTHS.keys()].filter((name) => !UNUSED_PORTS.includes(name)).map(wholePort),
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
