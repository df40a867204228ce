import { DIRECTIONS } from '../chip/direction.ts';
import { cellOf, type Game, type GameStatus, type Peek, type StateNames } from './game.ts';

/** What may differ between designs that keep the registers of the `datasheet` or `silicon` chip. */
export interface SnakeShape {
  readonly states: StateNames;
  readonly fifoDepth: number;
}

export function readSnakeGame(peek: Peek, { states, fifoDepth }: SnakeShape): Game {
  const [first, write_ptr] = [peek('game_core.first') % fifoDepth, peek('body_fifo.write_ptr')];
  const length = peek('body_fifo.empty') ? 1 : ((write_ptr - first + fifoDepth - 1) % fifoDepth) + 1;
  const entries = Array.from({ length }, (_, n) => (first + length - 1 - n) % fifoDepth);
  const isSetUp = !states[peek('game_core.state')]?.startsWith('SETUP');
  return {
    phase: peek('game_core.game_over') ? 'over' : isSetUp ? 'playing' : 'starting',
    head: cellOf(peek('game_core.head')),
    heading: DIRECTIONS[peek('game_core.heading')],
    body: entries.map((n) => cellOf(peek(`body_fifo.entry[${n}]`))),
    foods: [cellOf(peek('game_core.food'))],
    obstacles: [],
  };
}

export function readSnakeStatus(peek: Peek): GameStatus {
  return peek('game_core.game_over') ? { startButton: 'reset' } : {};
}
