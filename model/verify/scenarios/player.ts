// Plays a game on a pair of boards. It looks only at the reference chip, so both sides get the same game.

import type { Button } from '../../board/buttons.ts';
import { CLOCK_HZ } from '../../board/clock.ts';
import { BUTTON_FOR } from '../../game/autopilot.ts';
import { cellTowards, hasCell } from '../../game/cells.ts';
import type { Direction, Game } from '../../game/game.ts';
import { type Mark, type Pair, Parted } from '../compare/pair.ts';
import { Dice } from './dice.ts';
import { firstMoveOf, isBlocked, turnsFrom, type Way, waysFrom } from './ways.ts';

export const ARROWS: readonly Button[] = Object.values(BUTTON_FOR);

/** The main state in which every one of our chips begins a move. */
export const MOVING = 'CHECK';
/** No chip waits longer than this for a timed move. */
const LONGEST_PERIOD = 1.1 * CLOCK_HZ;
const MOST_MOVES_TO_A_GOAL = 80;
/** How often a game that has gone wrong is taken back before the player gives up. */
const MOST_RETRIES = 200;

/** Thrown when a scenario cannot bring about the game that it needs. */
export class Stuck extends Error {}

export abstract class Player {
  readonly pair: Pair;
  dice = new Dice(0);
  /** The arcade chip's snake moves only on the timer, so going straight on is no slower than turning. */
  abstract readonly isArcade: boolean;
  /** For each kind of long game, the moment after each apple. Later scenarios branch from these. */
  private readonly longGames = new Map<string, Mark[]>();
  /** Of the branches that have met a difference, the first of each sort. Most of the others will have met the same. */
  private readonly partings = new Map<string, Parted>();

  constructor(pair: Pair) {
    this.pair = pair;
  }

  /** From power-on or a reset, to where the snake can be steered. */
  abstract begin(variant?: string): Promise<void>;
  /** Waits until what has been pressed shows on the panel. */
  abstract finish(): Promise<void>;
  /** Waits until a move that is under way has been made. */
  protected abstract settle(): Promise<void>;
  /** Eats one apple. Returns false if the snake dies or cannot get there. */
  abstract eat(): Promise<boolean>;

  get game(): Game {
    return this.pair.reference.game;
  }

  get isPlaying(): boolean {
    return this.game.phase === 'playing';
  }

  get isTimingFree(): boolean {
    return this.pair.standard.isTimingFree;
  }

  /** The moments that the long games have passed through. */
  get milestones(): Mark[] {
    return [...this.longGames.values()].flat();
  }

  /** Plays `game`, and gives the differences that it meets, even if it then runs out of time or gets stuck. */
  async differencesIn(game: () => Promise<void>): Promise<{ partings: Parted[]; failure?: unknown }> {
    this.partings.clear();
    const failure = await game().catch((error: unknown) => error);
    const partings = [...this.partings.values()];
    return failure instanceof Parted ? { partings: [...partings, failure] } : { partings, failure };
  }

  wait(cycles: number): Promise<void> {
    return this.pair.run(cycles);
  }

  tap(button: Button): void {
    this.pair.act('tap', button);
  }

  async hold(buttons: readonly Button[], cycles: number): Promise<void> {
    for (const button of buttons) this.pair.act('press', button);
    await this.wait(cycles);
    for (const button of buttons) this.pair.act('release', button);
  }

  /** Holds the buttons for `cycles`, or taps them, and waits until that shows on the panel. */
  async pressAndSee(buttons: readonly Button[], cycles?: number): Promise<void> {
    if (cycles === undefined) for (const button of buttons) this.tap(button);
    else await this.hold(buttons, cycles);
    await this.finish();
  }

  /** Plays on from here, and comes back. A difference ends only the branch, so that it does not hide those in others. */
  async branch(play: () => Promise<unknown>): Promise<void> {
    const here = this.pair.mark();
    try {
      await play();
    } catch (error) {
      if (!(error instanceof Parted)) throw error;
      const hasEaten = this.pair.reference.scoreBcd !== here.reference.bcd;
      const sort = `${error.pins} ${this.game.phase} ${hasEaten}`;
      if (!this.partings.has(sort)) this.partings.set(sort, error);
    }
    this.pair.rewind(here);
  }

  /** A branch from here for each of `cases`. */
  async each<Case>(cases: Iterable<Case>, play: (item: Case) => Promise<unknown>): Promise<void> {
    for (const item of cases) await this.branch(() => play(item));
  }

  /** A branch on each of the next `cycles` cycles. */
  async onEachCycle(cycles: number, play: () => Promise<unknown>): Promise<void> {
    await this.branch(async () => {
      for (let n = 0; n < cycles; n++) {
        await this.branch(play);
        await this.wait(1);
      }
    });
  }

  /** Waits until `lead` cycles before the reference's next move, if that is still to come. */
  waitUntilBeforeMove(lead: number): Promise<void> {
    return this.wait(Math.max(0, this.cyclesToNextMove(LONGEST_PERIOD) - lead));
  }

  /** It gives `limit` if there is none before. */
  protected cyclesToNextMove(limit: number): number {
    const scout = this.pair.scout();
    scout.runUntil(this.pair.mainState.path, MOVING, limit);
    return scout.cycle - this.pair.cycle;
  }

  /** Waits for the next move, whether a key or the timer brings it. */
  async nextMove(): Promise<void> {
    await this.pair.run(LONGEST_PERIOD, (state) => state === MOVING);
    await this.settle();
  }

  async move(direction: Direction): Promise<void> {
    if (direction !== this.game.heading) this.tap(BUTTON_FOR[direction]);
    await this.nextMove();
  }

  /** The moves that are not into anything, of those that this player makes by choice. */
  get openMoves(): Direction[] {
    const { game } = this;
    const open = [game.heading, ...turnsFrom(game.heading)].filter((direction) => !isBlocked(game, direction));
    const turns = open.filter((direction) => direction !== game.heading);
    return this.isArcade || turns.length === 0 ? open : turns;
  }

  /** Makes up to `moves` random moves. `atEach` may branch before each. */
  async wander(moves: number, atEach?: () => Promise<unknown>): Promise<void> {
    for (let n = 0; n < moves && this.isPlaying && this.openMoves.length > 0; n++) {
      await atEach?.();
      await this.move(this.dice.pick(this.openMoves));
    }
  }

  /** Takes the shortest way to a place that passes `isGoal`. Returns whether it got there. */
  async goTo(isGoal: (way: Way) => boolean): Promise<boolean> {
    for (let n = 0; n < MOST_MOVES_TO_A_GOAL && this.isPlaying; n++) {
      const way = this.wayTo(isGoal, this.isArcade) ?? this.wayTo(isGoal, true);
      if (!way) return false;
      if (way.moves === 0) return true;
      await this.move(firstMoveOf(way));
    }
    return false;
  }

  /** Goes to where a turn would eat, and gives that turn. */
  async approachFood(): Promise<Direction | undefined> {
    const { foods } = this.game;
    const turnToFood = ({ head, heading }: Pick<Way, 'head' | 'heading'>): Direction | undefined =>
      turnsFrom(heading).find((turn) => hasCell(foods, cellTowards(head, turn)));
    return (await this.goTo((way) => turnToFood(way) !== undefined)) ? turnToFood(this.game) : undefined;
  }

  /** Goes to the moment after `apples` apples of one long game, which is the same for every scenario. */
  async reach(apples: number, variant = ''): Promise<void> {
    const marks = this.longGames.get(variant) ?? [];
    this.longGames.set(variant, marks);
    const { pair, dice } = this;
    try {
      for (let failures = 0, furthest = 0, retries = 0; marks.length <= apples; ) {
        this.dice = new Dice(1000 * retries + marks.length);
        pair.rewind(marks.at(-1) ?? pair.powerOn);
        if (marks.length === 0) await this.begin(variant);
        else if (!(await this.eat())) {
          if (++retries > MOST_RETRIES) throw new Stuck();
          // The more often it fails at one place, the further back it goes.
          marks.length = Math.max(1, marks.length - ++failures);
          continue;
        }
        marks.push(pair.mark());
        if (marks.length > furthest) [furthest, failures] = [marks.length, 0];
      }
    } finally {
      this.dice = dice;
    }
    pair.rewind(marks[apples]);
  }

  private wayTo(isGoal: (way: Way) => boolean, mayGoStraight: boolean): Way | undefined {
    for (const way of waysFrom(this.game, mayGoStraight)) if (isGoal(way)) return way;
    return undefined;
  }
}
