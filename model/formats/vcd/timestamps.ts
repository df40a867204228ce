// The times of a VCD file. In femtoseconds they pass 2⁵³ after nine seconds, so each is kept in two parts.

import { quote } from '../../errors.ts';
import { ZERO } from '../line-buffer.ts';
import type { Timescale } from './header.ts';
import { type Scanner, SPACE } from './scanner.ts';

const LOW_DIGITS = 9;
const LOW_RANGE = 10 ** LOW_DIGITS;
const MOST_DIGITS = 24;
const FEMTOSECONDS_IN_NS = 1e6;

export class Timestamps {
  /** Whether there has been a time or a value. Values before the first time belong to time 0. */
  hasStarted = false;
  /** The time is `high` × 10⁹ + `low` ticks. */
  private high = 0;
  private low = 0;
  private readonly femtoseconds: number;
  private readonly scanner: Scanner;
  private readonly endStep: () => void;

  /** `endStep` is called just before the time moves on. */
  constructor(scanner: Scanner, timescale: Timescale | undefined, endStep: () => void) {
    this.scanner = scanner;
    this.endStep = endStep;
    this.femtoseconds = timescale?.femtoseconds ?? FEMTOSECONDS_IN_NS;
  }

  /** In nanoseconds. */
  get time(): number {
    const { high, low, femtoseconds } = this;
    const ofLow =
      femtoseconds < FEMTOSECONDS_IN_NS
        ? (low * femtoseconds) / FEMTOSECONDS_IN_NS
        : low * (femtoseconds / FEMTOSECONDS_IN_NS);
    return high * femtoseconds * (LOW_RANGE / FEMTOSECONDS_IN_NS) + ofLow;
  }

  get timestamp(): bigint {
    return BigInt(this.high) * BigInt(LOW_RANGE) + BigInt(Math.round(this.low));
  }

  /** Reads the `#` word at the scanner's position. */
  readTime(): void {
    const { scanner } = this;
    const { bytes } = scanner;
    const start = scanner.position + 1;
    let end = start;
    while ((bytes[end] ^ ZERO) <= 9) end++;
    if (bytes[end] > SPACE || end === start || end - start > MOST_DIGITS) {
      this.readUnusualTime();
      return;
    }
    let high = 0;
    let low = 0;
    let at = start;
    for (; at < end - LOW_DIGITS; at++) high = 10 * high + (bytes[at] ^ ZERO);
    for (; at < end; at++) low = 10 * low + (bytes[at] ^ ZERO);
    scanner.position = end;
    this.moveTo(high, low);
  }

  /** Writers in Python print times such as `#2.5` and `#1e+16`. */
  private readUnusualTime(): void {
    const word = this.scanner.word();
    const ticks = /^#\d+(\.\d*)?(e\+?\d+)?$/i.test(word) ? Number(word.slice(1)) : Number.NaN;
    if (!(ticks < 10 ** MOST_DIGITS)) {
      throw this.scanner.malformed(`${quote(word)} is not a time of up to ${MOST_DIGITS} digits`);
    }
    this.moveTo(Math.floor(ticks / LOW_RANGE), ticks % LOW_RANGE);
  }

  private moveTo(high: number, low: number): void {
    const step = high === this.high ? low - this.low : high - this.high;
    if (step < 0) throw this.scanner.malformed(`time runs backwards from #${this.timestamp}`);
    if (step > 0 && this.hasStarted) this.endStep();
    this.high = high;
    this.low = low;
    this.hasStarted = true;
  }
}
