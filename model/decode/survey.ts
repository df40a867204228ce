// Works out what kind of chain a trace drives from its first frames, which are kept to be played again.

import { Chain, WORD_BITS } from '../board/chain.ts';
import { Address, addressOf } from '../board/max7219.ts';
import { FrameCounter } from './frames.ts';
import { FIRST_LEVELS } from './pins.ts';

const ENOUGH_FRAMES = 256;
const MOST_CHANGES = 2 ** 18;

export interface PinChange {
  readonly time: number;
  readonly levels: number;
  readonly score: number | undefined;
}

export class Survey {
  readonly changes: PinChange[] = [];
  /** Whether the host has ever asked for Code B. */
  usesCodeB = false;
  private readonly counter = new FrameCounter();
  private readonly nearest = new Chain(1, FIRST_LEVELS);
  /** How many frames had each number of words, if a whole number. */
  private readonly tally = new Map<number, number>();
  private frames = 0;

  get isComplete(): boolean {
    return this.frames >= ENOUGH_FRAMES || this.changes.length >= MOST_CHANGES;
  }

  /** The commonest number of words in a frame, other than `ignored`. */
  modules(ignored?: number): number | undefined {
    const ranked = [...this.tally].sort(([, some], [, others]) => others - some);
    return ranked.find(([words]) => words !== ignored)?.[0];
  }

  add(change: PinChange): void {
    this.changes.push(change);
    this.nearest.drive(change.levels);
    const words = this.counter.drive(change.levels) / WORD_BITS;
    if (words <= 0) return;
    this.frames++;
    if (!Number.isInteger(words)) return;
    this.tally.set(words, (this.tally.get(words) ?? 0) + 1);
    const word = this.nearest.word(0);
    this.usesCodeB ||= addressOf(word) === Address.decodeMode && (word & 0xff) !== 0;
  }
}
