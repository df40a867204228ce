// What needs a key on an exact cycle, or a board that no game would make.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { event_latch } from '../../../model/arcade/event_latch.ts';
import { spawner } from '../../../model/arcade/spawner.ts';
import { turn_queue } from '../../../model/arcade/turn_queue.ts';
import { Board } from '../../../model/index.ts';
import { bench } from '../modules/bench.ts';

const [LEFT, RIGHT, UP, DOWN] = [1, 2, 4, 8];
const HEADING = { [UP]: 0, [DOWN]: 1, [LEFT]: 2, [RIGHT]: 3 };

test('turn_queue is a queue of two, also when a key and a move fall on one cycle', () => {
  const fresh = bench(turn_queue);
  const cycle = fc.record({ arrows: fc.constantFrom(0, LEFT, RIGHT, UP, DOWN), step: fc.boolean() });
  const property = fc.property(fc.array(cycle, { minLength: 30, maxLength: 60 }), (cycles) => {
    const queue = fresh();
    const headings = [RIGHT];
    for (const { arrows, step } of cycles) {
      queue.clock({ playing: 1, arrows, step });
      const isTurn = arrows !== 0 && arrows >= UP !== headings.at(-1) >= UP && headings.length < 3;
      if (step && headings.length > 1) headings.shift();
      if (isTurn) headings.push(arrows);
      expect(queue.get('heading')).toBe(HEADING[headings[0]]);
    }
  });
  fc.assert(property);
});

test('two keys on one cycle are both queued, the one that is a turn first', () => {
  const queue = bench(turn_queue)();
  queue.clock({ playing: 1, arrows: LEFT | DOWN });
  queue.clock({ arrows: 0 });
  const headings = [1, 2, 3].map(() => {
    queue.clock({ step: 1 });
    return queue.get('heading');
  });
  expect(headings).toEqual([DOWN, LEFT, LEFT].map((key) => HEADING[key]));
});

test('event_latch delivers each pulse once, and only while the game rests unread', () => {
  const fresh = bench(event_latch);
  const cycle = fc.record({ raised: fc.nat(63), resting: fc.boolean(), reading: fc.boolean() });
  const property = fc.property(fc.array(cycle, { minLength: 20 }), (cycles) => {
    const latch = fresh();
    let owed = 0;
    for (const inputs of cycles) {
      latch.set(inputs);
      const due = inputs.resting && !inputs.reading ? owed : 0;
      expect(latch.get('events')).toBe(due);
      owed = (owed & ~due) | inputs.raised;
      latch.clock();
    }
  });
  fc.assert(property);
});

test('spawner finds the last two free cells, from any seed, within 256 cycles each', () => {
  const fresh = bench(spawner);
  const cells = fc.uniqueArray(fc.integer({ min: 1, max: 255 }), { minLength: 2, maxLength: 2 });
  const property = fc.property(fc.nat(0xffff), cells, (lfsr, free) => {
    const module = fresh();
    module.clock({ lfsr, hatched: 1 });
    for (let n = 0; n < 512; n++) module.clock({ hatched: 0, taken: !free.includes(module.get('spot')) });
    expect(module.get('spawning')).toBe(0);
    expect(new Set([module.get('food_a'), module.get('food_b')])).toEqual(new Set(free));
  });
  fc.assert(property, { numRuns: 50 });
});

test('the LFSR goes through all 65,535 values, and offers every cell equally', () => {
  const module = bench(spawner)();
  const values = new Set();
  const offers = new Array(256).fill(0);
  for (let n = 0; n < 65_535; n++) {
    module.clock({ beat: 1 });
    values.add(module.get('lfsr'));
    offers[module.get('spot')]++;
  }
  expect(values.size).toBe(65_535);
  expect(offers).toEqual([255, ...new Array(255).fill(256)]);
});

test('a START that bounces for milliseconds, down and up, counts once', () => {
  const board = new Board({ chip: 'arcade' });
  const bounces = fc.array(fc.integer({ min: 1, max: 45_000 }), { maxLength: 6 });
  const property = fc.property(bounces, bounces, (closing, opening) => {
    const expected = board.game.phase === 'playing' ? 'paused' : 'playing';
    for (const [gaps, last] of [
      [closing, 'press'],
      [opening, 'release'],
    ]) {
      for (const [n, gap] of gaps.entries()) {
        board[n % 2 === 0 ? 'press' : 'release']('start');
        board.run(gap);
      }
      board[last]('start');
      board.run('6ms');
    }
    expect(board.game.phase).toBe(expected);
  });
  fc.assert(property, { numRuns: 30 });
});
