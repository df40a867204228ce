// Chooses a snake's next move: towards food, but never into a place that it cannot leave.

import { DIRECTIONS } from '../chip/direction.ts';
import { BOARD_SIDE, type Cell, type Direction, type Game } from './game.ts';

export interface Rules {
  /** How many moves after it is due to leave a cell the body has really left it: 0 if the head may follow the tail. */
  readonly tailLag: number;
  /** How many moves a way out should have to spare, as food that turns up on it holds the tail back. */
  readonly slack?: number;
}

const CELLS = BOARD_SIDE * BOARD_SIDE;
const WALL = -1;

function indexOf({ x, y }: Cell): number {
  return y * BOARD_SIDE + x;
}

/** For each cell, the next one in each of `DIRECTIONS`. */
const NEIGHBOURS = Array.from({ length: CELLS }, (_, cell) => {
  const [x, y, last] = [cell % BOARD_SIDE, Math.floor(cell / BOARD_SIDE), BOARD_SIDE - 1];
  return [
    y > 0 ? cell - BOARD_SIDE : WALL,
    y < last ? cell + BOARD_SIDE : WALL,
    x > 0 ? cell - 1 : WALL,
    x < last ? cell + 1 : WALL,
  ];
});

/** A snake, head first, among obstacles. */
class Position {
  readonly snake: readonly number[];
  private readonly game: Game;
  private readonly rules: Rules;
  private readonly foods: readonly number[];
  /** For each cell, the first move on which the head may enter it. */
  private readonly opensOn = new Array<number>(CELLS).fill(0);

  constructor(game: Game, rules: Rules, snake: readonly number[] = [game.head, ...game.body].map(indexOf)) {
    this.game = game;
    this.rules = rules;
    this.snake = snake;
    this.foods = game.foods.map(indexOf);
    for (let n = snake.length - 1; n >= 0; n--) this.opensOn[snake[n]] = snake.length - n + rules.tailLag;
    for (const obstacle of game.obstacles) this.opensOn[indexOf(obstacle)] = Number.POSITIVE_INFINITY;
  }

  canEnter(cell: number, move: number): boolean {
    return cell !== WALL && this.opensOn[cell] <= move && (move > 1 || cell !== this.snake[1]);
  }

  after(path: readonly number[]): Position {
    const length = this.snake.length + path.filter((cell) => this.foods.includes(cell)).length;
    return new Position(this.game, this.rules, [...path.toReversed(), ...this.snake].slice(0, length));
  }

  /** The shortest path to each cell that can be reached, nearest first. */
  paths(): number[][] {
    const paths: number[][] = [[]];
    const reached = new Set([this.snake[0]]);
    for (const path of paths) {
      const eaten = path.filter((cell) => this.foods.includes(cell)).length;
      for (const next of NEIGHBOURS[path.at(-1) ?? this.snake[0]]) {
        if (reached.has(next) || !this.canEnter(next, Math.max(1, path.length + 1 - eaten))) continue;
        reached.add(next);
        paths.push([...path, next]);
      }
    }
    return paths.slice(1);
  }

  pathsToFood(): number[][] {
    return this.paths().filter((path) => this.foods.includes(path[path.length - 1]));
  }

  /** A snake that can get back onto its own track can follow it for ever. This is the way there. */
  wayOut(): number[] | undefined {
    return this.paths().find((path) => this.snake.includes(path[path.length - 1]));
  }

  wayOutWithSlack(): number[] | undefined {
    const { tailLag, slack = 0 } = this.rules;
    return new Position(this.game, { tailLag: tailLag + slack }, this.snake).wayOut();
  }
}

export function chooseDirection(game: Game, rules: Rules): Direction {
  const position = new Position(game, rules);
  const exits = NEIGHBOURS[position.snake[0]];
  const safePath = position.pathsToFood().find((path) => position.after(path).wayOutWithSlack());
  const next = safePath?.[0] ?? bideTime(position, exits);
  return next === undefined ? game.heading : DIRECTIONS[exits.indexOf(next)];
}

/** With no safe way to food, take the longest way round to the tail, which loosens the coils; else the most room. */
function bideTime(position: Position, exits: readonly number[]): number | undefined {
  const merit = (cell: number): number => {
    const next = position.after([cell]);
    const easyWayOut = next.wayOutWithSlack();
    if (easyWayOut) return 2 * CELLS + easyWayOut.length;
    const wayOut = next.wayOut();
    return wayOut ? CELLS + wayOut.length : next.paths().length;
  };
  return exits.filter((cell) => position.canEnter(cell, 1)).sort((one, other) => merit(other) - merit(one))[0];
}
