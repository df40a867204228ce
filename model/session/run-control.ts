// The board as a bench control: running, pausing, stepping and breakpoints, in chip time alone.
// Work that may take long is a generator, which yields after every slice.

import { LONGEST_RUN } from '../board/clock.ts';
import { formatTime, parseTime } from '../board/time.ts';
import { labelOf, valueFor } from '../kit/labels.ts';
import type { BoardHistory } from './board-history.ts';
import { ButtonQueue } from './button-queue.ts';
import type { MarkedUnit } from './monitor.ts';
import type { Unit } from './protocol.ts';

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

export class RunControl {
  readonly history: BoardHistory;
  readonly buttons: ButtonQueue;
  paused = false;
  isStepping = false;
  note = '';
  /** Where the script ends, until that has been reached or the script has been taken over. */
  private scriptEnd: number | undefined;
  private removeBreakpoint: (() => void) | undefined;
  /** What the breakpoint saw, once it has. */
  private hit: string | undefined;

  constructor(history: BoardHistory) {
    this.history = history;
    this.buttons = new ButtonQueue(history);
    this.scriptEnd = history.isReplaying ? history.end : undefined;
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
    const { board } = this.history;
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
    const { history } = this;
    const { board } = history;
    if (this.scriptEnd !== history.end || !history.isReplaying) this.scriptEnd = undefined;
    this.advance(Math.min(target, board.cycle + SLICE_CYCLES, this.scriptEnd ?? LONGEST_RUN), stopAt);
    if (this.hit) this.pause(this.hit);
    else if (board.cycle === this.scriptEnd) this.pause('the script has ended');
    else if (board.cycle === LONGEST_RUN) this.pause('a year has passed, which is the longest run');
  }

  /** Runs to the end of a refresh that is under way, so that no torn picture is shown. */
  finishPicture(): void {
    const { board, monitor } = this.history;
    if (!this.paused && monitor.isRefreshing) this.runTowards(board.cycle + LONGEST_REFRESH, 'picture');
  }

  *step(unit: Unit): Work {
    const { board, monitor } = this.history;
    const start = board.cycle;
    this.pause();
    if (unit === 'cycle') return this.advance(start + 1);
    while (board.cycle < start + LONGEST_STEP) {
      this.advance(Math.min(board.cycle + SLICE_CYCLES, start + LONGEST_STEP), unit);
      if (monitor.lastEnd(unit) > start) return;
      this.isStepping = true;
      yield;
      this.isStepping = false;
    }
    this.note = `no ${UNIT_NAMES[unit]} in ${formatTime(LONGEST_STEP)}`;
  }

  stepBack(unit: Unit): void {
    const { history } = this;
    this.pause();
    history.stepBack(unit);
    this.buttons.forgetTimes();
    if (history.board.cycle === history.start) this.note = 'the history starts here';
  }

  private advance(target: number, stopAt?: MarkedUnit): void {
    const { history, buttons } = this;
    const { board, monitor } = history;
    const start = board.cycle;
    const isDone = (): boolean => this.hit !== undefined || (stopAt !== undefined && monitor.lastEnd(stopAt) > start);
    monitor.stopAt = stopAt;
    while (board.cycle < target && !isDone()) history.runTo(Math.min(target, buttons.work()), isDone);
    monitor.stopAt = undefined;
  }
}
