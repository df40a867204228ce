import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ACTIONS, BUTTONS } from '../../../model/board/buttons.ts';
import { EventList } from '../../../model/board/event-list.ts';

const events = fc.array(
  fc.record(
    {
      cycle: fc.oneof(fc.nat(5), fc.integer({ min: 0, max: 3e14 })),
      action: fc.constantFrom(...ACTIONS),
      button: fc.constantFrom(...BUTTONS),
    },
    { noNullPrototype: true },
  ),
  { maxLength: 40, size: 'max' },
);

test('merged lists are in time order, and events at one cycle keep the order in which they were given', () => {
  fc.assert(
    fc.property(events, events, fc.nat(6), (first, second, cycle) => {
      const merged = EventList.from(first).mergedWith(second);
      const expected = [...first, ...second].sort((one, other) => one.cycle - other.cycle);
      expect([...merged]).toEqual(expected);
      expect(merged.countBefore(cycle)).toBe(expected.filter((event) => event.cycle < cycle).length);
    }),
  );
});

test('a list and its slice each grow without changing the other', () => {
  const tap = (cycle) => ({ cycle, action: 'tap', button: 'up' });
  const list = EventList.from([1, 2, 3].map(tap));
  const [front, whole] = [list.slice(0, 1), list.slice(0, 99)];
  front.push(tap(7));
  whole.push(tap(8));
  list.push(tap(9));
  expect([front, whole, list].map((each) => [...each].map(({ cycle }) => cycle).join(''))).toEqual([
    '17',
    '1238',
    '1239',
  ]);
});
