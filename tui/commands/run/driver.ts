// Runs a board to its end, by script alone or with the autopilot.

import { type ButtonEvent, byCycle } from '../../../model/board/buttons.ts';
import { CLOCK_HZ } from '../../../model/board/clock.ts';
import type { GameBoard } from '../../../model/game/game-board.ts';

const SHORTEST_SLICE = 2 ** 18;
const LONGEST_SLICE = 2 ** 27;
const SLICE_MS = 50;
/** Long enough for the arcade chip's last screen and tune. */
const ENDING_CYCLES = 2.5 * CLOCK_HZ;

/** Runs a board in slices, with a turn of the event loop now and then so that Ctrl-C is noticed. */
export class Driver {
  /** What the autopilot has pressed. */
  readonly taps: ButtonEvent[] = [];
  readonly board: GameBoard;
  private readonly pauses: { cycle: number; action: () => void }[] = [];
  private slice = SHORTEST_SLICE;
  private lastYield = Date.now();

  constructor(board: GameBoard) {
    this.board = board;
  }

  at(cycle: number, action: () => void): void {
    this.pauses.push({ cycle, action });
    this.pauses.sort(byCycle);
  }

  async runTo(end: number): Promise<void> {
    for (let pause = this.pauses[0]; pause?.cycle <= end; pause = this.pauses[0]) {
      await this.runInSlices(pause.cycle);
      this.pauses.shift();
      pause.action();
      this.slice = SHORTEST_SLICE;
    }
    await this.runInSlices(end);
  }

  private async runInSlices(end: number): Promise<void> {
    const { board } = this;
    while (board.cycle < end) {
      const [started, cycles] = [Date.now(), Math.min(this.slice, end - board.cycle)];
      board.run(cycles);
      const now = Date.now();
      if (now - started >= SLICE_MS) this.slice = Math.max(this.slice / 2, SHORTEST_SLICE);
      else if (cycles === this.slice) this.slice = Math.min(2 * this.slice, LONGEST_SLICE);
      if (now - this.lastYield >= SLICE_MS) {
        await new Promise(setImmediate);
        this.lastYield = now;
      }
    }
  }

  /** With `oneGame`, it stops early at the top score, or soon after the game is over or won. */
  async runWithAutopilot(end: number, oneGame: boolean): Promise<void> {
    const { board } = this;
    await this.runTo(board.cycle);
    while (board.cycle < end) {
      if (oneGame && ['over', 'won'].includes(board.game.phase)) {
        return this.runTo(Math.min(end, board.cycle + ENDING_CYCLES));
      }
      const { tap, wait, atTopScore } = board.advise();
      if (oneGame && atTopScore) return;
      if (tap) {
        board.tap(tap);
        this.taps.push({ cycle: board.cycle, action: 'tap', button: tap });
      }
      await this.runTo(Math.min(end, board.cycle + wait));
    }
  }
}
