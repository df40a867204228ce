// The ways by which a snake can get somewhere. Its body is taken to stay where it is, which errs on the safe side.

import { DIRECTIONS } from '../../chip/direction.ts';
import { cellTowards, hasCell, isOnPanel, isSameCell, numberOf } from '../../game/cells.ts';
import type { Cell, Direction, Game } from '../../game/game.ts';

export const OPPOSITE: Readonly<Record<Direction, Direction>> = {
  NORTH: 'SOUTH',
  SOUTH: 'NORTH',
  WEST: 'EAST',
  EAST: 'WEST',
};

/** The end of a way: where the head then is, and the moves that lead there. */
export interface Way {
  readonly head: Cell;
  readonly heading: Direction;
  readonly moves: number;
  readonly before?: Way;
}

export function turnsFrom(heading: Direction): Direction[] {
  return DIRECTIONS.filter((direction) => direction !== heading && direction !== OPPOSITE[heading]);
}

/** Whether a move would run into a wall, an obstacle or the body as it lies now. */
export function isBlocked({ head, body, obstacles }: Game, direction: Direction): boolean {
  const cell = cellTowards(head, direction);
  return !isOnPanel(cell) || hasCell([...body, ...obstacles], cell);
}

/** The shortest way to each cell and heading, nearest first. A way may end on food, but does not cross it. */
export function* waysFrom(game: Game, mayGoStraight: boolean): Generator<Way> {
  const blocked = new Set([game.head, ...game.body, ...game.obstacles].map(numberOf));
  const foods = new Set(game.foods.map(numberOf));
  const reached = new Set<number>();
  const ways: Way[] = [{ head: game.head, heading: game.heading, moves: 0 }];
  for (const way of ways) {
    yield way;
    if (way.moves > 0 && foods.has(numberOf(way.head))) continue;
    for (const heading of [...(mayGoStraight ? [way.heading] : []), ...turnsFrom(way.heading)]) {
      const head = cellTowards(way.head, heading);
      const key = 4 * numberOf(head) + DIRECTIONS.indexOf(heading);
      if (!isOnPanel(head) || blocked.has(numberOf(head)) || reached.has(key) || passes(way, head)) continue;
      reached.add(key);
      ways.push({ head, heading, moves: way.moves + 1, before: way });
    }
  }
}

function passes(way: Way | undefined, cell: Cell): boolean {
  return way !== undefined && (isSameCell(way.head, cell) || passes(way.before, cell));
}

export function firstMoveOf(way: Way): Direction {
  return way.before?.before ? firstMoveOf(way.before) : way.heading;
}

/** The game at the end of `way`, with the body as long as the whole track. */
export function gameAfter(game: Game, way: Way): Game {
  const track: Cell[] = [];
  for (let step = way.before; step; step = step.before) track.push(step.head);
  return { ...game, head: way.head, heading: way.heading, body: [...track, ...game.body], foods: [] };
}
