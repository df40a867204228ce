// Which designs are known as one of our games, and that reading them never fails.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chipOf, getChip } from '../../../model/game/chips.ts';
import { Board, CHIP_NAMES } from '../../../model/index.ts';

/** One of our designs, in which the signals named in `changes` seem to have other properties, or to be missing. */
function edited(name, changes) {
  const { design } = getChip(name);
  const find = (path) => {
    if (!(path in changes)) return design.find(path);
    return changes[path] ? Object.assign(Object.create(design.find(path)), changes[path]) : undefined;
  };
  return chipOf({ name: 'mine', find, signal: find, signals: design.signals });
}

test.for([
  ['datasheet', 'snake', false],
  ['silicon', 'snake', false],
  ['arcade', 'arcade', true],
])('the design of %s is known by its registers', ([name, family, hasStart]) => {
  const { insides, buttons } = chipOf(getChip(name).design);
  expect([insides.family, buttons.includes('start'), buttons.includes('key7')]).toEqual([family, hasStart, true]);
});

test.for([
  ['datasheet', { 'game_core.food': null }, 'mine has no signal named game_core.food'],
  ['datasheet', { 'game_core.head': { width: 10 } }, 'mine has 10 bits in game_core.head, not 8'],
  ['datasheet', { 'body_fifo.write_ptr': { width: 6 } }, 'mine has no signal named body_fifo.entry[63]'],
  ['arcade', { 'game_core.state': { labels: ['ONE', 'TWO'] } }, 'mine has no state named PLAY in game_core.state'],
])('%s with %j says what it lacks', ([name, changes, why]) => {
  const { insides, whyNoInsides } = edited(name, changes);
  expect([insides, whyNoInsides]).toEqual([undefined, why]);
});

test('states are known by name, however they are numbered', () => {
  const labels = Object.assign([], { 1: 'PLAY', 2: 'BONUS', 4: 'TITLE', 1024: 'SCORE' });
  const { insides } = edited('arcade', { 'game_core.state': { labels, width: 11 } });
  const phaseIn = (state) => insides.readGame((name) => (name === 'game_core.state' ? state : 0)).phase;
  expect([1, 2, 4, 1024].map(phaseIn)).toEqual(['playing', 'playing', 'title', 'over']);
});

test('a snake that has gone through a wall is read as coming in on the other side', () => {
  const registers = { 'game_core.state': 1, 'body_ring.tail': 0x3f, 'body_ring.head_ptr': 2 };
  const moves = { 'body_ring.moves[0]': 1, 'body_ring.moves[1]': 3 };
  const { body } = getChip('arcade').insides.readGame((name) => ({ ...registers, ...moves })[name] ?? 0);
  expect(body).toEqual([
    { x: 3, y: 0 },
    { x: 3, y: 15 },
  ]);
});

test.for(CHIP_NAMES)(
  'whatever the registers of %s hold, the game is on the board and the autopilot goes on',
  (chip) => {
    const board = new Board({ chip });
    const { registers } = board.chip.design;
    const values = fc.tuple(...registers.map(({ width }) => fc.nat(2 ** width - 1)));
    const resting = board.chip.design.signal('game_core.state').labels.indexOf(chip === 'arcade' ? 'PLAY' : 'IDLE');
    const property = fc.property(values, fc.boolean(), (values, isResting) => {
      for (const [n, register] of registers.entries()) board.poke(register, values[n]);
      if (isResting) board.poke('game_core.state', resting);
      const { head, body, foods, obstacles } = board.game;
      const places = [head, ...body, ...foods, ...obstacles].flatMap(({ x, y }) => [x, y]);
      expect(places.filter((place) => !(place >= 0 && place < 16))).toEqual([]);
      const { wait } = board.advise();
      expect(Number.isInteger(wait) && wait >= 1).toBe(true);
    });
    fc.assert(property, { numRuns: 300 });
  },
);
