// The session as its clients meet it, on our own chips.

import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { Board, parseScript } from '../../../model/index.ts';
import { waitingText } from '../../../model/session/wording.ts';
import { counterChip, stoppedSession } from '../support/session.ts';

const SECOND = 10_000_000;
const tap = (button) => ({ type: 'tap', button });
const [MOVE, BACK] = ['step', 'back'].map((type) => ({ type, unit: 'move' }));
const stoppedOn = (text, chip, options) => stoppedSession(parseScript(text, { chip }), options);

test.for([[[BACK, BACK]], [[{ type: 'seek', cycle: 6 * SECOND + 100_000 }]]])(
  'presses that wait at a crash do not land in the past after %j',
  async ([goBack]) => {
    const { after } = await stoppedOn('8s end');
    expect(await after(tap('down'), tap('reset'))).toMatchObject({ waiting: ['down', 'reset'], startButton: 'reset' });
    expect(await after(...goBack)).toMatchObject({ waiting: [], game: { phase: 'playing' } });
    expect((await after(tap('up'), MOVE, MOVE)).game).toMatchObject({ phase: 'playing', heading: 'NORTH' });
  },
);

test('cancel drops the waiting presses, but a button that was let go still comes up', async () => {
  const { after } = await stoppedOn('40000 end');
  const cycle = { type: 'step', unit: 'cycle' };
  expect(await after({ type: 'press', button: 'right' }, cycle)).toMatchObject({ held: ['right'] });
  const view = await after({ type: 'release', button: 'right' }, tap('up'), { type: 'cancel' }, MOVE);
  expect(view).toMatchObject({ held: [], waiting: [], game: { heading: 'EAST' } });
});

test('waiting presses are shown while the clock runs slowly', async () => {
  const { send, next } = await stoppedOn('40000 end', 'datasheet', { speed: 1e-6 });
  send({ type: 'resume' }, tap('down'), tap('reset'));
  const view = await next('view', ({ waiting }) => waiting.join() === 'reset');
  expect(waitingText(view)).toBe('waiting to be pressed: reset');
});

test('a player who steers takes over from the autopilot, but not by choosing hard mode', async () => {
  const { after } = await stoppedOn('40000 end', 'arcade', { autopilot: true });
  expect(await after(tap('up'), MOVE)).toMatchObject({ autopilot: true, hard: true, game: { phase: 'playing' } });
  expect(await after(tap('down'))).toMatchObject({ autopilot: false });
});

test.for([
  ['datasheet', '9s end'],
  ['silicon', '9s end'],
  ['arcade', '0.1s tap start\n3.3s end'],
  ['arcade', '0.1s tap start\n9s end'],
  ['arcade', '0.1s tap start\n1s tap start\n2s end'],
])('the autopilot, turned on between games of %s after %j, starts one', async ([chip, script]) => {
  const { view, after } = await stoppedOn(script, chip);
  expect(['over', 'paused']).toContain(view.game.phase);
  const { game, score } = await after({ type: 'autopilot', on: true }, ...Array(60).fill(MOVE));
  expect(game.phase).toBe('playing');
  expect(score).toBeGreaterThan(0);
});

test('the autopilot plays on the way to a cycle past the end of the script', async () => {
  const { view } = await stoppedOn('0 end', 'datasheet', { autopilot: true, at: 20 * SECOND });
  expect(view).toMatchObject({ cycle: 20 * SECOND, paused: true, game: { phase: 'playing' } });
});

test('the arcade chip offers START only once it would take it', async () => {
  const { view, after } = await stoppedOn('0.1s tap start\n9s end', 'arcade');
  expect(view.startButton).toBe('start');
  const crash = await after(BACK);
  expect([crash.game.phase, crash.startButton]).toEqual(['over', undefined]);
});

test('a game goes out as a script, and comes back stopped at any cycle', async () => {
  const { send, next, after, refusal } = await stoppedOn('40000 end', 'silicon');
  const played = await after(tap('up'), MOVE, tap('right'), MOVE, MOVE);
  send({ type: 'script' });
  const { text } = await next('script');
  await after({ type: 'chip', chip: 'arcade' });
  const { chip, picture, game, cycle, paused } = played;
  expect(await after({ type: 'open', text, at: cycle })).toMatchObject({ chip, picture, game, cycle, paused });
  expect(await refusal({ type: 'open', text: '1s jump', file: 'a.stim' })).toContain('a.stim:1: unknown action');
  expect(await after({ type: 'seek', cycle: 5 })).toMatchObject({ chip, cycle: 5, history: { start: 0, end: cycle } });
});

test('a new chip is given the game so far, up to the same cycle, only if that is asked for', async () => {
  const script = parseScript('1s tap down\n2s tap right\n3s end');
  const { session, after } = await stoppedSession(script, { at: 1.7 * SECOND });
  const silicon = new Board({ chip: 'silicon' });
  silicon.schedule(script.events);
  silicon.run('1.7s');
  await after({ type: 'replay', on: true });
  session.load(getChip('silicon'));
  const replayed = await after();
  expect(replayed).toMatchObject({ chip: 'silicon', cycle: 1.7 * SECOND, paused: true, game: silicon.game });
  expect((await after({ type: 'seek', cycle: 3 * SECOND })).game.heading).toBe('EAST');
  await after({ type: 'replay', on: false });
  session.load(getChip('datasheet'));
  expect(await after()).toMatchObject({ chip: 'datasheet', paused: false, replaying: false, boardNumber: 3 });
});

test('signals are listed, and read by any name that leaves no doubt', async () => {
  const { send, next } = await stoppedOn('100000 end');
  send({ type: 'signals' }, { type: 'peek', signals: ['game_core.state', 'state', 'nothing', 'entry[0]'] });
  const { signals } = await next('signals');
  expect(signals).toContainEqual({ path: 'snake_top.game_core.ahead', width: 8 });
  expect(signals.filter(({ path }) => path.includes('entry['))).toEqual([]);
  expect((await next('values')).values).toEqual([
    { name: 'game_core.state', path: 'snake_top.game_core.state', width: 4, value: 2, label: 'IDLE' },
    { name: 'entry[0]', path: 'snake_top.body_fifo.entry[0]', width: 8, value: 0x18 },
  ]);
});

test('a seek that would take days is shown as it goes, and a pause ends it', async () => {
  const { session, send, next } = await stoppedOn('0 end');
  session.open({ chip: counterChip(), events: [], end: 0 }, { at: 1e14 });
  expect(await next('view', ({ note }) => note.startsWith('going to cycle'))).toMatchObject({ paused: false });
  send(...Array(20).fill({ type: 'step', unit: 'picture' }), { type: 'pause' });
  expect(await next('view', ({ paused }) => paused)).toMatchObject({ note: '', chip: 'tt_um_mine' });
});
