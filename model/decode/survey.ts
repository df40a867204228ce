// Works out what kind of chain a trace drives from its first frames, which are kept to be played again.

import { Chain, WORD_BITS } from '../board/chain.ts';
import { Address, addressOf } from '../board/max7219.ts';
import { FrameCounter } from './frames.ts';
import { FIRST_LEVELS } from './pins.ts';

const ENOUGH_FRAMES = 256;
const FEWEST_TO_JUDGE = 8;
const MOST_CHANGES = 2 ** 18;

interface PinChange {
  readonly time: number;
  readonly levels: number;
  readonly score: number | undefined;
}

export class Survey {
  readonly changes: PinChange[] = [];
  /** Whether the host has ever asked for Code B. */
  usesCodeB = false;
  /** Whether it has written the shutdown or the scan limit, as any host does in setting a display up. */
  hasSetUp = false;
  private readonly counter = new FrameCounter();
  private readonly nearest = new Chain(1, FIRST_LEVELS);
  /** How many frames had each number of words, if a whole number. */
  private readonly tally = new Map<number, number>();
  private frames = 0;
  private brokenFrames = 0;

  get isComplete(): boolean {
    return this.frames >= ENOUGH_FRAMES || this.changes.length >= MOST_CHANGES;
  }

  /** Whether most frames are not whole words, as when the pins are mixed up or pulses are missing. */
  get isGarbled(): boolean {
    return this.frames >= FEWEST_TO_JUDGE && this.brokenFrames > this.frames / 2;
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
    if (!Number.isInteger(words)) {
      this.brokenFrames++;
      return;
    }
    this.tally.set(words, (this.tally.get(words) ?? 0) + 1);
    const word = this.nearest.word(0);
    this.hasSetUp ||= addressOf(word) === Address.shutdown || addressOf(word) === Address.scanLimit;
    this.usesCodeB ||= addressOf(word) === Address.decodeMode && (word & 0xff) !== 0;
  }
}
