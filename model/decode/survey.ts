// The first frames of a trace, which show what kind of chain it drives. They are kept, to be played again.

import { CLK, DIN, WORD_BITS } from '../board/chain.ts';
import { FrameCounter } from './frame-counter.ts';
import { FIRST_LEVELS, NOT_RECORDED } from './levels.ts';

const ENOUGH_FRAMES = 256;
const MOST_CHANGES = 2 ** 18;

interface BusChange {
  readonly time: number;
  readonly levels: number;
  readonly score: number | undefined;
}

export class Survey {
  readonly changes: BusChange[] = [];
  /** The number of bits in each frame that had any. */
  readonly lengths: number[] = [];
  /** The frames that were whole words, each with its words in the order sent. */
  readonly frames: number[][] = [];
  private counter = new FrameCounter();
  private levels = FIRST_LEVELS;
  /** What has been clocked in since the last frame. */
  private bits: number[] = [];

  get isComplete(): boolean {
    return this.lengths.length >= ENOUGH_FRAMES || this.changes.length >= MOST_CHANGES;
  }

  add(change: BusChange): void {
    const { levels } = change;
    this.changes.push(change);
    if (this.levels & NOT_RECORDED) this.counter = new FrameCounter(levels);
    if (levels & ~this.levels & CLK) this.bits.push(levels & DIN);
    this.levels = levels;
    const length = this.counter.drive(levels);
    if (length <= 0) return;
    this.lengths.push(length);
    if (length % WORD_BITS === 0) this.frames.push(wordsOf(this.bits.slice(-length)));
    this.bits = [];
  }
}

function wordsOf(bits: readonly number[]): number[] {
  return Array.from({ length: bits.length / WORD_BITS }, (_, n) =>
    bits.slice(n * WORD_BITS, (n + 1) * WORD_BITS).reduce((word, bit) => 2 * word + bit, 0),
  );
}
