// The MAX7219's timing minima (Maxim datasheet, rev. 4). Its data hold time is 0, which nothing can break.

import { CLK, CS, DIN } from '../board/chain.ts';

/** In nanoseconds. */
export const MINIMA = {
  'CLK period': 100,
  'CLK high': 50,
  'CLK low': 50,
  'DIN set-up': 25,
  'CS high': 50,
  'CS rise to CLK rise': 50,
} as const;

type TimingRule = keyof typeof MINIMA;

interface Violation {
  count: number;
  /** When it was first broken. */
  readonly first: number;
  shortest: number;
}

/** Times are doubles, so the difference of two can fall short by this much. */
const ROUNDING_NS = 1e-4;
const NEVER = Number.NEGATIVE_INFINITY;

export class TimingChecker {
  readonly violations = new Map<TimingRule, Violation>();
  private pins: number | undefined;
  private dinChanged = NEVER;
  private clkRose = NEVER;
  private clkFell = NEVER;
  private csRose = NEVER;

  /** `pins` are the first levels, which are not edges. Without them, those first driven are. */
  constructor(pins?: number) {
    this.pins = pins;
  }

  /** Takes the pins' levels from `time`, in nanoseconds. As in `Chain`, of changes at one time CS's comes last. */
  drive(time: number, pins: number): void {
    const changed = pins ^ (this.pins ?? pins);
    this.pins = pins;
    if (changed & DIN) this.dinChanged = time;
    if (changed & CLK & pins) {
      this.require('CLK period', time, this.clkRose);
      this.require('CLK low', time, this.clkFell);
      this.require('DIN set-up', time, this.dinChanged);
      this.require('CS rise to CLK rise', time, this.csRose);
      this.clkRose = time;
    } else if (changed & CLK) {
      this.require('CLK high', time, this.clkRose);
      this.clkFell = time;
    }
    if (changed & CS & pins) this.csRose = time;
    else if (changed & CS) this.require('CS high', time, this.csRose);
  }

  /** Takes `pins` as the levels, with no edges. */
  skipTo(pins: number): void {
    this.pins = pins;
  }

  private require(rule: TimingRule, time: number, since: number): void {
    const span = time - since;
    if (span >= MINIMA[rule] - ROUNDING_NS) return;
    const violation = this.violations.get(rule) ?? { count: 0, first: time, shortest: span };
    violation.count++;
    violation.shortest = Math.min(violation.shortest, span);
    this.violations.set(rule, violation);
  }
}
