import { DIRECTIONS } from '../chip/direction.ts';
import { STATES } from '../chip/game_core.ts';
import { cellOf, type Game, type Peek } from './game.ts';

const FIFO_DEPTH = 32;

/** The game in the `datasheet` or `silicon` chip. */
export function readSnakeGame(peek: Peek): Game {
  const [first, write_ptr] = [peek('game_core.first'), peek('body_fifo.write_ptr')];
  const length = peek('body_fifo.empty') ? 1 : ((write_ptr - first + FIFO_DEPTH - 1) % FIFO_DEPTH) + 1;
  const entries = Array.from({ length }, (_, n) => (first + length - 1 - n) % FIFO_DEPTH);
  const isSetUp = !STATES[peek('game_core.state')].startsWith('SETUP');
  return {
    phase: peek('game_core.game_over') ? 'over' : isSetUp ? 'playing' : 'starting',
    head: cellOf(peek('game_core.head')),
    heading: DIRECTIONS[peek('game_core.heading')],
    body: entries.map((n) => cellOf(peek(`body_fifo.entry[${n}]`))),
    foods: [cellOf(peek('game_core.food'))],
    obstacles: [],
  };
}
