// What a debugger does to a board: running, pausing, stepping, seeking and breakpoints.

import { LONGEST_RUN } from '../board/clock.ts';
import { formatTime, parseTime } from '../board/time.ts';
import { InputError } from '../errors.ts';
import { insidesFor } from '../game/chips.ts';
import type { BoardHistory } from './board-history.ts';
import { ButtonQueue } from './button-queue.ts';
import { outlineOf } from './design-outline.ts';
import { LONGEST_WORD_GAP } from './monitor.ts';
import type { SignalValue, Unit } from './protocol.ts';
import { goalFor, labelFor, read, watchable } from './signal-values.ts';
import type { Work } from './slice-size.ts';
import { formatCycle, UNIT_NAMES } from './wording.ts';

const LONGEST_STEP = parseTime('3s');
const LONGEST_REFRESH = 40_000;

/** A step or a seek that is under way. */
interface Task {
  readonly note: string;
  readonly startTime: number;
  isInterrupted: boolean;
}

export class RunControl {
  readonly history: BoardHistory;
  readonly buttons: ButtonQueue;
  paused = false;
  note = '';
  task: Task | undefined;
  /** Where the script ends, until that has been reached or the script has been taken over. */
  scriptEnd: number | undefined;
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
    const wanted = goal === undefined ? undefined : goalFor(signal, goal);
    const describe = (value: SignalValue): string => `${signal} = ${labelFor(signal, value) ?? value}`;
    let before = read(board, signal);
    this.resume();
    this.note = `until ${wanted === undefined ? `${signal} changes` : describe(wanted)}`;
    this.removeBreakpoint = board.breakOn(watchable(signal), () => {
      const value = read(board, signal);
      if (value !== before && value === (wanted ?? value)) this.hit = describe(value);
      before = value;
      return this.hit !== undefined;
    });
  }

  /** Runs one slice towards `target`, and pauses if there is a reason to. */
  runTowards(target: number): void {
    const { history } = this;
    const { board } = history;
    if (this.scriptEnd !== history.end || !history.isReplaying) this.scriptEnd = undefined;
    this.runSlice(Math.min(target, this.scriptEnd ?? LONGEST_RUN), () => this.hit !== undefined);
    if (this.hit) this.pause(this.hit);
    else if (board.cycle === this.scriptEnd) this.pause('the script has ended');
    else if (board.cycle === LONGEST_RUN) this.pause('a year has passed, which is the longest run');
  }

  /** Runs past the end of a refresh that is under way, so that no torn picture is shown. */
  finishPicture(): void {
    const { board, monitor, slice } = this.history;
    const [end, picture] = [board.cycle + Math.min(LONGEST_REFRESH, 4 * slice.cycles), monitor.lastEnd('picture')];
    while (!this.paused && monitor.isRefreshing && monitor.lastEnd('picture') === picture && board.cycle < end) {
      this.runTowards(board.cycle + LONGEST_WORD_GAP);
    }
  }

  step(unit: Unit): Work {
    this.checkUnit(unit);
    return this.perform(`looking for the next ${UNIT_NAMES[unit]}`, this.stepForwards(unit));
  }

  stepBack(unit: Unit): Work {
    this.checkUnit(unit);
    return this.perform(`going back a ${UNIT_NAMES[unit]}`, this.stepBackwards(unit));
  }

  /** Goes to any cycle, as fast as the chip can be run, and stops there. */
  seek(cycle: number): Work {
    return this.perform(`going to cycle ${formatCycle(cycle)}`, this.goTo(Math.min(cycle, LONGEST_RUN)));
  }

  private checkUnit(unit: Unit): void {
    const { chip } = this.history.board;
    if (unit === 'move') insidesFor('stepping by move', chip);
    if (unit === 'state' && outlineOf(chip).machines.length === 0) {
      throw new InputError(
        `${chip.name} has no register with named states; step by cycle, or run until a signal changes`,
      );
    }
  }

  /** Stops the clock and does `work`, unless it is interrupted. */
  private *perform(note: string, work: Work): Work {
    const task = { note, startTime: performance.now(), isInterrupted: false };
    this.pause();
    this.task = task;
    try {
      for (const _ of work) {
        yield;
        if (task.isInterrupted) break;
      }
    } finally {
      this.task = undefined;
    }
  }

  /** Past the end of the history, the autopilot plays if it is on. */
  private *goTo(cycle: number): Work {
    const { history } = this;
    yield* history.seek(Math.min(cycle, history.end));
    while (history.board.cycle < cycle) yield this.runSlice(cycle, () => false);
  }

  private *stepForwards(unit: Unit): Work {
    const { board, monitor } = this.history;
    const start = board.cycle;
    if (unit === 'cycle') return this.runSlice(start + 1, () => false);
    const isDone = (): boolean => monitor.lastEnd(unit) > start;
    const removeBreakpoint = monitor.stopAtEndOf(unit);
    try {
      while (!isDone() && board.cycle < start + LONGEST_STEP) yield this.runSlice(start + LONGEST_STEP, isDone);
    } finally {
      removeBreakpoint();
    }
    if (!isDone()) this.note = `no new ${UNIT_NAMES[unit]} in ${formatTime(LONGEST_STEP)}`;
  }

  /** Goes back to the last end of `unit` before now, or to the start of the history. */
  private *stepBackwards(unit: Unit): Work {
    const { history } = this;
    const { board, monitor } = history;
    this.buttons.afterJump();
    if (unit === 'cycle' || monitor.lastEnd(unit) === board.cycle) yield* history.seek(board.cycle - 1);
    if (unit !== 'cycle') yield* history.seek(monitor.lastEnd(unit));
    if (board.cycle === history.start) this.note = 'the history starts here';
  }

  private runSlice(target: number, isDone: () => boolean): void {
    const { history, buttons } = this;
    const { board } = history;
    const end = Math.min(target, board.cycle + history.slice.cycles);
    while (board.cycle < end && !isDone()) history.runTo(Math.min(end, buttons.work()), isDone);
  }
}
