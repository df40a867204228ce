// The game's two pulses. beat comes 16 times a second and times animation and music.
// tick moves the snake: every 250 ms at first, 2 ms sooner for each apple, and every 98 ms from apple 74 on.
// The wait for a beat starts afresh with each game, and the wait for a tick whenever playing rises.

import { type Module, when } from '../kit/index.ts';
import type { Timing } from './timing.ts';

export function pacer(m: Module, { TIMER_SHIFT }: Timing): void {
  const slow_clk = m.input('slow_clk', 1);
  const clear = m.input('clear', 1);
  const playing = m.input('playing', 1);
  const ate = m.input('ate', 1);
  const beat = m.outputReg('beat', 1, 0);
  const tick = m.outputReg('tick', 1, 0);

  const BEAT_PERIOD = 62_499 >> TIMER_SHIFT;
  const FIRST_PERIOD = 249_999 >> TIMER_SHIFT;
  const FAST_ENOUGH = 99_999 >> TIMER_SHIFT;
  const STEP = 2048 >> TIMER_SHIFT;

  const beat_count = m.reg('beat_count', 16, 0);
  const count = m.reg('count', 18, 0);
  const period = m.reg('period', 18, FIRST_PERIOD);

  m.always(() => {
    beat.set(0);
    when(slow_clk, () => {
      when(clear, () => beat_count.set(0))
        .elseWhen(beat_count.eq(BEAT_PERIOD), () => {
          beat.set(1);
          beat_count.set(0);
        })
        .otherwise(() => beat_count.set(beat_count.add(1)));
    });
  });

  m.always(() => {
    tick.set(0);
    when(slow_clk, () => {
      when(playing.not(), () => count.set(0))
        .elseWhen(count.ge(period), () => {
          tick.set(1);
          count.set(0);
        })
        .otherwise(() => count.set(count.add(1)));
    });
  });

  m.always(() => {
    when(clear, () => period.set(FIRST_PERIOD)).elseWhen(ate.and(period.gt(FAST_ENOUGH)), () =>
      period.set(period.sub(STEP)),
    );
  });
}
