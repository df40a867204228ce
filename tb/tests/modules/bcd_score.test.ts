import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bcd_score } from '../../../model/chip/bcd_score.ts';
import { bench } from './bench.ts';

test.for([
  { name: 'datasheet', SILICON: false, shown: (apples) => Math.min(apples, 99) },
  { name: 'silicon', SILICON: true, shown: (apples) => apples % 160 },
])('$name: the two digits count the cycles with ate high', ({ SILICON, shown }) => {
  const fresh = bench(bcd_score, { SILICON });
  fc.assert(
    fc.property(fc.array(fc.record({ ate: fc.boolean(), cycles: fc.noBias(fc.nat(120)) })), (stretches) => {
      const module = fresh();
      let apples = 0;
      for (const { ate, cycles } of stretches) {
        module.clock({ ate }, cycles);
        if (ate) apples += cycles;
        expect([module.get('tens'), module.get('units')]).toEqual([Math.floor(shown(apples) / 10), shown(apples) % 10]);
      }
    }),
  );
});
