// The board as a bench instrument: running, pausing, stepping and breakpoints, in chip time alone.
// Work that may take long is a generator, which yields after every slice.

import { LONGEST_RUN } from '../board/clock.ts';
import { formatTime, parseTime } from '../board/time.ts';
import { labelOf, valueFor } from '../kit/labels.ts';
import { Hands } from './hands.ts';
import type { MarkedUnit } from './probe.ts';
import type { Unit } from './protocol.ts';
import type { Timeline } from './timeline.ts';

export type Work = Generator<void, void, void>;

/** A few milliseconds' work for a chip that is never idle. */
export const SLICE_CYCLES = 250_000;
const LONGEST_STEP = parseTime('3s');
const LONGEST_REFRESH = 40_000;

const UNIT_NAMES: Record<MarkedUnit, string> = {
  state: 'change of state',
  word: 'SPI word',
  picture: 'picture',
  move: 'move',
};

export class Instrument {
  readonly timeline: Timeline;
  readonly hands: Hands;
  paused = false;
  isStepping = false;
  note = '';
  /** Where the script ends, until that has been reached or the script has been taken over. */
  private scriptEnd: number | undefined;
  private removeBreakpoint: (() => void) | undefined;
  /** What the breakpoint saw, once it has. */
  private hit: string | undefined;

  constructor(timeline: Timeline) {
    this.timeline = timeline;
    this.hands = new Hands(timeline);
    this.scriptEnd = timeline.isReplaying ? timeline.end : undefined;
  }

  pause(note = ''): void {
    this.resume();
    this.paused = true;
    this.note = note;
  }

  resume(): void {
    this.removeBreakpoint?.();
    this.removeBreakpoint = undefined;
    this.hit = undefined;
    this.paused = false;
    this.note = '';
  }

  /** Resumes, to pause when the signal comes to have `goal`, or with no goal when it changes. */
  resumeUntil(name: string, goal?: number | string): void {
    const { board } = this.timeline;
    const signal = board.chip.design.signal(name);
    const wanted = goal === undefined ? undefined : valueFor(signal, goal);
    const describe = (value: number): string => `${signal} = ${labelOf(signal, value) ?? value}`;
    let before = board.peek(signal);
    this.resume();
    this.note = `until ${wanted === undefined ? `${signal} changes` : describe(wanted)}`;
    this.removeBreakpoint = board.breakOn([signal], () => {
      const value = board.peek(signal);
      if (value !== before && value === (wanted ?? value)) this.hit = describe(value);
      before = value;
      return this.hit !== undefined;
    });
  }

  /** Runs one slice towards `target`, and pauses if there is a reason to. */
  runTowards(target: number, stopAt?: MarkedUnit): void {
    const { timeline } = this;
    const { board } = timeline;
    if (this.scriptEnd !== timeline.end || !timeline.isReplaying) this.scriptEnd = undefined;
    this.advance(Math.min(target, board.cycle + SLICE_CYCLES, this.scriptEnd ?? LONGEST_RUN), stopAt);
    if (this.hit) this.pause(this.hit);
    else if (board.cycle === this.scriptEnd) this.pause('the script has ended');
    else if (board.cycle === LONGEST_RUN) this.pause('a year has passed, which is the longest run');
  }

  /** Runs to the end of a refresh that is under way, so that no torn picture is shown. */
  finishPicture(): void {
    const { board, probe } = this.timeline;
    if (!this.paused && probe.isRefreshing) this.runTowards(board.cycle + LONGEST_REFRESH, 'picture');
  }

  *step(unit: Unit): Work {
    const { board, probe } = this.timeline;
    const start = board.cycle;
    this.pause();
    if (unit === 'cycle') return this.advance(start + 1);
    while (board.cycle < start + LONGEST_STEP) {
      this.advance(Math.min(board.cycle + SLICE_CYCLES, start + LONGEST_STEP), unit);
      if (probe.lastEnd(unit) > start) return;
      this.isStepping = true;
      yield;
      this.isStepping = false;
    }
    this.note = `no ${UNIT_NAMES[unit]} in ${formatTime(LONGEST_STEP)}`;
  }

  stepBack(unit: Unit): void {
    const { timeline } = this;
    this.pause();
    timeline.stepBack(unit);
    this.hands.forgetTimes();
    if (timeline.board.cycle === timeline.start) this.note = 'the history starts here';
  }

  private advance(target: number, stopAt?: MarkedUnit): void {
    const { timeline, hands } = this;
    const { board, probe } = timeline;
    const start = board.cycle;
    const isDone = (): boolean => this.hit !== undefined || (stopAt !== undefined && probe.lastEnd(stopAt) > start);
    probe.stopAt = stopAt;
    while (board.cycle < target && !isDone()) timeline.runTo(Math.min(target, hands.work()), isDone);
    probe.stopAt = undefined;
  }
}
