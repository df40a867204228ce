import { expect, test } from 'vitest';
import { AutoRepeat } from '../../../tui/viewer/auto-repeat.ts';
import { pressKey } from '../../../tui/viewer/key-actions.ts';

/** The commands that come of typing `keys`, round and round, at `times` in milliseconds. */
function commandsFrom(keys, times) {
  const commands = [];
  const controls = { state: { view: { buttons: [] }, unit: 'cycle' }, send: (command) => commands.push(command) };
  const autoRepeat = new AutoRepeat();
  for (const [n, time] of times.entries()) {
    const key = keys[n % keys.length];
    pressKey(controls, key, autoRepeat.isHeld(key, 5000 + time));
  }
  return commands.length;
}

const held = (delay, gap) => [0, ...Array.from({ length: 20 }, (_, n) => delay + n * gap)];

test.for([
  [660, 40],
  [500, 83],
  [250, 33],
])('a key held with a delay of %i ms and a gap of %i steers twice, but steps on and on', ([delay, gap]) => {
  expect(commandsFrom('d', held(delay, gap))).toBe(2);
  expect(commandsFrom('.', held(delay, gap))).toBe(21);
});

test('a held key counts again once it has been let go', () => {
  expect(commandsFrom('d', [0, 500, 540, 580, 580, 620, 800])).toBe(3);
});

test.for([
  ['fast taps', 'd', held(300, 120)],
  ['a steady stream from a program', 'd', held(30, 30)],
  ['keys sent in one go', 'd', held(300, 0)],
  ['two keys in turn', 'ds', held(300, 30)],
])('%s all count', ([, keys, times]) => {
  expect(commandsFrom(keys, times)).toBe(times.length);
});
