// A session on designs of which nothing is known but their ports.

import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { BoardHistory, blankScript } from '../../../model/session/board-history.ts';
import { Checkpoints, checkpointsAllowed } from '../../../model/session/checkpoints.ts';
import { RunControl } from '../../../model/session/run-control.ts';
import { counterChip, crowdedChip, noRegisters, stoppedSession } from '../support/session.ts';

const INSPECT = { type: 'inspect', on: true };
const step = (unit) => ({ type: 'step', unit });

test('a design with no register runs, and says why it has no game and no states', async () => {
  const { after, refusal } = await stoppedSession(blankScript(noRegisters()));
  const view = await after(INSPECT, { type: 'press', button: 'key6' }, step('cycle'));
  expect(view).toMatchObject({ cycle: 1, pins: { uo_out: 0x40 }, state: '', chips: { 0: 'tt_um_mine', length: 4 } });
  expect([view.game, view.inspection.modules, view.inspection.machines]).toEqual([undefined, [], []]);
  const why = 'needs to read the game, but tt_um_mine does not keep the registers of one of our chips';
  expect(await refusal({ type: 'autopilot', on: true })).toBe(`the autopilot ${why}`);
  expect(await refusal({ type: 'back', unit: 'move' })).toBe(`stepping by move ${why}`);
  expect(await refusal(step('state'))).toContain('no register with named states');
  await after({ type: 'chip', chip: 'arcade' });
  expect(await after({ type: 'chip', chip: 'tt_um_mine' })).toMatchObject({ chip: 'tt_um_mine', boardNumber: 3 });
});

test.for(['word', 'picture'])('steps by %s need only the pins', (unit) => {
  const [known, unknown] = [getChip('arcade'), { ...getChip('arcade'), insides: undefined }].map((chip) => {
    const control = new RunControl(new BoardHistory(blankScript(chip)));
    const { board, monitor } = control.history;
    return [...Array(30).fill('step'), ...Array(10).fill('stepBack')].map((way) => {
      Array.from(control[way](unit));
      return [board.cycle, board.frames, monitor.words.at(-1)];
    });
  });
  expect(unknown).toEqual(known);
  expect(new Set(unknown.map(([cycle]) => cycle)).size).toBe(30);
  if (unit === 'picture') expect(unknown.slice(0, 30).map(([, frames]) => frames - 1)).toEqual([...Array(30).keys()]);
});

test("hundreds of registers stand under the user's own names, and the user's machine is stepped by", async () => {
  const { after } = await stoppedSession(blankScript(crowdedChip()));
  const { inspection, stateName, state } = await after(INSPECT, step('state'), step('state'));
  expect([stateName, state]).toEqual(['phase', 'PHASE_2']);
  expect(inspection.modules.map(({ name }) => name).slice(0, 2)).toEqual(['top', 'a_rather_long_bank_name_0.cell']);
  expect(inspection.modules.flatMap(({ registers }) => registers)).toHaveLength(601);
});

test('a large memory is shown through a window', async () => {
  const { after, refusal } = await stoppedSession(blankScript(counterChip(4096)), { at: 4096 });
  const windowAt = async (start) =>
    (await after(INSPECT, { type: 'memory', path: 'log', start })).inspection.memories[0];
  expect(await windowAt(1000)).toMatchObject({ depth: 4096, start: 1000, words: { 0: 1000, 255: 1255, length: 256 } });
  expect(await windowAt(1e9)).toMatchObject({ start: 3840, words: { 255: 4095 } });
  expect(await refusal({ type: 'memory', path: 'lag', start: 0 })).toContain('did you mean "log"');
});

test('the trace of pins that never rest is bounded, and ends at the present', async () => {
  const { send, next } = await stoppedSession(blankScript(counterChip()), { at: 2_000_000 });
  send({ type: 'trace' });
  const { vcd } = await next('trace');
  expect(vcd.length).toBeGreaterThan(1_000_000);
  expect(vcd.length).toBeLessThan(7_000_000);
  expect(vcd.trimEnd().endsWith('#20000001')).toBe(true);
});

test.for([8, 1000])('%i checkpoints cover any history, and stand closest near the present', (capacity) => {
  const checkpoints = new Checkpoints({ cycle: 0 }, capacity);
  const now = 50_000;
  for (let cycle = 1; cycle <= now; cycle++) checkpoints.add({ cycle });
  expect([checkpoints.first.cycle, checkpoints.length <= capacity]).toEqual([0, true]);
  for (const distance of [0, 10, 1000, 30_000]) {
    const replay = now - distance - checkpoints.latest(({ cycle }) => cycle <= now - distance).cycle;
    expect(replay).toBeLessThanOrEqual(distance * (capacity === 8 ? 100 : 0.05));
  }
});

test('a design with a megabyte of memory is allowed 64 checkpoints', () => {
  expect(checkpointsAllowed({ registers: [], memories: [{ width: 32, words: { length: 2 ** 18 } }] })).toBe(64);
});
