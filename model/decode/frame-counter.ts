// Counts the bits of each frame: those clocked in while CS is low, or, if there are none, since CS last rose.

import { CLK, CS } from '../board/chain.ts';
import { FIRST_LEVELS } from './levels.ts';

export class FrameCounter {
  private levels: number;
  private selectedBits = 0;
  private allBits = 0;

  /** `levels` are the first, which are not edges. */
  constructor(levels = FIRST_LEVELS) {
    this.levels = levels;
  }

  /** Returns how many bits the frame had if `levels` end one, and otherwise -1. */
  drive(levels: number): number {
    const risen = levels & ~this.levels;
    if (risen & CLK) {
      this.allBits++;
      if ((levels & this.levels & CS) === 0) this.selectedBits++;
    }
    this.levels = levels;
    if ((risen & CS) === 0) return -1;
    const bits = this.selectedBits || this.allBits;
    this.selectedBits = 0;
    this.allBits = 0;
    return bits;
  }
}
