import { expect, test } from 'vitest';
import { Cabinet, tour, win } from '../arcade/cabinet.ts';
import { expectAgreement } from '../support/cosim.ts';
import { uncovered } from '../support/coverage.ts';

function played(timerShift, play) {
  const cabinet = new Cabinet(timerShift);
  play(cabinet);
  return cabinet.script;
}

const SCRIPTS = {
  'the real timers, to the first turn': played(0, (cabinet) => {
    cabinet.hit('start', 'up');
    cabinet.run('250ms');
  }),
  'every screen but the win, with time to draw each': played(8, tour),
  'a win, then the title': played(11, (cabinet) => {
    win(cabinet, 'start').hit('select');
  }),
  'a win in hard mode, then a new game': played(11, (cabinet) => {
    win(cabinet, 'up').hit('start');
    cabinet.fly(() => cabinet.score === 3);
  }),
  'a crash while a bite still sounds': played(11, (cabinet) => {
    cabinet.fly(() => cabinet.score > 50 && cabinet.peek('at_wall') && cabinet.peekLabel('jukebox.effect') === 'BITE');
    cabinet.runUntil('game_core.state', 'SCORE');
  }),
  'hard mode with no apples, until the food has moved': played(11, (cabinet) => {
    cabinet.hit('up', 'start');
    for (let move = 0; move < 140; move++) {
      cabinet.hit(['down', 'left', 'up', 'right'][move % 4]);
      cabinet.runUntil('body_ring.head');
    }
  }),
};

test.for(Object.keys(SCRIPTS))('Icarus agrees with the arcade chip in every register: %s', async (name) => {
  await expectAgreement(SCRIPTS[name]);
});

test('those scripts reach every state, and every transition that can happen', () => {
  const scripts = Object.values(SCRIPTS);
  // A win comes during its bite, and a new game silences either ending.
  const impossible = ['NONE → FANFARE', 'FANFARE → DIRGE', 'FANFARE → BITE', 'DIRGE → FANFARE', 'DIRGE → BITE'];
  expect(uncovered(scripts).sort()).toEqual(impossible.map((transition) => `jukebox.effect ${transition}`).sort());
});
