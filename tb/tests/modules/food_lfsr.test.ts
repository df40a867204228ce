import { expect, test } from 'vitest';
import { ALL_ERRATA } from '../../../model/chip/build.ts';
import { food_lfsr } from '../../../model/chip/food_lfsr.ts';
import { bench } from './bench.ts';

/** The values from reset until one comes again, and the length of the loop that this closes. */
function sequence(ERRATA) {
  const module = bench(food_lfsr, { ERRATA })();
  const values = [];
  for (; !values.includes(module.get('lfsr')); module.clock()) values.push(module.get('lfsr'));
  return { values, period: values.length - values.indexOf(module.get('lfsr')) };
}

test('datasheet: it shifts up, through all 255 values but zero', () => {
  const { values, period } = sequence([]);
  expect(values.slice(0, 6)).toEqual([0xff, 0xfe, 0xfc, 0xf8, 0xf0, 0xe1]);
  expect(period).toBe(255);
  expect(values).not.toContain(0);
});

test('silicon: it shifts down, into a loop of 31', () => {
  const { values, period } = sequence(ALL_ERRATA);
  expect(values.slice(0, 4)).toEqual([0xff, 0x7f, 0xbf, 0x5f]);
  expect(period).toBe(31);
});
