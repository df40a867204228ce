// What a scenario is, and the moves that scenarios of every chip share.

import type { Button } from '../../board/buttons.ts';
import { DIRECTIONS } from '../../chip/direction.ts';
import { BOARD_SIDE, type Cell } from '../../game/game.ts';
import type { Player } from './player.ts';
import { isBlocked, turnsFrom } from './ways.ts';

export interface Scenario<Kind extends Player = Player> {
  readonly name: string;
  /** Every game passes through it, so a difference here hides all others unless it is set aside. */
  readonly isOpening?: boolean;
  /** It presses on chosen cycles or plays at top speed, so a design whose timing differs would play another game. */
  readonly needsExactTiming?: boolean;
  /** Starts at power-on. The pair throws at the first difference. */
  play(player: Kind): Promise<void>;
}

/** From `first` to `last`. */
export function range(first: number, last: number): number[] {
  return Array.from({ length: last - first + 1 }, (_, n) => first + n);
}

/** Every choice of two or more. */
export function chordsOf(buttons: readonly Button[]): Button[][] {
  const choices = range(1, 2 ** buttons.length - 1).map((bits) => buttons.filter((_, n) => (bits >> n) & 1));
  return choices.filter((choice) => choice.length > 1);
}

function isClearOfWalls({ x, y }: Cell): boolean {
  return Math.min(x, y) >= 2 && Math.max(x, y) < BOARD_SIDE - 2;
}

/** A branch with the snake heading each way. */
export function inEachHeading(player: Player, play: () => Promise<unknown>): Promise<void> {
  return player.each(DIRECTIONS.toReversed(), async (wanted) => {
    if (await player.goTo(({ head, heading }) => heading === wanted && isClearOfWalls(head))) await play();
  });
}

/** A branch for each move from here that runs into something. */
export function inEachCrash(player: Player, then: () => Promise<unknown>): Promise<void> {
  const { game } = player;
  const moves = [...turnsFrom(game.heading), game.heading].filter((direction) => isBlocked(game, direction));
  return player.each(moves, async (direction) => {
    await player.move(direction);
    await then();
  });
}

/** Ends the game at the nearest wall. */
export async function crash(player: Player): Promise<void> {
  const isAtWall = ({ x, y }: Cell): boolean => Math.min(x, y) === 0 || Math.max(x, y) === BOARD_SIDE - 1;
  await player.goTo(({ head }) => isAtWall(head));
  for (let moves = 0; moves < 2 * BOARD_SIDE && player.isPlaying; moves++) {
    const { game } = player;
    await player.move(turnsFrom(game.heading).find((turn) => isBlocked(game, turn)) ?? game.heading);
  }
}
