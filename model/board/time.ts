// Times as people write them: a number of cycles, or a number with a unit.

import { InputError, quote } from '../errors.ts';
import { CLOCK_HZ, CYCLE_NS, LONGEST_RUN } from './clock.ts';

/** A number of cycles, or a time such as `'1.5s'`. */
export type Duration = number | string;

const NANOSECONDS = new Map([
  ['ns', 1n],
  ['us', 1000n],
  ['µs', 1000n],
  ['μs', 1000n],
  ['ms', 1_000_000n],
  ['s', 1_000_000_000n],
]);
const UNITS = ['ns', 'us', 'ms', 's'];
const LONGEST_TIME_TEXT = 64;
const TIME = /^(?=\.?\d)(\d+(?:_\d+)*)?(?:\.(\d+(?:_\d+)*))?\s*([a-zµμ]*)$/;

/** Whether a word is meant as a unit, even as one that we do not take. */
export function isUnit(word: string): boolean {
  return NANOSECONDS.has(word) || /^(h|m|min|[pf]s|\w*sec(ond)?s?|cycles?)$/.test(word);
}

/** A time that falls between two clock edges counts from the later one. */
export function parseTime(text: string): number {
  const typed = text.trim().toLowerCase();
  const match = typed.length <= LONGEST_TIME_TEXT ? TIME.exec(typed) : null;
  if (!match) throw new InputError(describeBadTime(typed));
  const [whole, fraction, unit] = match.slice(1).map((part) => part?.replaceAll('_', '') ?? '');
  if (unit === '' && fraction !== '') {
    throw new InputError(`${quote(text)} is not a whole number of cycles; add a unit, as in ${typed}s`);
  }
  const scale = unit === '' ? BigInt(CYCLE_NS) : NANOSECONDS.get(unit);
  if (scale === undefined)
    throw new InputError(`unknown unit ${quote(unit)}; use ${UNITS.join(', ')}, or none for cycles`);
  const divisor = BigInt(CYCLE_NS) * 10n ** BigInt(fraction.length);
  return checkCycles(Number((BigInt(whole + fraction) * scale + divisor - 1n) / divisor));
}

function describeBadTime(typed: string): string {
  if (/\d,\d/.test(typed)) {
    return `${quote(typed)} has a comma; write decimals with a point (1.5s) and group digits with _ (1_000)`;
  }
  if (/^[-−]\s*\d/.test(typed)) return `${quote(typed)} is negative; time only runs forwards`;
  return `${quote(typed)} is not a time; write a cycle number, or a number with ${UNITS.join(', ')}, as in 1.5s`;
}

export function checkCycles(cycles: number): number {
  if (Number.isInteger(cycles) && cycles >= 0 && cycles <= LONGEST_RUN) return cycles;
  if (cycles > LONGEST_RUN)
    throw new InputError('that is past the longest run, a year of chip time; use a shorter time');
  throw new InputError(`${cycles} is not a number of cycles; use a whole number from 0 up, or a time such as '1.5s'`);
}

export function toCycles(duration: Duration): number {
  return typeof duration === 'string' ? parseTime(duration) : checkCycles(duration);
}

/** A cycle count as a time, exactly, in the largest unit that suits it: `4.0641 ms`. */
export function formatTime(cycles: number): string {
  const [unit, decimals] = cycles >= CLOCK_HZ ? ['s', 7] : cycles >= CLOCK_HZ / 1000 ? ['ms', 4] : ['us', 1];
  return `${(cycles / 10 ** decimals).toFixed(decimals).replace(/\.?0+$/, '')} ${unit}`;
}
