// Which cycles the waves show. The window follows the chip until the user moves it.

import type { View } from '../../../model/session/protocol.ts';

/** This shows about three SPI words. */
const FIRST_SPAN = 2000;
const LEAST_SPAN = 10;
/** The share of the window that lies past the cycle that it follows. */
const LEAD = 1 / 8;

export class WaveWindow {
  isFollowing = true;
  private span = FIRST_SPAN;
  private start = 0;
  private followed = 0;
  private historyEnd = 0;
  private lastCycle = 0;
  private isStepping = false;

  get from(): number {
    const start = this.isFollowing ? this.followed - this.span * (1 - LEAD) : this.start;
    return Math.max(0, Math.round(start));
  }

  get to(): number {
    return this.from + this.span;
  }

  /** Like a triggered oscilloscope, it holds the last activity while the pins are idle, unless the user is stepping. */
  track({ cycle, paused, history }: View, lastActivity = cycle): void {
    if (cycle !== this.lastCycle) this.isStepping = paused && Math.abs(cycle - this.lastCycle) < FIRST_SPAN;
    this.followed = this.isStepping || cycle - lastActivity < this.span / 2 ? cycle : lastActivity;
    this.historyEnd = history.end;
    this.lastCycle = cycle;
  }

  /** `place` runs from 0 at the left to 1 at the right. */
  cycleAt(place: number): number {
    return Math.floor(this.from + place * this.span);
  }

  /** The cycle at `place` stays where it is. With no place, a window that follows the chip goes on doing so. */
  zoom(factor: number, place?: number): void {
    const greatest = Math.max(FIRST_SPAN, this.historyEnd / (1 - LEAD));
    const span = Math.round(Math.min(Math.max(this.span * factor, LEAST_SPAN), greatest));
    if (place !== undefined || !this.isFollowing) this.pan((place ?? 0.5) * (1 - span / this.span));
    this.span = span;
  }

  /** Moves later by a share of the window's width. */
  pan(share: number): void {
    const start = (this.isFollowing ? this.from : this.start) + share * this.span;
    this.start = Math.min(Math.max(0, start), Math.max(0, this.historyEnd - LEAST_SPAN));
    this.isFollowing = false;
  }
}
