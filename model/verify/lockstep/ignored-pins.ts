// The outputs that the user leaves out of a comparison.

import { InputError, quote, suggest } from '../../errors.ts';
import { OUTPUT_PORTS } from '../../ports.ts';
import { BOARD_PINS, bitsOf, type Column, OUTPUT_PINS, pinBit, wholePort } from './columns.ts';

const NAMED: readonly Column[] = [
  ...OUTPUT_PORTS.map(wholePort),
  ...BOARD_PINS,
  { name: 'SPEAKER', path: 'uo_out', low: 3, width: 1 },
];

/** An output, or some bits of one, in any letter case: `uio_oe`, `HEX1`, `uo_out[3]`, `uio_out[7:4]`. */
export function parseOutputPin(text: string): Column {
  const [, typed = text, left, right = left] = /^\s*(\w+)\s*(?:\[(\d+)(?::(\d+))?\])?\s*$/.exec(text) ?? [];
  const pin = NAMED.find(({ name }) => name.toLowerCase() === typed.toLowerCase());
  const names = NAMED.map(({ name }) => name);
  if (!pin) throw new InputError(`${quote(text)} is not an output; ${suggest(typed, names)}`);
  if (left === undefined) return pin;
  const [low, high] = [Number(left), Number(right)].sort((one, other) => one - other);
  if (high >= pin.width) throw new InputError(`${pin.name} has no bit ${high}; use 0 to ${pin.width - 1}`);
  const name = `${pin.name}[${high > low ? `${high}:` : ''}${low}]`;
  return { name, path: pin.path, low: pin.low + low, width: high - low + 1 };
}

/** The outputs that are left to compare. One that has lost some of its bits is split into the others. */
export function outputsWithout(ignored: readonly Column[]): Column[] {
  const gone = new Set(ignored.flatMap(bitsOf));
  const left = OUTPUT_PINS.flatMap((pin) => {
    const { path } = pin;
    const lows = bitsOf(pin).flatMap((bit, n) => (gone.has(bit) ? [] : pin.low + n));
    return lows.length === pin.width ? pin : lows.map((low) => ({ name: pinBit(path, low), path, low, width: 1 }));
  });
  if (left.length === 0) throw new InputError('--ignore leaves no output to compare; ignore fewer');
  return left;
}
