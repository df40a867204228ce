import { TAP_CYCLES } from '../board/buttons.ts';
import { type Advice, BUTTON_FOR } from './autopilot.ts';
import type { Peek } from './game.ts';
import { chooseDirection } from './route.ts';
import { readSnakeGame } from './snake-game.ts';

const IDLE = 2;
const CYCLES_PER_COUNT = 10;
/** Longer than a move and its refresh. */
const MOVE_CYCLES = 25_000;
const POLL_CYCLES = 500;

/**
 * A turn moves the snake at once and leaves the timer running, so several may have to fit before the next tick.
 * Each waits half the time that is left, which looks like a person playing.
 */
export function snakeAutopilot(peek: Peek): Advice {
  const game = readSnakeGame(peek);
  if (game.phase === 'over') return { wait: 100 * MOVE_CYCLES };
  if (peek('game_core.state') !== IDLE || peek('game_tick')) return { wait: POLL_CYCLES };
  const count = peek('game_timer.count');
  // The silicon chip's period can drop below the count, which then has to wrap.
  const toTick = ((peek('game_timer.period') - count) & 0xfffff) * CYCLES_PER_COUNT;
  const direction = chooseDirection(game, { tailLag: 1 });
  if (direction === game.heading) return { wait: toTick + MOVE_CYCLES };
  const sinceTick = count * CYCLES_PER_COUNT;
  const patience = (toTick - sinceTick) / 2;
  if (patience > 4 * MOVE_CYCLES) return { wait: Math.ceil(patience) };
  return { tap: BUTTON_FOR[direction], wait: Math.max(TAP_CYCLES, toTick > 4 * MOVE_CYCLES ? toTick >> 1 : 0) };
}
