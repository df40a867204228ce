// Where a trace stands in its clock cycle.

import { CYCLE_NS } from '../../board/clock.ts';
import type { Probe } from '../../formats/trace/trace.ts';

export interface Clock {
  /** The number of the latest rising edge, counted from any start. */
  readonly edge: number;
  /** Whether an input that changes now may have come either before or after that edge. */
  readonly isAtEdge: boolean;
  /** Whether the outputs may still be on their way from that edge. */
  readonly isSettling: boolean;
  /** Whether a trace that ends now holds the outputs of that edge. */
  readonly hasSettled: boolean;
  /** Called for each time in the trace, in nanoseconds. */
  advance(time: number): void;
}

/** A clock that is in the trace, of any period. */
export class TracedClock implements Clock {
  edge = 0;
  private readonly probe: Probe;
  private wasLow = false;
  private edgeTime = Number.NaN;
  private period = Number.NaN;
  private phase = Number.NaN;

  constructor(probe: Probe) {
    this.probe = probe;
  }

  get isAtEdge(): boolean {
    return this.phase === 0;
  }

  get isSettling(): boolean {
    return this.isAtEdge || this.phase < this.period / 4;
  }

  get hasSettled(): boolean {
    return this.phase >= this.period / 2;
  }

  advance(time: number): void {
    const { value, unknown } = this.probe;
    if (this.wasLow && value === 1) {
      this.edge++;
      this.period = time - this.edgeTime;
      this.edgeTime = time;
    }
    if (unknown === 0) this.wasLow = value === 0;
    this.phase = time - this.edgeTime;
  }
}

/** Times are fractions of a nanosecond in binary, so one that is on an edge may come out a hair before it. */
const ROUNDING_NS = 0.0005;

/** 10 MHz from the release of reset. The real edges may fall anywhere in these cycles. */
export class AssumedClock implements Clock {
  edge = 0;
  readonly hasSettled = false;
  private readonly start: number;
  private phase = 0;

  constructor(start: number) {
    this.start = start;
  }

  get isAtEdge(): boolean {
    return this.phase < CYCLE_NS / 2;
  }

  get isSettling(): boolean {
    return this.isAtEdge;
  }

  advance(time: number): void {
    const elapsed = time - this.start + ROUNDING_NS;
    this.edge = Math.floor(elapsed / CYCLE_NS);
    this.phase = elapsed - this.edge * CYCLE_NS;
  }
}
