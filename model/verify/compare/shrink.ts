// Makes a game that shows a difference as short as it can, by taking presses and waiting time out of it.

import type { ButtonEvent } from '../../board/buttons.ts';
import { DISPLAY_PINS, SCORE_PINS } from '../difference/pin-change.ts';
import type { Mark, Pair, Parted } from './pair.ts';
import type { PinMismatch } from './pin-checker.ts';

/** A game, and where the pins first differ in it. */
export interface Witness extends PinMismatch {
  readonly events: readonly ButtonEvent[];
  /** If timing is free, the cycle on which both sides have come to rest and show something else. */
  readonly restsAt?: number;
  /** The phase of the reference's game at the mismatch. */
  readonly phase: string;
}

/** In a shorter game, the difference may come this much later than the last press did before. */
const SLACK = 30_000;
/** The cycles that one shrinking may evaluate. Unlike a time, it gives the same script on every machine. */
const MOST_WORK = 30_000_000;
/** Four turns can bring the snake back to where it was, so they can often be left out together. */
const LOOP = 4;
/** Waits to try in place of a longer one: none, a debounce, a refresh, and the set-up with a refresh. */
const SHORT_WAITS = [0, 200, 25_000, 50_000];

/** Plays the game again from power-on, so that a difference is only ever told of a script that shows it. */
export async function witnessOf(pair: Pair, { events, end, agreedAt }: Parted): Promise<Witness> {
  const { pins } = pair.standard;
  const mismatch =
    agreedAt === undefined
      ? await pair.replay(events, end)
      : ((await pair.replay(events, end, agreedAt, pins)) ?? (await pair.replay(events, end, 0, pins)));
  if (!mismatch) throw new Error(`a difference before cycle ${end} did not come again when its game was replayed`);
  const witness = witnessAt(mismatch, pair, events);
  return agreedAt === undefined ? witness : { ...witness, events, restsAt: end };
}

function witnessAt(mismatch: PinMismatch, pair: Pair, events: readonly ButtonEvent[]): Witness {
  const { phase } = pair.reference.game;
  return { ...mismatch, events: events.filter(({ cycle }) => cycle <= mismatch.cycle), phase };
}

/** `best` is good at any moment, so the search can be cut short. */
export class Shrinker {
  best: Witness;
  private readonly pair: Pair;
  private readonly lastWork: number;
  /** The moment just before each of the first events of `best`, so that an attempt need not replay what it keeps. */
  private readonly marks: Mark[] = [];

  constructor(pair: Pair, witness: Witness) {
    this.pair = pair;
    this.best = witness;
    this.lastWork = pair.work + MOST_WORK;
  }

  async shrink(): Promise<void> {
    if (this.best.restsAt !== undefined) return;
    await this.startAtLastReset();
    for (let size = this.best.events.length; size > LOOP; size >>= 1) await this.removeEach(size, size);
    for (const size of [LOOP, 2, 1]) await this.removeEach(size, 1);
    for (let n = 0; n < this.best.events.length; n++) await this.shortenWaitBefore(n);
    for (const size of [2, 1]) await this.removeEach(size, 1);
  }

  /** From the end, where a change is least likely to spoil what follows, and is quickest to try. */
  private async removeEach(size: number, stride: number): Promise<void> {
    for (let end = this.best.events.length; end > 0; end -= stride) await this.remove(Math.max(0, end - size), end);
  }

  private async startAtLastReset(): Promise<void> {
    const { events } = this.best;
    const last = events.findLastIndex(({ action, button }) => action === 'release' && button === 'reset');
    if (last >= 0) await this.attempt([], events.slice(last + 1), events[last].cycle);
  }

  /** Takes events out, with the time that they took if it can. */
  private async remove(start: number, end: number): Promise<void> {
    const { events, cycle } = this.best;
    if (start >= events.length) return;
    const [before, after] = [events.slice(0, start), events.slice(end)];
    const took = (after[0]?.cycle ?? cycle) - events[start].cycle;
    if (after.length > 0 && (await this.attempt(before, after, took))) return;
    await this.attempt(before, after, 0);
  }

  private async shortenWaitBefore(n: number): Promise<void> {
    const { events } = this.best;
    const wait = events[n].cycle - (events[n - 1]?.cycle ?? 0);
    // A first press at the very start would read as part of powering on.
    for (const shorter of SHORT_WAITS.slice(n === 0 ? -1 : 0).filter((cycles) => cycles < wait)) {
      if (await this.attempt(events.slice(0, n), events.slice(n), wait - shorter)) return;
    }
  }

  /** Tries the game with `later` brought forward by `sooner` cycles. Returns whether it shows the same difference. */
  private async attempt(
    earlier: readonly ButtonEvent[],
    later: readonly ButtonEvent[],
    sooner: number,
  ): Promise<boolean> {
    const { pair, best } = this;
    if (pair.work > this.lastWork) return false;
    const events = [...earlier, ...later.map((event) => ({ ...event, cycle: event.cycle - sooner }))];
    await this.goToLastOf(earlier);
    const mismatch = await pair.play(events, best.cycle + SLACK, pair.exactPins);
    const found = mismatch && witnessAt(mismatch, pair, events);
    if (found?.phase !== best.phase || groupOf(found.pins) !== groupOf(best.pins)) return false;
    this.best = found;
    this.marks.length = Math.min(this.marks.length, earlier.length);
    return true;
  }

  /** `earlier` must be the first events of `best`. */
  private async goToLastOf(earlier: readonly ButtonEvent[]): Promise<void> {
    const { pair, marks } = this;
    pair.rewind(marks[Math.min(marks.length, earlier.length) - 1] ?? pair.powerOn);
    while (marks.length < earlier.length) {
      await pair.play(earlier, earlier[marks.length].cycle, 0);
      marks.push(pair.mark());
    }
  }
}

function groupOf(pins: number): number {
  return [DISPLAY_PINS, SCORE_PINS].find((group) => pins & group) ?? pins;
}
