// The moments that a board can be put back to. They stand close together near the present and ever further apart
// away from it, so a history of any length fits in the same memory, and a short step back is always quick.

import type { Design } from '../kit/design.ts';

const MOST_CHECKPOINTS = 1000;
const FEWEST_CHECKPOINTS = 8;
const MOST_BYTES = 64 * 2 ** 20;

/** How many snapshots of a design may be kept. Large memories make for fewer. */
export function checkpointsAllowed({ registers, memories }: Design): number {
  const bytes = (width: number): number => 4 * Math.ceil(width / 32);
  const inRegisters = registers.reduce((sum, { width, memory }) => sum + (memory ? 0 : bytes(width)), 0);
  const inMemories = memories.reduce((sum, { width, words }) => sum + words.length * bytes(width), 0);
  return Math.max(FEWEST_CHECKPOINTS, Math.min(MOST_CHECKPOINTS, Math.floor(MOST_BYTES / (inRegisters + inMemories))));
}

export class Checkpoints<Checkpoint extends { readonly cycle: number }> {
  /** They are in time order, and there is always one. */
  private list: Checkpoint[];
  private readonly capacity: number;

  constructor(first: Checkpoint, capacity: number) {
    this.list = [first];
    this.capacity = capacity;
  }

  get first(): Checkpoint {
    return this.list[0];
  }

  get length(): number {
    return this.list.length;
  }

  /** The latest one that passes `test`, or else the first. */
  latest(test: (checkpoint: Checkpoint) => boolean): Checkpoint {
    return this.list.findLast(test) ?? this.list[0];
  }

  /** The new one is taken to be the present. */
  add(checkpoint: Checkpoint): void {
    this.list.splice(this.list.findLastIndex(({ cycle }) => cycle < checkpoint.cycle) + 1, 0, checkpoint);
    if (this.list.length <= this.capacity) return;
    for (let share = 1 / 256; this.list.length > 0.75 * this.capacity; share *= 1.25)
      this.thin(checkpoint.cycle, share);
  }

  /** At least one must pass `test`. */
  keep(test: (checkpoint: Checkpoint) => boolean): void {
    this.list = this.list.filter(test);
  }

  /** Drops each one whose loss leaves a gap of no more than `share` of its distance from `now`. */
  private thin(now: number, share: number): void {
    const { list } = this;
    let previous = list[0].cycle;
    this.list = list.filter(({ cycle }, n) => {
      const isNeeded = n === 0 || n === list.length - 1 || list[n + 1].cycle - previous > share * Math.abs(now - cycle);
      if (isNeeded) previous = cycle;
      return isNeeded;
    });
  }
}
