import { expect, test } from 'vitest';
import { TimingChecker } from '../../../model/decode/timing.ts';
import { Board } from '../../../model/index.ts';
import { Cabinet, tour } from './cabinet.ts';

function latchesOf(board) {
  const latches = [];
  board.on('latch', (_, words) => latches.push(words));
  return latches;
}

test('after reset, all four modules are set up and then given every digit', () => {
  const board = new Board({ chip: 'arcade' });
  const latches = latchesOf(board);
  board.runToFrame();
  expect(latches.slice(0, 5)).toEqual([0x0900, 0x0a02, 0x0b07, 0x0c01, 0x0f00].map((word) => new Array(4).fill(word)));
  expect(latches.slice(5).map(([word]) => word >> 8)).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});

test.for([4, 7])('a refresh is the digits that changed, in order, and then digit 8 (timer shift %i)', (shift) => {
  const cabinet = new Cabinet(shift);
  cabinet.runToFrame();
  const latches = latchesOf(cabinet);
  const sizes = new Set();
  let before = cabinet.picture.rows;
  cabinet.on('frame', () => {
    const { rows } = cabinet.picture;
    const changed = [1, 2, 3, 4, 5, 6, 7, 8].filter(
      (n) => rows[n - 1] !== before[n - 1] || rows[n + 7] !== before[n + 7],
    );
    const sent = latches.splice(0).map((words) => words.map((word) => word >> 8));
    expect(changed).not.toEqual([]);
    expect(sent).toEqual([...new Set([...changed, 8])].map((n) => [n, n, n, n]));
    sizes.add(sent.length);
    before = rows;
  });
  cabinet.fly(() => cabinet.score === 15);
  cabinet.runUntil('game_core.state', 'SCORE');
  expect([Math.min(...sizes), Math.max(...sizes)]).toEqual([1, 8]);
});

test('the pins keep the timing of the MAX7219', () => {
  const cabinet = new Cabinet(8);
  const checker = new TimingChecker(0b100);
  cabinet.on('pins', (cycle, uo_out) => checker.drive(100 * cycle, uo_out));
  tour(cabinet);
  expect(cabinet.frames).toBeGreaterThan(50);
  expect([...checker.violations]).toEqual([]);
});

test('a reset in the middle of a word brings back the first picture, and forgets the best score and the settings', () => {
  const cabinet = new Cabinet(0);
  cabinet.runToFrame();
  const first = cabinet.picture.lines();
  cabinet.hit('up', 'down');
  cabinet.fly(() => cabinet.score === 1);
  cabinet.runUntil('MAX_CS', 0);
  cabinet.run(1234);
  expect(cabinet.peek('scoreboard.best')).toBe(1);
  cabinet.hit('reset');
  expect(cabinet.picture.lines()).toEqual(first);
  expect(cabinet.peek('scoreboard.best')).toBe(0);
});
