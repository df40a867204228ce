// Ties chip time to wall time, and measures the clock achieved.

import { CLOCK_HZ } from '../board/clock.ts';
import type { Speed } from './protocol.ts';

/** A shorter hold-up is made good. After a longer one, such as a suspend, the chip goes on from where it was. */
const LONGEST_LAG_MS = 250;
const MEASURE_MS = 1000;

interface Moment {
  readonly time: number;
  readonly cycle: number;
}

export class Throttle {
  speed: Speed = 1;
  hertz = 0;
  private anchor: Moment | undefined;
  private measuredFrom: Moment = { time: 0, cycle: 0 };
  private lastCall = 0;

  /** To be called when time has not been running, or `speed` has changed. */
  restart(): void {
    this.anchor = undefined;
  }

  /** The cycle that a board now at `cycle` should have reached at `time`. */
  target(time: number, cycle: number): number {
    const now = { time, cycle };
    if (!this.anchor || time - this.lastCall > LONGEST_LAG_MS) {
      this.anchor = now;
      this.measuredFrom = now;
    }
    this.lastCall = time;
    if (this.speed === 'max') return Number.POSITIVE_INFINITY;
    const cyclesPerMs = (this.speed * CLOCK_HZ) / 1000;
    const target = this.anchor.cycle + Math.floor((time - this.anchor.time) * cyclesPerMs);
    const latest = cycle + Math.ceil(LONGEST_LAG_MS * cyclesPerMs);
    if (target > latest) this.anchor = { time, cycle: latest };
    return Math.min(target, latest);
  }

  /** To be called after running, with the `time` given to `target`. */
  measure(time: number, cycle: number): void {
    const elapsed = time - this.measuredFrom.time;
    if (elapsed < (this.hertz === 0 ? MEASURE_MS / 4 : MEASURE_MS) || cycle === this.measuredFrom.cycle) return;
    this.hertz = (1000 * (cycle - this.measuredFrom.cycle)) / elapsed;
    this.measuredFrom = { time, cycle };
  }
}
