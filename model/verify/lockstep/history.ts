import { UNKNOWN } from './columns.ts';

/** More than the cycles that a report shows. */
const DEPTH = 32;

/** A signal's value now, and its last few changes. */
export class History {
  value = UNKNOWN;
  private newest = 0;
  private readonly cycles = new Float64Array(DEPTH);
  private readonly values = new Float64Array(DEPTH).fill(UNKNOWN);

  /** A change that is not kept cannot push out earlier ones. */
  set(cycle: number, value: number, isKept: boolean): void {
    if (value === this.value) return;
    this.value = value;
    if (!isKept) return;
    this.newest = (this.newest + 1) % DEPTH;
    this.cycles[this.newest] = cycle;
    this.values[this.newest] = value;
  }

  at(cycle: number): number {
    for (let age = 0; age < DEPTH; age++) {
      const slot = (this.newest + DEPTH - age) % DEPTH;
      if (this.cycles[slot] <= cycle) return this.values[slot];
    }
    return UNKNOWN;
  }
}
