// The idle skip: exact, and the same for any design.
//
// With the inputs constant, step through one period P. If no watched signal changed, all state but the counters is
// back where it was, and each counter was only stepped, then the next period must do the same, and so on until a
// counter wraps or one of its comparisons flips. Those periods are jumped. Every jump rests on a period that was
// really stepped, so a wrong guess of P costs time and nothing else.

import { allOnes, Constant } from '../kit/value.ts';
import type { Compared } from './counters.ts';
import type { Stored } from './dataflow.ts';
import type { Machine } from './machine.ts';

export interface Stepper {
  readonly cycle: number;
  /** Evaluates every one of `cycles`. Returns whether the watched signals stayed as they were. */
  step(cycles: number): boolean;
  /** Moves time on without evaluating. */
  leap(cycles: number): void;
  /** Whether a watcher has asked to stop. */
  readonly stopped: boolean;
}

/** A design that has been quiet for this long may be idle. */
export const QUIET_STRETCH = 1024;
const LONGEST_STRETCH = 65_536;
const FIRST_SEARCH_LENGTH = 8192;
const LONGEST_SEARCH = 2 ** 20;
/** A search steps one cycle a call, which is slow. So each of its cycles must be earned by this many quiet ones. */
const SEARCH_PRICE = 32;

/** What a compared value did in the period just stepped, and how far it moves in each one more. */
interface Motion {
  readonly low: number;
  readonly high: number;
  readonly drift: number;
}

export class IdleSkip {
  private readonly machine: Machine;
  private readonly stored: readonly Stored[];
  private readonly taints: Int32Array;
  private readonly isCounter: Uint8Array;
  /** The state at the start of the period under test. */
  private readonly start: Int32Array;
  private period = 0;
  private searchLength = FIRST_SEARCH_LENGTH;
  private searchDebt = LONGEST_STRETCH;

  constructor(machine: Machine) {
    const { layout, counters } = machine.program;
    const firstTaint = layout.taintSlot(layout.stored[0]);
    this.machine = machine;
    this.stored = layout.stored;
    this.taints = machine.words.subarray(firstTaint, firstTaint + this.stored.length);
    this.isCounter = Uint8Array.from(this.stored, (signal) => Number(counters.directions.has(signal)));
    this.start = new Int32Array(this.stored.length);
  }

  /** Brings `stepper` to cycle `end`, or to where a watcher stops it. */
  runTo(end: number, stepper: Stepper): void {
    let stretch = QUIET_STRETCH;
    while (stepper.cycle < end && !stepper.stopped) {
      const quiet = stepper.step(Math.min(stretch, end - stepper.cycle));
      if (quiet) this.searchDebt = Math.max(0, this.searchDebt - stretch);
      const jumped = quiet && this.findPeriod(end, stepper) && this.jump(end, stepper);
      stretch = quiet && !jumped ? Math.min(2 * stretch, LONGEST_STRETCH) : QUIET_STRETCH;
    }
  }

  /** Steps through one whole period, trying the last known length first. */
  private findPeriod(end: number, stepper: Stepper): boolean {
    if (this.period > 0) {
      if (end - stepper.cycle < 2 * this.period) return false;
      this.mark();
      if (!stepper.step(this.period)) return false;
      if (this.hasRecurred()) return true;
    }
    return this.searchDebt === 0 && end - stepper.cycle >= 2 * this.searchLength && this.search(stepper);
  }

  private search(stepper: Stepper): boolean {
    this.mark();
    for (let cycles = 1; cycles <= this.searchLength; cycles++) {
      this.searchDebt += SEARCH_PRICE;
      if (!stepper.step(1)) return false;
      if (this.hasRecurred()) {
        this.period = cycles;
        return true;
      }
    }
    this.searchLength = Math.min(2 * this.searchLength, LONGEST_SEARCH);
    return false;
  }

  private mark(): void {
    this.start.set(this.machine.state);
    this.taints.fill(0);
    // A sleeping process would not repeat, and so not report, a write that holds a counter still.
    this.machine.wakeAll();
  }

  private hasRecurred(): boolean {
    const { state } = this.machine;
    for (let n = 0; n < state.length; n++) {
      if (state[n] !== this.start[n] && (!this.isCounter[n] || this.taints[n])) return false;
    }
    return true;
  }

  private jump(end: number, stepper: Stepper): boolean {
    const { state, program } = this.machine;
    const counters = [...program.counters.directions.keys()];
    const periods = Math.min(
      Math.floor((end - stepper.cycle) / this.period),
      ...counters.map((counter) => periodsBeforeWrap(this.motion(counter), allOnes(counter.width))),
      ...program.counters.comparisons.map(([left, right]) => periodsApart(this.motion(left), this.motion(right))),
    );
    if (periods < 1) return false;
    for (const counter of counters) state[this.stored.indexOf(counter)] += periods * this.motion(counter).drift;
    this.machine.wakeAll();
    stepper.leap(periods * this.period);
    return true;
  }

  private motion(value: Compared): Motion {
    if (value instanceof Constant) return { low: value.value, high: value.value, drift: 0 };
    const n = this.stored.indexOf(value);
    if (this.taints[n]) return { low: 0, high: allOnes(value.width), drift: 0 };
    const [before, after] = [this.start[n] >>> 0, this.machine.state[n] >>> 0];
    return { low: Math.min(before, after), high: Math.max(before, after), drift: after - before };
  }
}

function periodsBeforeWrap({ low, high, drift }: Motion, greatest: number): number {
  if (drift === 0) return Number.POSITIVE_INFINITY;
  return Math.floor(drift > 0 ? (greatest - high) / drift : low / -drift);
}

/** For how many more periods no comparison of the two can flip: neither drifts, or their ranges never touch. */
function periodsApart(one: Motion, other: Motion): number {
  if (one.drift === 0 && other.drift === 0) return Number.POSITIVE_INFINITY;
  const [below, above] = one.low < other.low ? [one, other] : [other, one];
  const gap = above.low - below.high - 1;
  const closing = Math.max(below.drift, 0) - Math.min(above.drift, 0);
  if (gap < 0) return 0;
  return closing === 0 ? Number.POSITIVE_INFINITY : Math.floor(gap / closing);
}
