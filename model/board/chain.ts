// MAX7219s in a chain. It sees three pins and nothing else.

import { Max7219 } from './max7219.ts';

export const BYTE_BITS = 8;
export const WORD_BITS = 16;

/** The three pins, as bits of one number. Tiny Tapeout's `uo_out` has them in the same places. */
export const [DIN, CLK, CS] = [1, 2, 4];

export interface ChainSnapshot {
  readonly bits: Uint8Array;
  readonly oldest: number;
  readonly pins: number;
  readonly registers: readonly Uint8Array[];
}

export class Chain {
  /** Nearest the host first. */
  readonly modules: readonly Max7219[];
  /** All the shift registers as one ring, so that a clock costs the same in a chain of any length. */
  private readonly bits: Uint8Array;
  private oldest = 0;
  private pins: number;

  /** `pins` are the levels at power-up, which are not edges. */
  constructor(length: number, pins = CS) {
    this.modules = Array.from({ length }, () => new Max7219());
    this.bits = new Uint8Array(length * WORD_BITS);
    this.pins = pins;
  }

  /** Sets the pins. A CLK rise shifts, whatever CS is; a CS rise then latches. Returns whether it latched. */
  drive(pins: number): boolean {
    const risen = pins & ~this.pins;
    this.pins = pins;
    if (risen & CLK) {
      this.bits[this.oldest] = pins & DIN;
      this.oldest = this.oldest + 1 === this.bits.length ? 0 : this.oldest + 1;
    }
    if ((risen & CS) === 0) return false;
    for (let n = 0; n < this.modules.length; n++) this.modules[n].latch(this.word(n));
    return true;
  }

  /** What the shift register of a module holds. */
  word(module: number): number {
    const { bits } = this;
    let position = (this.oldest + bits.length - (module + 1) * WORD_BITS) % bits.length;
    let word = 0;
    for (let n = 0; n < WORD_BITS; n++) {
      word = (word << 1) | bits[position];
      position = position + 1 === bits.length ? 0 : position + 1;
    }
    return word;
  }

  /** Every module's word, nearest the host first. */
  words(): number[] {
    return this.modules.map((_, n) => this.word(n));
  }

  snapshot(): ChainSnapshot {
    const registers = this.modules.map((module) => module.registers.slice());
    return { bits: this.bits.slice(), oldest: this.oldest, pins: this.pins, registers };
  }

  restore({ bits, oldest, pins, registers }: ChainSnapshot): void {
    this.bits.set(bits);
    this.oldest = oldest;
    this.pins = pins;
    for (const [n, module] of this.modules.entries()) module.registers.set(registers[n]);
  }
}
