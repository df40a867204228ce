// The names of values, such as a state's.

import { InputError, quote, suggest } from '../errors.ts';
import { Register, type Signal, source } from './signal.ts';
import { allOnes } from './value.ts';

export function labelsOf(signal: Signal): readonly string[] | undefined {
  const origin = source(signal);
  return origin instanceof Register ? origin.labels : undefined;
}

export function labelOf(signal: Signal, value: number): string | undefined {
  return labelsOf(signal)?.[value];
}

/** A value that `signal` can have, from a number or a label in any letter case. */
export function valueFor(signal: Signal, given: number | string): number {
  const greatest = Math.min(allOnes(signal.width), Number.MAX_SAFE_INTEGER);
  const anyNumber = `use a number from 0 to ${greatest}`;
  if (typeof given !== 'string') {
    if (Number.isInteger(given) && given >= 0 && given <= greatest) return given;
    throw new InputError(`${signal} cannot be ${given}; ${anyNumber}`);
  }
  const labels = labelsOf(signal);
  const value = labels?.findIndex((label) => label?.toUpperCase() === given.toUpperCase()) ?? -1;
  if (value >= 0) return value;
  throw new InputError(
    `${signal} cannot be ${quote(given)}; ${labels ? suggest(given.toUpperCase(), Object.values(labels)) : anyNumber}`,
  );
}
