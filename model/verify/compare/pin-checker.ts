// Checks one board's pins against another's. The reference runs a stretch first, and the other then runs the same.

import type { Board } from '../../board/board.ts';
import type { Changes } from '../../sim/watch.ts';
import { DISPLAY_PINS, type PinChange, pinsIn, watchPins } from '../difference/pin-change.ts';

/** The first cycle of a stretch on which the sides differ, and the packed pins that do. */
export interface PinMismatch {
  readonly cycle: number;
  readonly pins: number;
}

export class PinChecker {
  /** The packed pins that are compared. */
  compared = 0;
  /** If set, it is given every change of the other side's pins. */
  recording: PinChange[] | undefined;
  /** The last cycle on which the other side moved a pin of the display. */
  lastSentAt = 0;
  /** The reference's changes in this stretch. The arrays are reused, so `length` says how much of them counts. */
  private readonly cycles: number[] = [];
  private readonly values: number[] = [];
  private length = 0;
  private next = 0;
  private expected = 0;
  private actual = 0;
  private mismatch: PinMismatch | undefined;

  constructor(reference: Board, yours: Board) {
    watchPins(reference, (changes) => this.expect(changes));
    watchPins(yours, (changes) => this.check(changes));
  }

  /** To be called once both sides have run the stretch. */
  endStretch(): PinMismatch | undefined {
    this.checkBefore(Number.POSITIVE_INFINITY);
    const { mismatch } = this;
    this.mismatch = undefined;
    this.length = this.next = 0;
    return mismatch;
  }

  private expect(changes: Changes): void {
    for (let n = 0; n < changes.length; n++) {
      this.cycles[this.length] = changes.cycle(n);
      this.values[this.length++] = pinsIn(changes, n);
    }
  }

  private check(changes: Changes): void {
    for (let n = 0; n < changes.length; n++) {
      const cycle = changes.cycle(n);
      const pins = pinsIn(changes, n);
      this.checkBefore(cycle);
      if (this.next < this.length && this.cycles[this.next] === cycle) this.expected = this.values[this.next++];
      if ((pins ^ this.actual) & DISPLAY_PINS) this.lastSentAt = cycle;
      this.actual = pins;
      this.recording?.push({ cycle, pins });
      this.compareAt(cycle);
    }
  }

  /** Takes the reference's changes before `cycle`, at which the other side stood still. */
  private checkBefore(cycle: number): void {
    while (this.next < this.length && this.cycles[this.next] < cycle) {
      this.expected = this.values[this.next];
      this.compareAt(this.cycles[this.next++]);
    }
  }

  private compareAt(cycle: number): void {
    const pins = (this.expected ^ this.actual) & this.compared;
    if (pins !== 0) this.mismatch ??= { cycle, pins };
  }
}
