// A chain of MAX7219s driven by a trace, and a record of what the trace does wrong.

import { Chain, CLK, WORD_BITS } from '../board/chain.ts';
import { Address } from '../board/max7219.ts';
import { FrameCounter } from './frames.ts';
import { DIN_UNKNOWN, FIRST_LEVELS } from './pins.ts';
import { TimingChecker } from './timing.ts';

export interface Occurrences {
  count: number;
  /** In nanoseconds. */
  readonly first: number;
}

export class Decoder {
  readonly chain: Chain;
  readonly timing = new TimingChecker();
  /** How many times CS has risen. */
  latches = 0;
  /** The frames that were not a word for each module, by their number of bits. */
  readonly wrongFrames = new Map<number, Occurrences>();
  /** The bits clocked in while DIN was x or z. */
  unknownBits: Occurrences | undefined;
  private readonly counter = new FrameCounter();
  private levels = FIRST_LEVELS;

  /** `isAwake` starts the modules awake and scanning all their digits, rather than as at power-up. */
  constructor(modules: number, isAwake: boolean) {
    this.chain = new Chain(modules, FIRST_LEVELS);
    for (const { registers } of isAwake ? this.chain.modules : []) {
      registers[Address.shutdown] = 1;
      registers[Address.scanLimit] = 7;
    }
  }

  /** Returns whether the chain latched. */
  drive(time: number, levels: number): boolean {
    if (levels & ~this.levels & CLK && levels & DIN_UNKNOWN) this.unknownBits = oneMore(this.unknownBits, time);
    this.levels = levels;
    this.timing.drive(time, levels);
    const bits = this.counter.drive(levels);
    if (!this.chain.drive(levels)) return false;
    this.latches++;
    // With no new bits the modules only take the same words again.
    if (bits > 0 && bits !== WORD_BITS * this.chain.modules.length) {
      this.wrongFrames.set(bits, oneMore(this.wrongFrames.get(bits), time));
    }
    return true;
  }
}

function oneMore(occurrences: Occurrences | undefined, time: number): Occurrences {
  return { count: (occurrences?.count ?? 0) + 1, first: occurrences?.first ?? time };
}
