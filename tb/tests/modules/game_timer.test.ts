import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALL_ERRATA } from '../../../model/chip/build.ts';
import { game_timer } from '../../../model/chip/game_timer.ts';
import { bench } from './bench.ts';

const WRAP = 2 ** 20;

/** Checks that the next tick comes on exactly the `pulses`-th pulse of slow_clk, and lasts for one cycle. */
function expectTickAfter(module, pulses) {
  module.clock({ slow_clk: 1, set_timer: 0 }, pulses - 1);
  const ticks = [module.get('game_tick')];
  for (const slow_clk of [0, 0, 1, 0]) {
    module.clock({ slow_clk });
    ticks.push(module.get('game_tick'));
  }
  expect(ticks).toEqual([0, 0, 0, 1, 0]);
}

test.for([
  { name: 'datasheet', ERRATA: [], periodAfter: (steps) => 499_999 - 16_384 * Math.min(steps, 30) },
  { name: 'silicon', ERRATA: ALL_ERRATA, periodAfter: (steps) => (499_999 - 16_384 * steps + WRAP) % WRAP },
])('$name: each cycle of set_timer takes 16,384 pulses off the time between ticks', ({ ERRATA, periodAfter }) => {
  const fresh = bench(game_timer, { ERRATA, TIMER_SHIFT: 0 });
  for (const steps of [0, 1, 29, 30, 31, 64]) {
    const module = fresh();
    module.clock({ set_timer: 1 }, steps);
    expectTickAfter(module, periodAfter(steps) + 1);
    expectTickAfter(module, periodAfter(steps) + 1);
  }
});

test.for([
  { name: 'datasheet', ERRATA: [], outcome: 'ticks at once', late: () => 1 },
  { name: 'silicon', ERRATA: ALL_ERRATA, outcome: 'waits for the count to wrap', late: (by) => WRAP - by + 1 },
])('$name: when the period drops below the count, it $outcome', ({ ERRATA, late }) => {
  const fresh = bench(game_timer, { ERRATA, TIMER_SHIFT: 0 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 16_384 }), (by) => {
      const module = fresh();
      module.clock({ slow_clk: 1 }, 483_615 + by);
      module.clock({ slow_clk: 0, set_timer: 1 });
      expectTickAfter(module, late(by));
    }),
    { numRuns: 20 },
  );
});
