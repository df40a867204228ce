import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bcd_score } from '../../../model/chip/bcd_score.ts';
import { ALL_ERRATA } from '../../../model/chip/build.ts';
import { bench } from './bench.ts';

test.for([
  { name: 'datasheet', ERRATA: [], shown: (apples) => Math.min(apples, 99) },
  { name: 'silicon', ERRATA: ALL_ERRATA, shown: (apples) => apples % 160 },
])('$name: the two digits count the cycles with ate high since the last clear', ({ ERRATA, shown }) => {
  const fresh = bench(bcd_score, { ERRATA });
  const clear = fc.nat(5).map((n) => n === 5);
  const stretch = fc.record({ ate: fc.boolean(), clear, cycles: fc.noBias(fc.integer({ min: 1, max: 120 })) });
  fc.assert(
    fc.property(fc.array(stretch), (stretches) => {
      const module = fresh();
      let apples = 0;
      for (const { ate, clear, cycles } of stretches) {
        module.clock({ ate, clear }, cycles);
        if (ate) apples += cycles;
        if (clear) apples = 0;
        expect([module.get('tens'), module.get('units')]).toEqual([Math.floor(shown(apples) / 10), shown(apples) % 10]);
      }
    }),
  );
});
