import { DIRECTIONS } from '../chip/direction.ts';
import { BOARD_SIDE, type Cell, cellOf, type Game, type GameStatus, type Peek, type StateNames } from './game.ts';

/** What may differ between designs that keep the registers of the `arcade` chip. */
export interface ArcadeShape {
  readonly states: StateNames;
  readonly ringDepth: number;
}

/** What a move in each of `DIRECTIONS` adds to x and to y. */
const STRIDES = [
  [0, -1],
  [0, 1],
  [-1, 0],
  [1, 0],
];

/** In every other state, a game is being played. */
const PHASE_OF_STATE = new Map<string | undefined, Game['phase']>([
  ['TITLE', 'title'],
  ['PAUSE', 'paused'],
  ['CRASH', 'over'],
  ['BLAST', 'over'],
  ['SCORE', 'over'],
  ['WON', 'won'],
  ['CLEAR', 'starting'],
  ['HATCH', 'starting'],
]);
const STATES_THAT_TAKE_START = ['TITLE', 'PAUSE', 'SCORE', 'WON'];

/** Before a game begins, the board is empty. */
export function readArcadeGame(peek: Peek, { states, ringDepth }: ArcadeShape): Game {
  const phase = PHASE_OF_STATE.get(states[peek('game_core.state')]) ?? 'playing';
  const head = cellOf(peek('body_ring.head'));
  const heading = DIRECTIONS[peek('turn_queue.heading')];
  if (phase === 'title' || phase === 'starting') return { phase, head, heading, body: [], foods: [], obstacles: [] };
  const snake = readSnake(peek, ringDepth);
  const wanted = peek('spawner.wanted');
  const placed = ['spawner.food_a', 'spawner.food_b'].filter((_, n) => ((wanted >> n) & 1) === 0);
  return {
    phase,
    head,
    heading,
    body: snake.slice(1).map(cellOf),
    foods: placed.map((food) => cellOf(peek(food))),
    obstacles: readObstacles(peek, new Set(snake)),
  };
}

export function readArcadeStatus(peek: Peek, { states }: ArcadeShape): GameStatus {
  const best = peek('scoreboard.best');
  const takesStart = STATES_THAT_TAKE_START.includes(states[peek('game_core.state')] ?? '');
  return {
    ...(takesStart && { startButton: 'start' }),
    best: 10 * (best >> 4) + (best & 15),
    hard: peek('game_core.hard') === 1,
  };
}

/** The head comes first. As in the chip's four-bit adders, a move over an edge comes in at the opposite one. */
function readSnake(peek: Peek, ringDepth: number): number[] {
  const cells = [peek('body_ring.tail')];
  const end = peek('body_ring.head_ptr') % ringDepth;
  for (let n = peek('body_ring.tail_ptr') % ringDepth; n !== end; n = (n + 1) % ringDepth) {
    const { x, y } = cellOf(cells[cells.length - 1]);
    const [dx, dy] = STRIDES[peek(`body_ring.moves[${n}]`)];
    cells.push((((x + dx) & 15) << 4) | ((y + dy) & 15));
  }
  return cells.reverse();
}

/** The chip keeps no list of them: they are the occupied cells that are not the snake. */
function readObstacles(peek: Peek, snake: ReadonlySet<number>): Cell[] {
  const obstacles: Cell[] = [];
  for (let y = 0; y < BOARD_SIDE; y++) {
    const row = peek(`occupancy.rows[${y}]`);
    for (let x = 0; x < BOARD_SIDE; x++) {
      if (row & (0x8000 >> x) && !snake.has(x * BOARD_SIDE + y)) obstacles.push({ x, y });
    }
  }
  return obstacles;
}
