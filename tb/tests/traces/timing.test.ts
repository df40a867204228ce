import { expect, test } from 'vitest';
import { TimingChecker } from '../../../model/decode/timing.ts';

/** `events` are such as `50:CLK`: a time in ns, and the pin that turns over then. All start low. */
function violations(events) {
  const checker = new TimingChecker(0);
  let pins = 0;
  for (const [time, pin] of events.split(' ').map((event) => event.split(':'))) {
    pins ^= { DIN: 1, CLK: 2, CS: 4 }[pin];
    checker.drive(Number(time), pins);
  }
  return Object.fromEntries(checker.violations);
}

test('every minimum may be met exactly', () => {
  expect(violations('0.1:DIN 25.1:CLK 25.1:DIN 75.1:CLK 75.1:CS 125.1:CS 125.1:CLK')).toEqual({});
});

test('the levels at the start of a capture are not edges', () => {
  const checker = new TimingChecker();
  checker.drive(0, 0b101);
  checker.drive(10, 0b011);
  expect(checker.violations.size).toBe(0);
});

test.each([
  ['CLK high', '0:CLK 49:CLK', 49, 49],
  ['CLK low', '0:CLK 60:CLK 109:CLK', 109, 49],
  ['DIN set-up', '10:DIN 34:CLK', 34, 24],
  ['CS high', '10:CS 59:CS', 59, 49],
  ['CS rise to CLK rise', '10:CS 59:CLK', 59, 49],
])('%s is broken by a nanosecond', (rule, events, first, shortest) => {
  expect(violations(events)).toEqual({ [rule]: { count: 1, first, shortest } });
});

test('a fast clock is counted, with its first time and its worst', () => {
  expect(violations('0:CLK 50:CLK 99:CLK 149:CLK 189:CLK')['CLK period']).toEqual({
    count: 2,
    first: 99,
    shortest: 90,
  });
});
