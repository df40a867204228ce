// MAX7219s in a chain. It sees three pins and nothing else.

import { Max7219 } from './max7219.ts';

export const BYTE_BITS = 8;
export const WORD_BITS = 16;

/** The three pins, as bits of one number. Tiny Tapeout's `uo_out` has them in the same places. */
export const [DIN, CLK, CS] = [1, 2, 4];

export interface ChainSnapshot {
  /** What the shift registers hold, nearest the host first. */
  readonly words: readonly number[];
  readonly pins: number;
  readonly registers: readonly Uint8Array[];
}

export class Chain {
  /** Nearest the host first. */
  readonly modules: readonly Max7219[];
  /**
   * The bits that have been clocked in, sixteen to an entry, so that a clock costs the same in a chain of any length.
   * The entry at `newest` is the one being filled, and has its `filled` bits at the bottom.
   */
  private readonly ring: Uint16Array;
  private newest = 0;
  private filled = 0;
  private pins: number;

  /** `pins` are the levels at power-up, which are not edges. */
  constructor(length: number, pins = CS) {
    this.modules = Array.from({ length }, () => new Max7219());
    // The next power of two above `length`, so that an index wraps with a mask.
    this.ring = new Uint16Array(2 ** (32 - Math.clz32(length)));
    this.pins = pins;
  }

  /** Sets the pins. A CLK rise shifts, whatever CS is; a CS rise then latches. Returns whether it latched. */
  drive(pins: number): boolean {
    const risen = pins & ~this.pins;
    this.pins = pins;
    if (risen & CLK) {
      const { ring, newest } = this;
      ring[newest] = (ring[newest] << 1) | (pins & DIN);
      if (++this.filled === WORD_BITS) {
        this.filled = 0;
        this.newest = (newest - 1) & (ring.length - 1);
        ring[this.newest] = 0;
      }
    }
    if ((risen & CS) === 0) return false;
    for (let n = 0; n < this.modules.length; n++) this.modules[n].latch(this.word(n));
    return true;
  }

  /** What the shift register of a module holds. */
  word(module: number): number {
    const { ring, newest, filled } = this;
    const later = ring[(newest + module) & (ring.length - 1)];
    const earlier = ring[(newest + module + 1) & (ring.length - 1)];
    return ((earlier << filled) | (module === 0 ? later : later >> (WORD_BITS - filled))) & 0xffff;
  }

  /** Every module's word, nearest the host first. */
  words(): number[] {
    return this.modules.map((_, n) => this.word(n));
  }

  snapshot(): ChainSnapshot {
    const registers = this.modules.map((module) => module.registers.slice());
    return { words: this.words(), pins: this.pins, registers };
  }

  restore({ words, pins, registers }: ChainSnapshot): void {
    this.ring.set([0, ...words]);
    this.newest = 0;
    this.filled = 0;
    this.pins = pins;
    for (const [n, module] of this.modules.entries()) module.registers.set(registers[n]);
  }
}
