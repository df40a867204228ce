import { TAP_CYCLES } from '../board/buttons.ts';
import { type Advice, BUTTON_FOR, CYCLES_PER_COUNT } from './autopilot.ts';
import type { Peek } from './game.ts';
import { chooseDirection } from './route.ts';
import { readSnakeGame, type SnakeShape } from './snake-game.ts';

/** Longer than a move and its refresh. */
const MOVE_CYCLES = 25_000;
/** How much sooner the tick comes if the turn eats an apple. */
const APPLE_CYCLES = 16_384 * CYCLES_PER_COUNT;
const POLL_CYCLES = 500;

/**
 * A turn moves the snake at once and leaves the timer running, so several may have to fit before the next tick.
 * Each waits half the time that is left, which looks like a person playing.
 */
export function snakeAutopilot(peek: Peek, shape: SnakeShape): Advice {
  if (peek('game_core.game_over')) return { wait: 100 * MOVE_CYCLES };
  if (shape.states[peek('game_core.state')] !== 'IDLE' || peek('game_timer.game_tick')) return { wait: POLL_CYCLES };
  const atTopScore = 10 * peek('bcd_score.tens') + peek('bcd_score.units') >= 99;
  return { ...steer(peek, shape), atTopScore };
}

function steer(peek: Peek, shape: SnakeShape): Advice {
  const game = readSnakeGame(peek, shape);
  const count = peek('game_timer.count');
  // The silicon chip's period can drop below the count, which then has to wrap.
  const toTick = ((peek('game_timer.period') - count) & 0xfffff) * CYCLES_PER_COUNT;
  const direction = chooseDirection(game, { tailLag: 1 });
  if (direction === game.heading) return { wait: toTick + MOVE_CYCLES };
  const toHalfway = (toTick - count * CYCLES_PER_COUNT) / 2;
  if (toHalfway > 4 * MOVE_CYCLES) return { wait: Math.ceil(toHalfway) };
  // A turn that ended just before the tick would leave no time for the next. A later one makes the chip miss the tick.
  if (toTick > TAP_CYCLES && toTick < MOVE_CYCLES + TAP_CYCLES) return { wait: toTick - TAP_CYCLES };
  return { tap: BUTTON_FOR[direction], wait: Math.max(TAP_CYCLES, (toTick - APPLE_CYCLES) >> 1) };
}
