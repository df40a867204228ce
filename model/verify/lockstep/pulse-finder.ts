// A comparator sees only the value at the end of each cycle. The chip's pins come straight from registers and hold
// that value throughout, so an output that leaves it and comes back within a cycle is a fault too.

import { isPin, type Samples, UNKNOWN } from './columns.ts';
import type { IndexSet } from './index-set.ts';
import { type Mismatch, mismatchWithoutWaves } from './mismatch.ts';

/** Anything shorter, as a part of the clock's period, is taken for the glitch of gates that are settling. */
const SHORTEST_PULSE = 1 / 4;

/** A pin's last change. */
interface Change {
  from: number;
  to: number;
  /** The clock's edge before it. */
  edge: number;
  time: number;
}

export class PulseFinder {
  private readonly samples: Samples;
  private readonly fresh: IndexSet;
  /** By column. A register has none. */
  private readonly changes: readonly (Change | undefined)[];
  private first: { edge: number; column: number; level: number; pulse: number } | undefined;
  /** A reset changes the outputs at any moment, and its effect may be delayed into the next cycle. */
  private lastEdgeOfReset = 0;

  constructor(samples: Samples) {
    this.samples = samples;
    this.fresh = samples.follow();
    this.changes = samples.columns.map(({ name }) =>
      isPin(name) ? { from: UNKNOWN, to: UNKNOWN, edge: -1, time: 0 } : undefined,
    );
  }

  /** To be called after each latch of the samples, and whenever reset changes. `edge` counts the clock's rising edges. */
  step(time: number, edge: number, period: number, isInReset: boolean): void {
    const { fresh, changes, samples } = this;
    if (isInReset) this.lastEdgeOfReset = edge + 1;
    for (let n = 0; n < fresh.size; n++) {
      const column = fresh.items[n];
      const last = changes[column];
      const value = samples.values[column];
      if (!last || value === last.to) continue;
      // The bits of a vector may arrive one after another, but none of them may turn back.
      const turnsBack = ((last.from ^ last.to) & (last.to ^ value)) !== 0;
      if (
        edge === last.edge &&
        turnsBack &&
        time - last.time >= SHORTEST_PULSE * period &&
        edge > this.lastEdgeOfReset
      ) {
        this.first ??= { edge, column, level: value, pulse: last.to };
      }
      last.from = last.to;
      last.to = value;
      last.edge = edge;
      last.time = time;
    }
    fresh.clear();
  }

  /** The first pulse. `firstEdge` is the number of the edge of cycle 0. */
  mismatch(firstEdge: number): Mismatch | undefined {
    if (!this.first) return undefined;
    const { edge, column, level, pulse } = this.first;
    return { ...mismatchWithoutWaves(edge - firstEdge, this.samples.columns[column], level, pulse), isPulse: true };
  }
}
