// Whoever works the buttons: the clients, in the order in which they asked, and the autopilot.

import type { Action, Button } from '../board/buttons.ts';
import { InputError } from '../errors.ts';
import type { BoardHistory } from './board-history.ts';

/**
 * The cycles between one client event and the next. The original chip takes only the last key pressed during a
 * refresh, which lasts 2.5 ms, and the arcade chip takes a key again only 5 ms after its release.
 */
const EVENT_GAP = 70_000;
const MOST_WAITING = 32;

export class ButtonQueue {
  private readonly history: BoardHistory;
  private readonly queue: { action: Action; button: Button }[] = [];
  private readonly holders = new Map<Button, Set<object>>();
  private freeAt = 0;
  private adviceAt = 0;
  private isPiloting = false;

  constructor(history: BoardHistory) {
    this.history = history;
  }

  get autopilot(): boolean {
    return this.isPiloting;
  }

  set autopilot(on: boolean) {
    this.isPiloting = on;
    this.adviceAt = 0;
  }

  get waiting(): Button[] {
    return this.queue.filter(({ action }) => action !== 'release').map(({ button }) => button);
  }

  /** Whether a press may not have shown its effect yet. */
  get isBusy(): boolean {
    return this.queue.length > 0 || this.history.board.cycle < this.freeAt;
  }

  /** A button is down for as long as any client holds it. */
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
  }

  releaseAll(client: object): void {
    for (const button of this.holders.keys()) this.act(client, 'release', button);
  }

  /** To be called when the board has gone back in time. */
  forgetTimes(): void {
    this.freeAt = 0;
    this.adviceAt = 0;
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
    if (!this.isPiloting) return Number.POSITIVE_INFINITY;
    if (history.isReplaying) return history.end;
    if (cycle >= this.adviceAt) {
      const { tap, wait } = history.board.advise();
      if (tap) history.add('tap', tap);
      this.adviceAt = cycle + wait;
    }
    return this.adviceAt;
  }
}
