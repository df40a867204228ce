import { STATES } from '../arcade/arcade_core.ts';
import { DIRECTIONS } from '../chip/direction.ts';
import { BOARD_SIDE, type Cell, cellOf, type Game, type Peek } from './game.ts';

const RING_DEPTH = 128;
/** What a move in each of `DIRECTIONS` adds to a register's `{x, y}`. */
const STRIDES = [-1, 1, -BOARD_SIDE, BOARD_SIDE];

const PHASES: Record<(typeof STATES)[number], Game['phase']> = {
  TITLE: 'title',
  PLAY: 'playing',
  PAUSE: 'paused',
  CRASH: 'over',
  BLAST: 'over',
  SCORE: 'over',
  WON: 'won',
  CLEAR: 'starting',
  HATCH: 'starting',
  CHECK: 'playing',
  RETRACT: 'playing',
  ADVANCE: 'playing',
  SPAWN: 'playing',
};

/** The game in the `arcade` chip. Before a game begins, the board is empty. */
export function readArcadeGame(peek: Peek): Game {
  const phase = PHASES[STATES[peek('game_core.state')]];
  const head = cellOf(peek('body_ring.head'));
  const heading = DIRECTIONS[peek('turn_queue.heading')];
  if (phase === 'title' || phase === 'starting') return { phase, head, heading, body: [], foods: [], obstacles: [] };
  const snake = readSnake(peek);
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

/** Head first. */
function readSnake(peek: Peek): number[] {
  const cells = [peek('body_ring.tail')];
  const end = peek('body_ring.head_ptr');
  for (let n = peek('body_ring.tail_ptr'); n !== end; n = (n + 1) % RING_DEPTH) {
    cells.push(cells[cells.length - 1] + STRIDES[peek(`body_ring.moves[${n}]`)]);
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
