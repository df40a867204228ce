import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ALL_ERRATA } from '../../../model/chip/build.ts';
import { debounce } from '../../../model/chip/debounce.ts';
import { bench } from './bench.ts';

test.for([
  { name: 'datasheet', ERRATA: [], interval: 1, atReset: 1 },
  { name: 'silicon', ERRATA: ALL_ERRATA, interval: 13, atReset: 0 },
])('$name: each key follows its own pin once eight samples in a row agree', ({ ERRATA, interval, atReset }) => {
  const fresh = bench(debounce, { ERRATA, KEYS: 4 });
  const stretch = fc.record({ pins: fc.nat(15), cycles: fc.integer({ min: 1, max: 10 * interval }) });
  fc.assert(
    fc.property(fc.array(stretch, { maxLength: 20, size: 'max' }), (stretches) => {
      const module = fresh();
      const keys = [0, 1, 2, 3].map(() => ({ clean: atReset, level: atReset, agreeing: 8 }));
      const levels = stretches.flatMap(({ pins, cycles }) => new Array(cycles).fill(pins));
      const expected = levels.map((pins, cycle) => {
        for (const [n, key] of keys.entries()) {
          if (key.agreeing >= 8) key.clean = key.level;
          if ((cycle + 1) % interval !== 0) continue;
          const level = (pins >> n) & 1;
          key.agreeing = level === key.level ? key.agreeing + 1 : 1;
          key.level = level;
        }
        return keys.reduce((bits, { clean }, n) => bits | (clean << n), 0);
      });
      const actual = levels.map((pins) => {
        module.clock({ pins });
        return module.get('keys');
      });
      expect(actual).toEqual(expected);
    }),
  );
});
