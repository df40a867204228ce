// Works the buttons for the clients, in the order in which they asked, and for the autopilot.

import type { Action, Button } from '../board/buttons.ts';
import { InputError } from '../errors.ts';
import { insidesFor } from '../game/chips.ts';
import type { BoardHistory } from './board-history.ts';

/**
 * The cycles between one client event and the next. The original chip takes only the last key pressed during a
 * refresh, which lasts 2.5 ms, and the arcade chip takes a key again only 5 ms after its release.
 */
const EVENT_GAP = 70_000;
const MOST_WAITING = 32;
const NOT_STEERING: readonly Button[] = ['reset', 'start', 'select'];

export class ButtonQueue {
  private readonly history: BoardHistory;
  private queue: { action: Action; button: Button }[] = [];
  private holders = new Map<Button, Set<object>>();
  private freeAt = 0;
  private adviceAt = 0;
  /** The autopilot starts one game, when it is turned on between games. After that it leaves an ending to be seen. */
  private pilot: 'off' | 'starting' | 'steering' = 'off';

  constructor(history: BoardHistory) {
    this.history = history;
  }

  get autopilot(): boolean {
    return this.pilot !== 'off';
  }

  set autopilot(on: boolean) {
    if (on) insidesFor('the autopilot', this.history.board.chip);
    this.pilot = on ? 'starting' : 'off';
    this.adviceAt = 0;
  }

  get waiting(): Button[] {
    return this.queue.filter(({ action }) => action !== 'release').map(({ button }) => button);
  }

  /** Whether a press may not have shown its effect yet. */
  get isBusy(): boolean {
    return this.queue.length > 0 || this.history.board.cycle < this.freeAt;
  }

  /** A button is down for as long as any client holds it. A player who steers takes over from the autopilot. */
  act(client: object, action: Action, button: Button): void {
    const holders = this.holders.get(button) ?? new Set();
    this.holders.set(button, holders);
    if (action === 'release') {
      if (holders.delete(client) && holders.size === 0) this.queue.push({ action, button });
      return;
    }
    if (this.queue.length >= MOST_WAITING) {
      throw new InputError(`${MOST_WAITING} presses are waiting already; let the chip run before pressing more`);
    }
    if (action === 'press') holders.add(client);
    else holders.delete(client);
    this.queue.push({ action: holders.size > 0 ? 'press' : 'tap', button });
    if (this.autopilot && !NOT_STEERING.includes(button) && this.isPlaying) this.pilot = 'off';
  }

  releaseAll(client: object): void {
    for (const button of this.holders.keys()) this.act(client, 'release', button);
  }

  /** Drops the presses that are waiting. A button that is down, and that no client holds any more, still comes up. */
  cancel(): void {
    const down = new Set(this.queue.map(({ button }) => button).filter((button) => this.history.held.includes(button)));
    const released = [...down].filter((button) => !this.holders.get(button)?.size);
    for (const { button } of this.queue) if (!down.has(button)) this.holders.delete(button);
    this.queue = released.map((button) => ({ action: 'release', button }));
  }

  /** To be called when the board has jumped in time. Presses that were meant for another moment are dropped. */
  afterJump(): void {
    this.cancel();
    this.freeAt = 0;
    this.adviceAt = 0;
  }

  /** For a board that replays the game of `older`: the buttons that clients hold there are theirs to release here. */
  takeHolders(older: ButtonQueue): void {
    this.holders = older.holders;
    this.queue = older.queue.filter(({ button }) => this.history.board.chip.buttons.includes(button));
  }

  /** Does what is due now. Returns the cycle at which to be called again. */
  work(): number {
    const { history, queue } = this;
    const { cycle } = history.board;
    if (queue.length > 0 && cycle >= this.freeAt) {
      const [{ action, button }] = queue.splice(0, 1);
      history.add(action, button);
      this.freeAt = cycle + EVENT_GAP;
      this.adviceAt = this.freeAt;
    }
    if (queue.length > 0) return this.freeAt;
    if (!this.autopilot) return Number.POSITIVE_INFINITY;
    if (history.isReplaying) return history.end;
    if (cycle >= this.adviceAt) {
      const { tap, wait } = this.advise();
      if (tap) history.add('tap', tap);
      this.adviceAt = cycle + wait;
    }
    return this.adviceAt;
  }

  private get isPlaying(): boolean {
    return this.history.board.game.phase === 'playing';
  }

  private advise(): { tap?: Button; wait: number } {
    const { board } = this.history;
    if (this.pilot === 'starting') {
      const { startButton } = board.status;
      const isBetweenGames = ['over', 'won', 'paused'].includes(board.game.phase);
      if (startButton || !isBetweenGames) this.pilot = 'steering';
      if (isBetweenGames) return { tap: startButton, wait: EVENT_GAP };
    }
    return board.advise();
  }
}
