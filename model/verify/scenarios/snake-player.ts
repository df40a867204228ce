// Plays the original chip quickly. A turn moves the snake at once, so it zigzags and seldom waits for the timer.
// The cycle on which an apple is eaten decides where the next one lands, so it picks a cycle that puts it near.

import { BUTTON_FOR } from '../../game/autopilot.ts';
import { cellTowards, isSameCell, numberOf } from '../../game/cells.ts';
import type { Direction, Game } from '../../game/game.ts';
import { Player } from './player.ts';
import { gameAfter, type Way, waysFrom } from './ways.ts';

/** Longer than the set-up and the first picture, and a round number for the first line of a script. */
const READY = 50_000;
/** Longer than the set-up and a refresh. */
const LONGEST_BUSY = 60_000;
/** Long enough for a refresh that takes several times as long as the chip's. */
const CLEAR_OF_TIMER = 100_000;
/** Longer than either build takes from a press to a new apple. */
const KEY_TO_APPLE = 160;
/** The silicon build looks at its keys on every 13th cycle, so a shorter delay may change nothing. */
const DELAY_STEP = 13;
const MOST_DELAYS = 64;
/** With so many ways on from an apple, the snake is not shut in. */
const ROOM = 100;

function isAtRest(state: string): boolean {
  return state === 'IDLE' || state === 'OVER';
}

export class SnakePlayer extends Player {
  readonly isArcade = false;

  async begin(): Promise<void> {
    await this.wait(READY);
    await this.settle();
  }

  /** A key that is pressed during one refresh starts another. */
  async finish(): Promise<void> {
    for (let refresh = 0; refresh < 2; refresh++) {
      await this.wait(KEY_TO_APPLE);
      await this.settle();
    }
  }

  protected async settle(): Promise<void> {
    const comeToRest = () => this.pair.run(LONGEST_BUSY, isAtRest).then(() => this.pair.compareAtRest());
    await comeToRest();
    // A tick is lost during a refresh, so where refreshes differ in length, the player keeps clear of the timer.
    const toTick = this.isTimingFree ? this.cyclesToNextMove(CLEAR_OF_TIMER) : CLEAR_OF_TIMER;
    if (toTick < CLEAR_OF_TIMER) await this.wait(toTick).then(comeToRest);
  }

  async eat(): Promise<boolean> {
    const [food] = this.game.foods;
    const turn = await this.approachFood();
    if (!turn) return false;
    await this.wait(this.delayForNearFood(turn));
    await this.move(turn);
    return this.isPlaying && isSameCell(this.game.head, food);
  }

  /** Tries the turn after one delay and another, and is less choosy with each try. */
  private delayForNearFood(turn: Direction): number {
    const { game } = this;
    const eaten = cellTowards(game.head, turn);
    const fed: Game = { ...game, head: eaten, heading: turn, body: [game.head, ...game.body], foods: [] };
    const ways = new Map<number, Way>();
    for (const way of waysFrom(fed, false)) if (!ways.has(numberOf(way.head))) ways.set(numberOf(way.head), way);
    const scout = this.pair.scout();
    scout.run(this.dice.below(255));
    for (let tries = 0; tries < MOST_DELAYS; tries++) {
      const before = scout.snapshot();
      scout.tap(BUTTON_FOR[turn]);
      scout.run(KEY_TO_APPLE);
      const { head, foods } = scout.game;
      scout.restore(before);
      const way = isSameCell(head, eaten) ? ways.get(numberOf(foods[0])) : undefined;
      if (way && way.moves > 0 && way.moves <= 2 + tries / 6 && hasRoom(gameAfter(fed, way))) break;
      scout.run(DELAY_STEP);
    }
    return scout.cycle - this.pair.cycle;
  }
}

function hasRoom(game: Game): boolean {
  let count = 0;
  for (const _ of waysFrom(game, false)) if (++count >= ROOM) return true;
  return false;
}
