import { TAP_CYCLES } from '../board/buttons.ts';
import { type ArcadeShape, readArcadeGame } from './arcade-game.ts';
import { type Advice, BUTTON_FOR, CYCLES_PER_COUNT } from './autopilot.ts';
import type { Peek } from './game.ts';
import { chooseDirection } from './route.ts';

/** The title stays for a second, which is time to choose hard mode. */
const TITLE_BEATS = 16;
/** Longer than a key takes to reach the turn queue, and than a tick usually takes to become a move. */
const MARGIN_CYCLES = 50;

/** It starts a game from the title, and chooses a turn just after each move. A pause or an ending is left alone. */
export function arcadeAutopilot(peek: Peek, shape: ArcadeShape): Advice {
  const period = peek('pacer.period') * CYCLES_PER_COUNT;
  const halfPeriod = Math.max(MARGIN_CYCLES, Math.floor(period / 2));
  const state = shape.states[peek('game_core.state')];
  if (state === 'TITLE' && peek('game_core.frame') >= TITLE_BEATS) {
    return { tap: 'start', wait: Math.min(TAP_CYCLES, halfPeriod) };
  }
  if (!peek('game_core.playing')) return { wait: halfPeriod };
  const isMoving = state !== 'PLAY' || peek('pacer.tick') || peek('event_latch.pending');
  if (isMoving) return { wait: MARGIN_CYCLES };

  const toTick = Math.max(0, period - peek('pacer.count') * CYCLES_PER_COUNT);
  const wait = toTick + MARGIN_CYCLES;
  if (toTick < MARGIN_CYCLES || peek('turn_queue.upcoming') !== peek('turn_queue.heading')) return { wait };
  const game = readArcadeGame(peek, shape);
  const direction = chooseDirection(game, { tailLag: 0, slack: 2 });
  return direction === game.heading ? { wait } : { tap: BUTTON_FOR[direction], wait };
}
