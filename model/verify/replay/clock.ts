// Where a trace stands in its clock cycle.

import { CYCLE_NS } from '../../board/clock.ts';
import type { Probe } from '../../formats/trace/trace.ts';

export interface Clock {
  /** The number of the latest rising edge, counted from any start. */
  readonly edge: number;
  /** The time since that edge, and the time between the last two, in nanoseconds. */
  readonly phase: number;
  readonly period: number;
  /** Whether an input that changes now may have come either before or after that edge. */
  readonly isAtEdge: boolean;
  /** Called for each time in the trace, in nanoseconds. */
  advance(time: number): void;
}

/** A clock that is in the trace, of any period. */
export class TracedClock implements Clock {
  edge = 0;
  phase = Number.NaN;
  period = Number.NaN;
  isHigh = false;
  private readonly probe: Probe;
  private edgeTime = Number.NaN;

  constructor(probe: Probe) {
    this.probe = probe;
  }

  get isAtEdge(): boolean {
    return this.phase === 0;
  }

  advance(time: number): void {
    // As in Verilog, a rise from x or z is an edge too.
    const isHigh = this.probe.value === 1;
    if (isHigh && !this.isHigh) {
      this.edge++;
      this.period = time - this.edgeTime;
      this.edgeTime = time;
    }
    this.isHigh = isHigh;
    this.phase = time - this.edgeTime;
  }
}

/** Times are fractions of a nanosecond in binary, so one that is on an edge may come out a hair before it. */
export const ROUNDING_NS = 0.0005;

/** 10 MHz from the release of reset. The real edges may fall anywhere in these cycles. */
export class AssumedClock implements Clock {
  edge = 0;
  phase = 0;
  readonly period = CYCLE_NS;
  /** Since the real edge is not known, any input may have come before it or after it. */
  readonly isAtEdge = true;
  private readonly start: number;

  constructor(start: number) {
    this.start = start;
  }

  advance(time: number): void {
    const elapsed = time - this.start + ROUNDING_NS;
    this.edge = Math.floor(elapsed / CYCLE_NS);
    this.phase = elapsed - this.edge * CYCLE_NS;
  }
}
