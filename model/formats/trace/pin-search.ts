// Finds pins among a trace's signals, by their usual names or by the user's `--map`.

import { counted } from '../../counted.ts';
import { InputError, printable } from '../../errors.ts';
import { shellWord } from '../shell-word.ts';
import { findSignal, listSignals, nameOf } from './names.ts';
import { bitsOf, holdsBits, joinPath, type Slice, type Trace, type Variable } from './trace.ts';

export interface PinName {
  readonly name: string;
  readonly width: number;
  /** Whether a wider signal of this name is still the pin, as a board may have more switches than the chip uses. */
  readonly mayBeWider?: boolean;
}

/** One bit of a trace that has the name of one bit of a pin. */
export interface NamedBit<Pin extends PinName = PinName> {
  readonly pin: Pin;
  /** The number of the bit within the pin. */
  readonly index: number;
  readonly slice: Slice;
  /** It includes the hierarchy that a flattened netlist keeps inside its names. */
  readonly scope: string;
}

/**
 * Every bit that is named after one of `pins`, in any letter case. A pin may be a vector, or single bits in any of the
 * ways that tools write them: `KEY[2]`, `KEY2`, `KEY_2` and `KEY_2_`.
 */
export function findNamedBits<Pin extends PinName>(
  variables: readonly Variable[],
  pins: readonly Pin[],
): NamedBit<Pin>[] {
  const byName = new Map(pins.map((pin) => [pin.name.toLowerCase(), pin]));
  const pattern = new RegExp(`(?:^|[./])\\\\?(${[...byName.keys()].join('|')})(?:\\s?\\[(\\d+)\\]|_?(\\d)_?)?$`, 'i');
  return variables.flatMap((variable) => {
    const match = holdsBits(variable) && pattern.exec(variable.name);
    if (!match) return [];
    const pin = byName.get(match[1].toLowerCase()) as Pin;
    const suffix = match[2] ?? match[3];
    const { width, left, right } = variable;
    if (suffix === undefined ? width > pin.width && !pin.mayBeWider : width > 1) return [];
    const scope = joinPath(variable.scope, variable.name.slice(0, match.index));
    return Array.from({ length: pin.width }).flatMap((_, index) => {
      const low = suffix === undefined ? (left < right ? right - index : index - right) : index - Number(suffix);
      return low >= 0 && low < width ? { pin, index, scope, slice: { variable, low, width: 1 } } : [];
    });
  });
}

/** The bits of the signal that the user has named with `--map target=signal`, lowest first. */
export function findMappedBits(trace: Trace, target: string, width: number, signal: string): Slice[] {
  const slice = findSignal(trace, signal);
  if (slice.width === width) return bitsOf(slice);
  const cause = `${target} has ${counted(width, 'bit')} but ${printable(nameOf(slice))} has ${slice.width}`;
  const example = `${width > 1 ? `${target}[0]` : target}=${printable(nameOf({ ...slice, width: 1 }))}`;
  throw new InputError(`--map: ${cause}; select bits, as in --map ${shellWord(example)}`);
}

/** Those of `found` in the least deep scope. Deeper ones are taken for the ports that these are wired to. */
export function outermost<Found extends { readonly scope: string }>(found: readonly Found[]): Found[] {
  const depths = found.map(({ scope }) => (scope === '' ? 0 : scope.split(/[./]/).length));
  const least = depths.reduce((one, other) => Math.min(one, other), Number.POSITIVE_INFINITY);
  return found.filter((_, n) => depths[n] === least);
}

/** The error for a pin that could be any of several signals. */
export function ambiguousPin(target: string, candidates: readonly Slice[]): InputError {
  return new InputError(`${target} could be ${listSignals(candidates)}; choose with --map ${target}=SIGNAL`);
}
