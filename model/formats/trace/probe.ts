// Keeps the present value of some bits that a reader of a trace has asked for.

import type { Probe, Slice } from './trace.ts';

export const WIDEST_PROBE = 32;

export class BitsProbe implements Probe {
  readonly low: number;
  readonly width: number;
  /** The next probe on the same signal. */
  readonly next: BitsProbe | undefined;
  /** Both are signed here, so that they stay small integers. */
  private bits = 0;
  private unknownBits: number;
  private readonly mask: number;
  private readonly onChange: (() => void) | undefined;

  constructor({ variable, low, width }: Slice, onChange: (() => void) | undefined, next: BitsProbe | undefined) {
    if (width > WIDEST_PROBE) throw new RangeError(`${variable.path} is too wide for a probe; take a slice`);
    this.low = low;
    this.width = width;
    this.mask = (2 ** width - 1) | 0;
    this.unknownBits = this.mask;
    this.onChange = onChange;
    this.next = next;
  }

  get value(): number {
    return this.bits >>> 0;
  }

  get unknown(): number {
    return this.unknownBits >>> 0;
  }

  /** Takes the whole signal's value, which has at most 32 bits and none unknown. */
  setNumber(value: number): void {
    this.set(this.low < WIDEST_PROBE ? (value >>> this.low) & this.mask : 0, 0);
  }

  /** Takes the probe's own bits. */
  set(bits: number, unknown: number): void {
    if (bits === this.bits && unknown === this.unknownBits) return;
    this.bits = bits;
    this.unknownBits = unknown;
    this.onChange?.();
  }
}
