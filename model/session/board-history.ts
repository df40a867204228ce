// A board with a past: every button event, and a checkpoint ten times a second, for the last five minutes.
// Going back restores a checkpoint and replays. The events ahead then stay, to happen again, until a new one is added.

import type { BoardSnapshot } from '../board/board.ts';
import type { Action, Button, ButtonEvent } from '../board/buttons.ts';
import { CLOCK_HZ } from '../board/clock.ts';
import type { Chip } from '../game/chips.ts';
import { GameBoard } from '../game/game-board.ts';
import type { Script } from '../script.ts';
import { Monitor, type MonitorSnapshot } from './monitor.ts';
import type { Unit } from './protocol.ts';

const CHECKPOINT_CYCLES = CLOCK_HZ / 10;
const CHECKPOINTS_KEPT = 3000;

/** The state at `cycle`, before that cycle's events. */
interface Checkpoint {
  readonly cycle: number;
  readonly board: BoardSnapshot;
  readonly monitor: MonitorSnapshot;
  readonly held: readonly Button[];
}

export class BoardHistory {
  readonly board: GameBoard;
  readonly monitor: Monitor;
  /** Told of events as they leave the history, after which nothing can change them. */
  onSettled: (events: readonly ButtonEvent[]) => void = () => {};
  private readonly log: ButtonEvent[];
  /** The first event of `log` that has not happened. */
  private next = 0;
  private furthest: number;
  private held: readonly Button[] = [];
  private checkpoints: Checkpoint[] = [];

  /** A script is history that is still ahead. */
  constructor({ chip, events, end }: Script) {
    this.board = new GameBoard({ chip });
    this.monitor = new Monitor(this.board);
    this.log = [...events];
    this.furthest = end;
    this.addCheckpoint();
  }

  static blank(chip: Chip): BoardHistory {
    return new BoardHistory({ chip, events: [], end: 0 });
  }

  /** The earliest cycle that can be gone back to. */
  get start(): number {
    return this.checkpoints[0].cycle;
  }

  /** The last cycle of the history, which is ahead of the board after a rewind. */
  get end(): number {
    return this.furthest;
  }

  /** Those that have not settled, past and future. */
  get events(): readonly ButtonEvent[] {
    return this.log;
  }

  get isReplaying(): boolean {
    return this.board.cycle < this.furthest;
  }

  /** Has something happen to a button before the next cycle. */
  add(action: Action, button: Button): void {
    this.dropFuture();
    this.log.push({ cycle: this.board.cycle, action, button });
  }

  dropFuture(): void {
    if (!this.isReplaying) return;
    const { cycle } = this.board;
    this.log.length = this.next;
    this.checkpoints = this.checkpoints.filter((checkpoint) => checkpoint.cycle <= cycle);
    this.furthest = cycle;
    // Their releases have gone with the future.
    for (const button of this.held) this.add('release', button);
  }

  /** Runs to `target`, but no further once `isDone`, which is asked whenever a breakpoint stops the board. */
  runTo(target: number, isDone: () => boolean = () => false): void {
    const { board, log } = this;
    while (board.cycle < target && !isDone()) {
      while (log[this.next]?.cycle === board.cycle) this.apply(log[this.next++]);
      const nextCheckpoint = this.checkpoints[this.checkpoints.length - 1].cycle + CHECKPOINT_CYCLES;
      board.run(Math.min(target, nextCheckpoint, log[this.next]?.cycle ?? target) - board.cycle);
      this.furthest = Math.max(this.furthest, board.cycle);
      if (board.cycle === nextCheckpoint) this.addCheckpoint();
    }
  }

  /** Goes back to the last end of `unit` before now, or to the start of the history. */
  stepBack(unit: Unit): void {
    const { board, monitor } = this;
    if (unit === 'cycle' || monitor.lastEnd(unit) === board.cycle) this.rewindTo(board.cycle - 1);
    if (unit !== 'cycle' && monitor.lastEnd(unit) < board.cycle) this.rewindTo(monitor.lastEnd(unit));
  }

  /** Another board, at the last checkpoint that is `cycles` or `frames` ago, with the events since then scheduled. */
  fork(cycles: number, frames: number): GameBoard {
    const { board } = this;
    const isEarly = (past: Checkpoint): boolean =>
      past.cycle <= board.cycle - cycles || past.board.frames <= board.frames - frames;
    const checkpoint = this.checkpoints.findLast(isEarly) ?? this.checkpoints[0];
    const fork = new GameBoard({ chip: board.chip });
    fork.restore(checkpoint.board);
    fork.schedule(this.log.slice(this.firstEventFrom(checkpoint.cycle), this.next));
    return fork;
  }

  private rewindTo(cycle: number): void {
    const checkpoint = this.checkpoints.findLast((past) => past.cycle <= cycle) ?? this.checkpoints[0];
    this.board.restore(checkpoint.board);
    this.monitor.restore(checkpoint.monitor);
    this.held = checkpoint.held;
    this.next = this.firstEventFrom(checkpoint.cycle);
    this.runTo(cycle);
  }

  /** `cycle` must not be ahead of the board. */
  private firstEventFrom(cycle: number): number {
    let first = this.next;
    while (this.log[first - 1]?.cycle >= cycle) first--;
    return first;
  }

  private apply({ action, button }: ButtonEvent): void {
    this.board[action](button);
    this.held = this.held.filter((other) => other !== button).concat(action === 'press' ? [button] : []);
  }

  private addCheckpoint(): void {
    const { board, monitor, held, checkpoints, log } = this;
    checkpoints.push({ cycle: board.cycle, board: board.snapshot(), monitor: monitor.snapshot(), held });
    if (checkpoints.length <= CHECKPOINTS_KEPT + 1) return;
    checkpoints.shift();
    let settled = 0;
    while (log[settled]?.cycle < this.start) settled++;
    if (settled === 0) return;
    this.next -= settled;
    this.onSettled(log.splice(0, settled));
  }
}
