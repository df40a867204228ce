import fc from 'fast-check';
import { expect, test } from 'vitest';
import { steering } from '../../../model/chip/steering.ts';
import { bench } from './bench.ts';

const [NORTH, SOUTH, WEST, EAST] = [0, 1, 2, 3];
const PRIORITY = [
  { key: 1, direction: EAST },
  { key: 0, direction: WEST },
  { key: 3, direction: SOUTH },
  { key: 2, direction: NORTH },
];

test('of keys held together the first in priority wins, and with none held the last choice stays', () => {
  const fresh = bench(steering);
  fc.assert(
    fc.property(fc.array(fc.oneof(fc.constant(15), fc.nat(15))), (chords) => {
      const module = fresh();
      let wanted = EAST;
      for (const keys of chords) {
        module.clock({ keys });
        wanted = PRIORITY.find(({ key }) => ((keys >> key) & 1) === 0)?.direction ?? wanted;
        expect(module.get('wanted')).toBe(wanted);
      }
    }),
  );
});
