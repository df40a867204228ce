// MAX7219s in a chain. It sees three pins and nothing else.

import { addressOf, isLastDigit, Max7219 } from './max7219.ts';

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

/** How many changes of the pins are taken at a time. */
const RUN_LENGTH = 2048;
/** The count of clocks at each rise of CS in the run that is being taken. */
const latches = new Int32Array(RUN_LENGTH + 1);
const ALL_ADDRESSES = 0xffff;

export class Chain {
  /** Nearest the host first. */
  readonly modules: readonly Max7219[];
  /** How many latches have ended a refresh. */
  refreshes = 0;
  /**
   * A ring of what the first module held after each clock. The next one holds now what the first held 16 clocks ago,
   * and so on; so a clock costs the same in a chain of any length.
   */
  private readonly history: Uint16Array;
  private clocks = 0;
  private pins: number;
  private readonly single = new Int32Array(1);

  /** `pins` are the levels at power-up, which are not edges. */
  constructor(length: number, pins = CS) {
    this.modules = Array.from({ length }, () => new Max7219());
    this.history = new Uint16Array(2 ** Math.ceil(Math.log2(RUN_LENGTH + length * WORD_BITS)));
    this.pins = pins;
  }

  /** Sets the pins. A CLK rise shifts, whatever CS is; a CS rise then latches. Returns whether it latched. */
  drive(pins: number): boolean {
    this.single[0] = pins;
    return this.driveRun(this.single, 0, 1) > 0;
  }

  /** Sets the pins to each of `levels` from `start` up to `end`. Returns how many times it latched. */
  driveAll(levels: Int32Array, start: number, end: number): number {
    // Most designs that are not made for this panel leave its two clocks alone for long stretches.
    let first = start;
    for (const { pins } = this; first < end - 1 && ((levels[first] ^ pins) & (CLK | CS)) === 0; ) first++;
    let count = 0;
    for (let from = first; from < end; from += RUN_LENGTH)
      count += this.driveRun(levels, from, Math.min(end, from + RUN_LENGTH));
    return count;
  }

  /** What the shift register of a module holds. */
  word(module: number): number {
    return this.history[(this.clocks - module * WORD_BITS) & (this.history.length - 1)];
  }

  /** The pins of a user's design may change at random on every cycle, so no jump here depends on them. */
  private driveRun(levels: Int32Array, start: number, end: number): number {
    const { history, modules } = this;
    const wrap = history.length - 1;
    let { pins, clocks } = this;
    let word = history[clocks];
    let count = 0;
    for (let n = start; n < end; n++) {
      const next = levels[n];
      const risen = next & ~pins;
      const shifts = (risen >> 1) & 1;
      pins = next;
      word = (word << shifts) | (pins & shifts);
      clocks = (clocks + shifts) & wrap;
      history[clocks] = word;
      latches[count] = clocks;
      count = (count + ((risen >> 2) & 1)) | 0;
    }
    this.pins = pins & (DIN | CLK | CS);
    this.clocks = clocks;
    for (let module = 0; module < modules.length && count > 0; module++) this.latchRun(module, count);
    let refreshes = 0;
    for (let n = 0; n < count; n++) refreshes += Number(isLastDigit(history[latches[n]]));
    this.refreshes += refreshes;
    return count;
  }

  /** Only the last word for each register counts, so this goes backwards until it has met them all. */
  private latchRun(module: number, count: number): void {
    const { history } = this;
    const [wrap, delay] = [history.length - 1, module * WORD_BITS];
    for (let n = count - 1, written = 0; n >= 0 && written !== ALL_ADDRESSES; n--) {
      const word = history[(latches[n] - delay) & wrap];
      const address = 1 << addressOf(word);
      if ((written & address) === 0) this.modules[module].latch(word);
      written |= address;
    }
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
    this.clocks = 0;
    for (let word = 0, clocks = -words.length * WORD_BITS + 1; clocks <= 0; clocks++) {
      word = (word << 1) | ((words[-clocks >> 4] >> (-clocks & 15)) & 1);
      this.history[clocks & (this.history.length - 1)] = word;
    }
    this.pins = pins;
    for (const [n, module] of this.modules.entries()) module.registers.set(registers[n]);
  }
}
