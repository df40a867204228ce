// The idle skip: exact, and the same for any design.
//
// With the inputs constant, step through one period P. If no watched signal changed, all state but the counters is
// back where it was, and each counter was only stepped, then the next period must do the same, and so on until a
// counter's high bits change or one of its comparisons flips. Those periods are jumped. Every jump rests on a period that was
// really stepped, so a wrong guess of P costs time and nothing else.

import type { Counter, Side } from './counters.ts';
import type { Variable } from './layout.ts';
import { interpreter, variablesIn } from './lower/term.ts';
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
  readonly wrapsAt?: number;
}

/** What is known of a value that did something other than count, and came back. */
const ANYWHERE: Motion = { low: 0, high: 2 ** 32, drift: 0 };

export class IdleSkip {
  private readonly machine: Machine;
  private readonly counters: readonly Counter[];
  private readonly comparisons: readonly (() => Motion)[][];
  /** For each slot, the bits that must come round: all of them, except in a counter. */
  private readonly recurring: Int32Array;
  /** The state at the start of the period under test. */
  private readonly start: Int32Array;
  private period = 0;
  private searchLength = FIRST_SEARCH_LENGTH;
  private searchDebt = LONGEST_STRETCH;

  constructor(machine: Machine) {
    const { counters, comparisons } = machine.program.counters;
    this.machine = machine;
    this.counters = [...counters.values()];
    this.comparisons = comparisons.map((sides) => sides.map((side) => this.follow(side)));
    this.start = new Int32Array(machine.state.length);
    this.recurring = new Int32Array(machine.state.length).fill(-1);
    for (const { variable, lowMask } of this.counters) this.recurring[variable.slot] = lowMask;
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
    const { state, words, program } = this.machine;
    this.start.set(state);
    for (const slot of program.taintSlots.values()) words[slot] = 0;
    // A sleeping process would not repeat, and so not report, a write that holds a counter still.
    this.machine.wakeAll();
  }

  private isTainted(variable: Variable): boolean {
    const { words, program } = this.machine;
    return words[program.taintSlots.get(variable) as number] !== 0;
  }

  private hasRecurred(): boolean {
    const { start, recurring } = this;
    const { state } = this.machine;
    for (let n = 0; n < state.length; n++) if ((state[n] ^ start[n]) & recurring[n]) return false;
    return this.counters.every(
      ({ variable }) => state[variable.slot] === start[variable.slot] || !this.isTainted(variable),
    );
  }

  private jump(end: number, stepper: Stepper): boolean {
    const motions = this.counters.map(({ variable }) => this.motionOf(variable));
    const bounds = [
      ...this.counters.map(({ firstHighBit }, n) => periodsWithin(motions[n], 2 ** firstHighBit)),
      ...this.comparisons.map(([left, right]) => periodsApart(left(), right())),
    ];
    const periods = bounds.reduce(
      (least, bound) => Math.min(least, bound),
      Math.floor((end - stepper.cycle) / this.period),
    );
    if (periods < 1) return false;
    for (const [n, { variable }] of this.counters.entries())
      this.machine.state[variable.slot] += periods * motions[n].drift;
    this.machine.wakeAll();
    stepper.leap(periods * this.period);
    return true;
  }

  private motionOf(counter: Variable): Motion {
    if (this.isTainted(counter)) return ANYWHERE;
    const [before, after] = [this.start[counter.slot] >>> 0, this.machine.state[counter.slot] >>> 0];
    return { low: Math.min(before, after), high: Math.max(before, after), drift: after - before };
  }

  private follow({ term, counter, offset, width }: Side): () => Motion {
    if (counter) {
      return () => {
        const { low, high, drift } = this.motionOf(counter);
        const shifted = (low + offset) % 2 ** width;
        return { low: shifted, high: shifted + high - low, drift, wrapsAt: 2 ** width };
      };
    }
    const [read, variables] = [interpreter(term), variablesIn([term])];
    return () => {
      const value = read(this.machine.state);
      return variables.some((variable) => this.isTainted(variable)) ? ANYWHERE : { low: value, high: value, drift: 0 };
    };
  }
}

/** For how many more periods a value crosses no multiple of `size`. */
function periodsWithin({ low, high, drift }: Motion, size: number): number {
  if (drift === 0) return Number.POSITIVE_INFINITY;
  const floor = low - (low % size);
  if (high >= floor + size) return 0;
  return Math.floor(drift > 0 ? (floor + size - 1 - high) / drift : (low - floor) / -drift);
}

/** For how many more periods no comparison of the two can flip: neither drifts, or their ranges never touch. */
function periodsApart(one: Motion, other: Motion): number {
  if (one.drift === 0 && other.drift === 0) return Number.POSITIVE_INFINITY;
  const [below, above] = one.low < other.low ? [one, other] : [other, one];
  const gap = above.low - below.high - 1;
  const closing = Math.max(below.drift, 0) - Math.min(above.drift, 0);
  if (gap < 0 || [one, other].some(({ high, wrapsAt = 2 ** 32 }) => high >= wrapsAt)) return 0;
  const unwrapped = [one, other].map((motion) => periodsWithin(motion, motion.wrapsAt ?? 2 ** 32));
  return Math.min(closing === 0 ? Number.POSITIVE_INFINITY : Math.floor(gap / closing), ...unwrapped);
}
