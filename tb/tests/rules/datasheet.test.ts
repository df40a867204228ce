// The datasheet chip, seen through its pins and the panel, against a plain snake.

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tt_um_snake } from '../../../model/chip/tt_um_snake.ts';
import { getChip } from '../../../model/game/chips.ts';
import { Board, formatScript } from '../../../model/index.ts';
import { Design } from '../../../model/kit/design.ts';
import { expectedFrames } from './plain-snake.ts';

const DATASHEET = getChip('datasheet');

const wait = fc.oneof(...[30, 30_000, 6_000_000].map((max) => fc.noBias(fc.integer({ min: 1, max }))));
const hold = fc.oneof(fc.integer({ min: 6, max: 9 }), fc.integer({ min: 8, max: 60_000 }));
const arrow = fc.record({ wait, hold, button: fc.constantFrom('right', 'up', 'down', 'left') });
const reset = fc.record({ wait, hold, button: fc.constant('reset') });
/** The autopilot only chooses presses. What they should lead to is for the plain snake to say. */
const autopilot = (min, max) => fc.record({ wait, apples: fc.noBias(fc.integer({ min, max })) });

/** Turns `steps` into presses. Also returns how many apples were eaten, to show how far the tests reach. */
function choosePresses(chip, steps) {
  const board = new Board({ chip });
  const presses = [];
  let apples = 0;
  board.watch([chip.design.signal('game_core.ate')], (changes) => {
    for (let n = 0; n < changes.length; n++) apples += changes.value(n, 0);
  });
  const press = (button, hold) => {
    presses.push({ cycle: board.cycle, button, hold });
    board.press(button);
    board.run(hold);
    board.release(button);
  };
  for (const step of steps) {
    board.run(step.wait);
    if (step.button) press(step.button, step.hold);
    const goal = apples + (step.apples ?? 0);
    for (let turns = 200 * step.apples; turns > 0 && apples < goal && board.game.phase !== 'over'; turns--) {
      const { tap, wait } = board.advise();
      if (tap) press(tap, 100);
      board.run(wait);
    }
  }
  return { presses, apples, end: board.cycle + 60_000 };
}

/** A reset starts a new game. */
function expectedAcrossResets(presses, end) {
  const resets = presses.filter(({ button }) => button === 'reset');
  return [0, ...resets.map(({ cycle, hold }) => cycle + hold)].flatMap((start, n) => {
    const stop = resets[n]?.cycle ?? end;
    const own = presses.filter(({ cycle }) => cycle >= start && cycle < stop);
    const frames = expectedFrames(
      own.map((press) => ({ ...press, cycle: press.cycle - start })),
      stop - start,
    );
    return frames.map((frame) => ({ ...frame, cycle: frame.cycle + start }));
  });
}

function describeFrame(frame) {
  const line = (row) => Array.from({ length: 16 }, (_, x) => '.#'[(row >> x) & 1]).join('');
  return frame ? `cycle ${frame.cycle}, score ${frame.score}\n${frame.rows.map(line).join('\n')}` : 'no refresh';
}

/** Throws the script up to the first wrong refresh, if there is one. Otherwise returns the last refresh. */
function check(chip, presses, end) {
  const events = presses.flatMap(({ cycle, button, hold }) => [
    { cycle, action: 'press', button },
    { cycle: cycle + hold, action: 'release', button },
  ]);
  const board = new Board({ chip });
  const frames = [];
  board.on('frame', (cycle) => {
    // Reset raises CS, which latches whatever was half sent.
    if (presses.some((press) => press.button === 'reset' && press.cycle === cycle)) return;
    frames.push({ cycle, score: board.score, rows: board.picture.rows });
  });
  board.schedule(events);
  board.run(end);
  const expected = expectedAcrossResets(presses, end);
  for (let n = 0; n < Math.max(frames.length, expected.length); n++) {
    if (JSON.stringify(frames[n]) === JSON.stringify(expected[n])) continue;
    const script = formatScript({
      chip,
      events,
      end: Math.min(frames[n]?.cycle ?? end, expected[n]?.cycle ?? end) + 1,
    });
    throw new Error(
      `${script}\nThe rules give ${describeFrame(expected[n])}\nThe chip gives ${describeFrame(frames[n])}`,
    );
  }
  return frames.at(-1);
}

/** A failure is shrunk twice: first its steps, and then the presses that they made, the autopilot's among them. */
function assertFollowsRules(chip, steps, numRuns) {
  const games = [];
  const followsRules = fc.property(steps, (drawn) => {
    const { presses, end, apples } = choosePresses(chip, drawn);
    games.push({ apples, last: check(chip, presses, end) });
  });
  const { failed, counterexample, errorInstance } = fc.check(followsRules, { numRuns });
  if (!failed) return games;
  const { presses, end } = choosePresses(chip, counterexample[0]);
  const withFewer = fc.property(fc.subarray(presses), (fewer) => void check(chip, fewer, end));
  throw fc.check(withFewer, { examples: [[presses]], numRuns: 1 }).errorInstance ?? errorInstance;
}

const anySteps = fc.array(fc.oneof({ arbitrary: arrow, weight: 6 }, { arbitrary: autopilot(1, 4), weight: 2 }, reset), {
  maxLength: 16,
  size: 'max',
});

test('every refresh follows the rules, whenever keys and reset are pressed', () => {
  const games = assertFollowsRules(DATASHEET, anySteps, 100);
  expect(games.filter(({ last }) => last.rows[0] === 0xffff).length).toBeGreaterThan(20);
});

test('every refresh follows the rules, in games to full length and speed that end at random', () => {
  const steps = fc.tuple(autopilot(28, 40), fc.array(arrow, { maxLength: 6 })).map((parts) => parts.flat());
  const games = assertFollowsRules(DATASHEET, steps, 6);
  expect(Math.max(...games.map(({ apples }) => apples))).toBeGreaterThan(32);
});

test('every refresh follows the rules, in games past 100 apples', () => {
  const games = assertFollowsRules(DATASHEET, fc.tuple(autopilot(102, 110)), 2);
  expect(Math.max(...games.map(({ apples }) => apples))).toBeGreaterThan(100);
});

test.for(['up', 'down', 'left', 'right'])('the snake reaches the last cell going %s, and then dies', (button) => {
  const sideways = button === 'left' ? [{ cycle: 50_000, hold: 8, button: 'down' }] : [];
  const presses = [...sideways, { cycle: 100_000, hold: 8, button }];
  expect(check(DATASHEET, presses, 80_000_000).rows).toEqual(new Array(16).fill(0xffff));
});

test('a fault is shrunk to a script that does nothing but show it', () => {
  const deadDownKey = new Design('tt_um_snake', (m) => {
    const [ena, ui_in, uio_in] = [m.input('ena', 1), m.input('ui_in', 8).or(0b1000), m.input('uio_in', 8)];
    const ports = {
      ena,
      ui_in,
      uio_in,
      uo_out: m.output('uo_out', 8),
      uio_out: m.output('uio_out', 8),
      uio_oe: m.output('uio_oe', 8),
    };
    m.instance('chip', tt_um_snake, ports, { ERRATA: [], TIMER_SHIFT: 0 });
  });
  expect(() => assertFollowsRules({ ...DATASHEET, design: deadDownKey }, anySteps, 100)).toThrow(
    /^# chip: datasheet\n\d+ press down\n\d+ release down\n\d+ end\n/,
  );
});
