// A chain of MAX7219s driven by a trace, and a record of what the trace does wrong.

import { Chain, CLK, CS, WORD_BITS } from '../board/chain.ts';
import { Address, addressOf, CODE_B_CHARACTERS, DIGITS } from '../board/max7219.ts';
import type { Assumptions } from './assumptions.ts';
import { FrameCounter } from './frame-counter.ts';
import { CLK_UNKNOWN, CS_UNKNOWN, DIN_UNKNOWN, FIRST_LEVELS, NOT_RECORDED } from './levels.ts';
import { TimingChecker } from './timing.ts';

export interface Occurrences {
  readonly count: number;
  /** In nanoseconds. */
  readonly first: number;
}

/** The times that CLK or CS was x or z. Until either pin first moves, that is only a simulation starting up. */
class UnknownLevels {
  occurrences: Occurrences | undefined;
  private isCounted = false;
  private readonly flag: number;

  constructor(flag: number) {
    this.flag = flag;
  }

  drive(time: number, before: number, levels: number, hasBusMoved: boolean): void {
    if ((levels & this.flag) === 0) this.isCounted = false;
    else if (!this.isCounted && (hasBusMoved || (before & this.flag) === 0)) {
      this.isCounted = true;
      this.occurrences = oneMore(this.occurrences, time);
    }
  }
}

export class Decoder {
  readonly chain: Chain;
  readonly timing = new TimingChecker();
  /** How many times CS has risen. */
  latches = 0;
  /** For each module, a bit for each address that has been written. */
  readonly written: Uint16Array;
  /** The frames that were not a word for each module, by their number of bits. */
  readonly wrongFrames = new Map<number, Occurrences>();
  /** The bits clocked in while DIN was x or z. */
  unknownBits: Occurrences | undefined;
  readonly unknownClk = new UnknownLevels(CLK_UNKNOWN);
  readonly unknownCs = new UnknownLevels(CS_UNKNOWN);
  /** The stretches from a `$dumpoff` to a `$dumpon`, and when the first of them ended. */
  gaps: (Occurrences & { readonly firstEnd: number }) | undefined;
  /** The time of a `$dumpoff` that no `$dumpon` has followed. */
  stoppedAt: number | undefined;
  private counter = new FrameCounter();
  private levels = FIRST_LEVELS;

  constructor({ wiring, isAwake, decodeMode }: Assumptions) {
    this.chain = new Chain(wiring.modules.length, FIRST_LEVELS);
    this.written = new Uint16Array(wiring.modules.length);
    for (const module of this.chain.modules) {
      const { registers } = module;
      registers[Address.decodeMode] = decodeMode;
      registers[Address.shutdown] = Number(isAwake);
      registers[Address.scanLimit] = isAwake ? DIGITS - 1 : 0;
      // A digit that the trace never writes is drawn dark, and in Code B a zero is not.
      for (let digit = 0; digit < DIGITS; digit++) {
        if (module.isDecoded(digit)) registers[digit + 1] = CODE_B_CHARACTERS.indexOf(' ');
      }
    }
  }

  /** Returns whether the chain latched. */
  drive(time: number, levels: number): boolean {
    const { chain, levels: before } = this;
    this.levels = levels;
    if ((levels | before) >= DIN_UNKNOWN) this.noteUnknowns(time, before, levels);
    this.timing.drive(time, levels);
    const bits = this.counter.drive(levels);
    if (!chain.drive(levels)) return false;
    this.latches++;
    for (let n = 0; n < this.written.length; n++) this.written[n] |= 1 << addressOf(chain.word(n));
    // With no new bits the modules only take the same words again.
    if (bits > 0 && bits !== WORD_BITS * chain.modules.length) {
      this.wrongFrames.set(bits, oneMore(this.wrongFrames.get(bits), time));
    }
    return true;
  }

  private noteUnknowns(time: number, before: number, levels: number): void {
    if (levels & NOT_RECORDED) {
      this.stoppedAt ??= time;
      return;
    }
    if (this.stoppedAt !== undefined) this.resume(this.stoppedAt, time, levels);
    const risen = before & NOT_RECORDED ? 0 : levels & ~before;
    if (risen & CLK && levels & DIN_UNKNOWN) this.unknownBits = oneMore(this.unknownBits, time);
    this.unknownClk.drive(time, before, levels, (risen & CS) !== 0);
    this.unknownCs.drive(time, before, levels, (risen & CLK) !== 0);
  }

  /** A pin that is high after a gap rose at some unknown time, among unknown bits, so that is not taken as an edge. */
  private resume(stoppedAt: number, time: number, levels: number): void {
    this.gaps = { ...oneMore(this.gaps, stoppedAt), firstEnd: this.gaps?.firstEnd ?? time };
    this.stoppedAt = undefined;
    this.counter = new FrameCounter(levels);
    this.chain.restore({ ...this.chain.snapshot(), pins: levels });
    this.timing.skipTo(levels);
  }
}

function oneMore(occurrences: Occurrences | undefined, time: number): Occurrences {
  return { count: (occurrences?.count ?? 0) + 1, first: occurrences?.first ?? time };
}
