// A board with a past: every button event since power-up, and checkpoints along the way.
// Going back restores a checkpoint and replays. The events ahead then stay, to happen again, until a new one is added.

import type { BoardSnapshot } from '../board/board.ts';
import type { Action, Button, ButtonEvent } from '../board/buttons.ts';
import { EventList } from '../board/event-list.ts';
import type { WiringOptions } from '../board/wiring.ts';
import type { Chip } from '../game/chips.ts';
import { GameBoard } from '../game/game-board.ts';
import type { Script } from '../script.ts';
import { Checkpoints, checkpointsAllowed } from './checkpoints.ts';
import { Monitor, type MonitorSnapshot } from './monitor.ts';
import { SliceSize, type Work } from './slice-size.ts';

const SLICES_BETWEEN_CHECKPOINTS = 4;
/** A game's script ends after this many events, and the history reaches back over about as many. */
export const MOST_EVENTS = 500_000;

/** The state at `cycle`, before that cycle's events. */
interface Checkpoint {
  readonly cycle: number;
  readonly board: BoardSnapshot;
  readonly monitor: MonitorSnapshot;
  readonly held: readonly Button[];
}

export function blankScript(chip: Chip): Script {
  return { chip, events: [], end: 0 };
}

export class BoardHistory {
  readonly board: GameBoard;
  readonly monitor: Monitor;
  readonly slice = new SliceSize();
  /** The buttons that are pressed and not yet released. */
  held: readonly Button[] = [];
  /** It goes up whenever an event is added or dropped. */
  revision = 0;
  /** The last cycle of the history, which is ahead of the board after a rewind. */
  end: number;
  private readonly checkpoints: Checkpoints<Checkpoint>;
  private log: EventList;
  /** The first event of `log` that has not happened. */
  private next = 0;
  /** The game's script, once the history has let go of the events in it. */
  private opening: (Script & { events: EventList }) | undefined;

  /** A script is history that is still ahead. */
  constructor({ chip, events, end }: Script, wiring?: WiringOptions) {
    this.board = new GameBoard({ chip, wiring });
    this.monitor = new Monitor(this.board);
    this.log = EventList.from(events);
    this.end = end;
    this.checkpoints = new Checkpoints(this.checkpoint(), checkpointsAllowed(chip.design));
  }

  /** The earliest cycle that can be gone back to. */
  get start(): number {
    return this.checkpoints.first.cycle;
  }

  get isReplaying(): boolean {
    return this.board.cycle < this.end;
  }

  /** The game from power-up to the end of the history, or to its `MOST_EVENTS`-th event. */
  get script(): Script & { events: EventList } {
    const { board, log } = this;
    const end = Math.min(this.end, log.cycleAt(MOST_EVENTS));
    return this.opening ?? { chip: board.chip, events: log.slice(0, MOST_EVENTS), end };
  }

  /** Has something happen to a button before the next cycle. */
  add(action: Action, button: Button): void {
    this.dropFuture();
    this.log.push({ cycle: this.board.cycle, action, button });
    this.revision++;
  }

  dropFuture(): void {
    if (!this.isReplaying) return;
    const { cycle } = this.board;
    this.log = this.log.slice(0, this.next);
    this.checkpoints.keep((checkpoint) => checkpoint.cycle <= cycle);
    this.end = cycle;
    this.revision++;
    // Their releases have gone with the future.
    for (const button of this.held) this.add('release', button);
  }

  /** Runs to `target`, but no further once `isDone`, which is asked whenever a breakpoint stops the board. */
  runTo(target: number, isDone: () => boolean = () => false): void {
    const { board, slice } = this;
    while (board.cycle < target && !isDone()) {
      while (this.log.cycleAt(this.next) === board.cycle) this.apply(this.log.get(this.next++));
      slice.runTowards(board, Math.min(target, this.log.cycleAt(this.next)));
      this.end = Math.max(this.end, board.cycle);
      const sinceCheckpoint = board.cycle - this.checkpointBefore(board.cycle).cycle;
      if (sinceCheckpoint >= SLICES_BETWEEN_CHECKPOINTS * slice.cycles) this.addCheckpoint();
    }
  }

  /** Goes back or forwards to `cycle`, or to the start of the history if that is later. */
  *seek(cycle: number): Work {
    const { board } = this;
    const checkpoint = this.checkpointBefore(cycle);
    if (cycle < board.cycle || checkpoint.cycle > board.cycle) this.restore(checkpoint);
    while (board.cycle < cycle) {
      this.runTo(Math.min(cycle, board.cycle + this.slice.cycles));
      yield;
    }
  }

  /** Another board, at the latest checkpoint that `isEarlyEnough`, with the events from there to `end` scheduled. */
  fork(isEarlyEnough: (past: { cycle: number; frames: number }) => boolean, end: number): GameBoard {
    const { cycle, board } = this.checkpoints.latest((past) => isEarlyEnough({ ...past.board, cycle: past.cycle }));
    const fork = new GameBoard({ chip: this.board.chip });
    fork.restore(board);
    fork.schedule(this.log.slice(this.log.countBefore(cycle), this.log.countBefore(end)));
    return fork;
  }

  private checkpointBefore(cycle: number): Checkpoint {
    return this.checkpoints.latest((past) => past.cycle <= cycle);
  }

  private checkpoint(): Checkpoint {
    const { board, monitor, held } = this;
    return { cycle: board.cycle, board: board.snapshot(), monitor: monitor.snapshot(), held };
  }

  private restore({ cycle, board, monitor, held }: Checkpoint): void {
    this.board.restore(board);
    this.monitor.restore(monitor);
    this.held = held;
    this.next = this.log.countBefore(cycle);
  }

  private apply({ action, button }: ButtonEvent): void {
    this.board[action](button);
    this.held = this.held.filter((other) => other !== button).concat(action === 'press' ? [button] : []);
  }

  private addCheckpoint(): void {
    this.checkpoints.add(this.checkpoint());
    if (this.next <= 2 * MOST_EVENTS) return;
    this.opening = this.script;
    this.checkpoints.keep(({ cycle }) => this.log.countBefore(cycle) >= this.next - MOST_EVENTS);
    this.log = this.log.slice(this.log.countBefore(this.start));
    this.next = this.log.countBefore(this.board.cycle);
  }
}
