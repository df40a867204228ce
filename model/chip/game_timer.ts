// Paces the game. game_tick is high for one cycle every period + 1 microseconds: half a second at first.
// Each cycle with set_timer high takes one step off the period.

import { type Module, when } from '../kit/index.ts';
import type { TimedBuild } from './build.ts';

export function game_timer(m: Module, { ERRATA, TIMER_SHIFT }: TimedBuild): void {
  const slow_clk = m.input('slow_clk', 1);
  const set_timer = m.input('set_timer', 1);
  const game_tick = m.outputReg('game_tick', 1, 0);

  const E2_PERIOD_WRAPS = ERRATA.includes('E2');

  const FIRST_PERIOD = 499_999 >> TIMER_SHIFT;
  const STEP = 16_384 >> TIMER_SHIFT;

  const count = m.reg('count', 20, 0);
  const period = m.reg('period', 20, FIRST_PERIOD);

  const expired = m.wire('expired', E2_PERIOD_WRAPS ? count.eq(period) : count.ge(period));
  const shorten = m.wire('shorten', E2_PERIOD_WRAPS ? set_timer : set_timer.and(period.ge(STEP)));

  m.always(() => {
    game_tick.set(0);
    when(slow_clk, () => {
      when(expired, () => {
        count.set(0);
        game_tick.set(1);
      }).otherwise(() => count.set(count.add(1)));
    });
    when(shorten, () => period.set(period.sub(STEP)));
  });
}
