// The reference chip and the user's design on two boards, which get the same buttons and run in lockstep.

import { Board, type BoardSnapshot } from '../../board/board.ts';
import { type Action, BUTTONS, type Button, type ButtonEvent } from '../../board/buttons.ts';
import type { Chip } from '../../game/chips.ts';
import { GameBoard } from '../../game/game-board.ts';
import type { Design } from '../../kit/design.ts';
import { labelOf } from '../../kit/labels.ts';
import type { Signal } from '../../kit/signal.ts';
import { StateFollower } from '../coverage.ts';
import { DISPLAY_PINS, SCORE_PINS } from '../difference/pin-change.ts';
import type { Pace } from './pace.ts';
import { PinChecker, type PinMismatch } from './pin-checker.ts';

/** A test of the name of the reference's main state. */
export type StateTest = (state: string) => boolean;

/** What is compared. */
export interface Standard {
  /** The packed pins that count. */
  readonly pins: number;
  /** If set, the display's and the score's pins may move on any cycle, so long as the same comes to be shown. */
  readonly isTimingFree: boolean;
}

/** The buttons so far, latest first. Marks share their common past. */
interface History {
  readonly event: ButtonEvent;
  readonly earlier: History | undefined;
}

/** A moment to which the pair can return. */
export interface Mark {
  readonly reference: BoardSnapshot;
  readonly yours: BoardSnapshot;
  readonly history: History | undefined;
  readonly agreedAt: number;
}

/** Thrown when the sides differ. */
export class Parted extends Error {
  readonly events: readonly ButtonEvent[];
  /** They differ before this cycle. */
  readonly end: number;
  /** The packed pins that differ first; none if it is what the sides show at rest that differs. */
  readonly pins: number;
  /** In that case, the last cycle on which they showed the same. */
  readonly agreedAt: number | undefined;

  constructor(events: readonly ButtonEvent[], end: number, pins: number, agreedAt?: number) {
    super('the two chips differ');
    this.events = events;
    this.end = end;
    this.pins = pins;
    this.agreedAt = agreedAt;
  }
}

/** Long enough for the idle skip to pay, and short enough that a slow design is soon back to look at the time. */
const LONGEST_STRETCH = 2 ** 20;
/** When timing is free, how long the user's design may take to show what the chip shows. */
const PATIENCE = 120_000;
/** Longer than any pause within a refresh. */
const QUIET_BUS = 1500;

export class Pair {
  readonly reference: GameBoard;
  readonly yours: Board;
  readonly states: StateFollower;
  readonly checker: PinChecker;
  readonly powerOn: Mark;
  readonly mainState: Signal;
  standard: Standard;
  /** How many cycles of games it has compared, over all branches. Replays do not count. */
  cyclesCompared = 0;
  private readonly pace: Pace;
  /** A second board for the reference, on which a player can look ahead. */
  private readonly scoutBoard: GameBoard;
  private history: History | undefined;
  /** When timing is free, the last cycle on which both sides were seen to show the same. */
  private agreedAt = 0;
  private cyclesRun = 0;
  private stopsAt: StateTest | undefined;

  /** `chip` must be one of ours. */
  constructor(chip: Chip, yours: Design, standard: Standard, pace: Pace) {
    const socketed = { ...chip, buttons: BUTTONS };
    this.reference = new GameBoard({ chip: socketed });
    this.scoutBoard = new GameBoard({ chip: socketed });
    this.yours = new Board({ name: yours.name, design: yours, buttons: BUTTONS, hasSpeaker: true });
    this.standard = standard;
    this.pace = pace;
    this.mainState = chip.design.signal(chip.insides?.mainState as string);
    this.checker = new PinChecker(this.reference, this.yours);
    this.reference.breakOn([this.mainState], () => this.stopsAt?.(this.state) ?? false);
    this.states = new StateFollower(this.reference);
    this.powerOn = this.mark();
  }

  get cycle(): number {
    return this.reference.cycle;
  }

  /** The name of the reference's main state. */
  get state(): string {
    return labelOf(this.mainState, this.reference.peek(this.mainState)) as string;
  }

  /** How many cycles of the user's design have been evaluated and not skipped, which is what takes the time. */
  get work(): number {
    return this.cyclesRun - this.yours.skippedCycles;
  }

  /** The packed pins that must agree on every cycle. */
  get exactPins(): number {
    const { pins, isTimingFree } = this.standard;
    return isTimingFree ? pins & ~(DISPLAY_PINS | SCORE_PINS) : pins;
  }

  get events(): ButtonEvent[] {
    const events: ButtonEvent[] = [];
    for (let link = this.history; link; link = link.earlier) events.push(link.event);
    return events.reverse();
  }

  act(action: Action, button: Button): void {
    this.history = { event: { cycle: this.cycle, action, button }, earlier: this.history };
    this.reference[action](button);
    this.yours[action](button);
  }

  /** Runs for `cycles`, or until the reference enters a state that passes `until`. Throws `Parted` at a difference. */
  async run(cycles: number, until?: StateTest): Promise<void> {
    const start = this.cycle;
    const mismatch = await this.advance(cycles, this.exactPins, until);
    this.cyclesCompared += (mismatch ? mismatch.cycle + 1 : this.cycle) - start;
    if (mismatch) throw new Parted(this.events, mismatch.cycle + 1, mismatch.pins);
  }

  /** When timing is free, waits for both sides to show the same. To be called when the reference is at rest. */
  async compareAtRest(): Promise<void> {
    if (!this.standard.isTimingFree) return;
    const { reference, yours, checker, standard } = this;
    const [start, end] = [this.cycle, this.cycle + PATIENCE];
    const isPictureCompared = (standard.pins & DISPLAY_PINS) === DISPLAY_PINS;
    for (;;) {
      const hasSameScore = (((reference.scoreBcd ^ yours.scoreBcd) << 4) & standard.pins) === 0;
      const agrees = hasSameScore && (!isPictureCompared || reference.picture.equals(yours.picture));
      if (agrees) this.agreedAt = this.cycle;
      if (this.cycle >= end || (agrees && this.cycle - checker.lastSentAt >= QUIET_BUS)) break;
      await this.run(QUIET_BUS);
    }
    if (this.agreedAt < start) throw new Parted(this.events, this.cycle, 0, this.agreedAt);
  }

  /** Plays those of `events` that lie ahead, up to cycle `end` or the first stretch in which one of `pins` differs. */
  async play(events: readonly ButtonEvent[], end: number, pins: number): Promise<PinMismatch | undefined> {
    for (const { cycle, action, button } of events.filter((event) => event.cycle >= this.cycle && event.cycle < end)) {
      const mismatch = await this.advance(cycle - this.cycle, pins);
      if (mismatch) return mismatch;
      this.act(action, button);
    }
    return this.advance(end - this.cycle, pins);
  }

  /** Plays `events` from power-on to `end`, and gives the first mismatch from cycle `from` on. */
  async replay(
    events: readonly ButtonEvent[],
    end: number,
    from = 0,
    pins = this.exactPins,
  ): Promise<PinMismatch | undefined> {
    await this.goTo(events, from);
    return this.play(events, end, pins);
  }

  /** Plays `events` from power-on to `cycle`. Both sides then report their pins afresh, so that a difference is seen. */
  async goTo(events: readonly ButtonEvent[], cycle: number): Promise<void> {
    this.rewind(this.powerOn);
    await this.play(events, cycle, 0);
    this.rewind(this.mark());
  }

  mark(): Mark {
    const { history, agreedAt } = this;
    return { reference: this.reference.snapshot(), yours: this.yours.snapshot(), history, agreedAt };
  }

  rewind({ reference, yours, history, agreedAt }: Mark): void {
    this.reference.restore(reference);
    this.yours.restore(yours);
    this.states.resume();
    this.history = history;
    this.agreedAt = agreedAt;
    this.checker.lastSentAt = this.cycle;
  }

  /** A copy of the reference as it stands, to try things on. It is good until the next call. */
  scout(): GameBoard {
    this.scoutBoard.restore(this.reference.snapshot());
    return this.scoutBoard;
  }

  private async advance(cycles: number, pins: number, until?: StateTest): Promise<PinMismatch | undefined> {
    const { reference, yours, checker } = this;
    const end = this.cycle + cycles;
    while (this.cycle < end && !until?.(this.state)) {
      await this.pace.check();
      this.stopsAt = until;
      checker.compared = pins;
      reference.run(Math.min(LONGEST_STRETCH, end - this.cycle));
      this.cyclesRun += reference.cycle - yours.cycle;
      yours.run(reference.cycle - yours.cycle);
      const mismatch = checker.endStretch();
      if (mismatch) return mismatch;
    }
    return undefined;
  }
}
