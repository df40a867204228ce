// Long runs are cut into slices, between which the session answers its clients.
// One design may be a thousand times slower than another, so the size of a slice is measured and not fixed.

import type { Board } from '../board/board.ts';

/** Work that may take long. Each call of `next` does a slice of it. */
export type Work<Result = void> = Generator<void, Result, void>;

const SLICE_MS = 4;
const FEWEST_CYCLES = 64;
/** An idle chip may become busy at any moment, so a slice stays this short however quickly the last one went. */
const MOST_CYCLES = 250_000;

export class SliceSize {
  cycles = 4096;

  /** Runs `board` towards `cycle` for at most a slice, and learns from how long that takes. */
  runTowards(board: Board, cycle: number): void {
    const [startCycle, startTime] = [board.cycle, performance.now()];
    board.run(Math.min(this.cycles, cycle - startCycle));
    const [ran, ms] = [board.cycle - startCycle, performance.now() - startTime];
    // A short run is mostly overhead, and says little of the design's speed.
    if (ms <= SLICE_MS && ran < this.cycles / 2) return;
    const fitting = Math.max(this.cycles / 4, Math.min(2 * this.cycles, (ran * SLICE_MS) / ms));
    this.cycles = Math.max(FEWEST_CYCLES, Math.min(MOST_CYCLES, Math.floor(fitting)));
  }
}
