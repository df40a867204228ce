// Times as people write them: a number of cycles, or a number with a unit.

import { InputError, quote } from '../errors.ts';
import { CLOCK_HZ, LONGEST_RUN } from './clock.ts';

/** A number of cycles, or a time such as `'1.5s'`. */
export type Duration = number | string;

/** How many places the decimal point moves to the right to make a number of cycles. A bare number is one already. */
const POINT_SHIFTS = new Map([
  ['', 0],
  ['ns', -2],
  ['us', 1],
  ['µs', 1],
  ['μs', 1],
  ['ms', 4],
  ['s', 7],
]);
const UNITS = ['ns', 'us', 'ms', 's'];
const LONGEST_TIME_TEXT = 64;
const CYCLE_COUNT = /^\d{1,15}$/;
const TIME = /^(?=\.?\d)(\d+(?:_\d+)*)?(?:\.(\d+(?:_\d+)*))?\s*([a-zµμ]*)$/;

/** Whether a word is meant as a unit, even as one that we do not take. */
export function isUnit(word: string): boolean {
  return /^(h|m|min|[fpnuµμm]?s|\w*sec(ond)?s?|cycles?)$/.test(word);
}

/** A time that falls between two clock edges counts from the later one. */
export function parseTime(text: string): number {
  if (CYCLE_COUNT.test(text)) return checkCycles(Number(text));
  const typed = text.trim().toLowerCase();
  const match = typed.length <= LONGEST_TIME_TEXT ? TIME.exec(typed) : null;
  if (!match) throw new InputError(describeBadTime(typed));
  const [whole, fraction, unit] = [digitsOf(match[1]), digitsOf(match[2]), match[3]];
  if (unit === '' && fraction !== '') {
    throw new InputError(`${quote(text)} is not a whole number of cycles; add a unit, as in ${typed}s`);
  }
  const shift = POINT_SHIFTS.get(unit);
  if (shift === undefined) {
    throw new InputError(`unknown unit ${quote(unit)}; use ${UNITS.join(', ')}, or none for cycles`);
  }
  // The point is moved in the text, because 0.3 * 1e7 is not exact.
  const point = Math.max(0, whole.length + shift);
  const digits = (whole + fraction).padEnd(point, '0');
  const isBetweenEdges = /[1-9]/.test(digits.slice(point));
  return checkCycles(Number(digits.slice(0, point)) + Number(isBetweenEdges));
}

function digitsOf(grouped = ''): string {
  return grouped.includes('_') ? grouped.replaceAll('_', '') : grouped;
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
