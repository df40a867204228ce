import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Board, CHIP_NAMES } from '../../../model/index.ts';
import { cli, execute, ROOT, scratch } from '../support/cli.ts';
import { blocksOf } from '../support/docs.ts';
import { connect, fromTheStart, litCells, serve } from '../support/viewer.ts';

test('a client is sent pictures without asking, and clients share one board', async () => {
  const { url } = await serve();
  const watcher = await connect(url);
  expect(await watcher.next('view', ({ picture }) => picture[7][3] === '#')).toMatchObject({ chip: 'datasheet' });
  const player = await connect(url);
  await fromTheStart(player);
  const move = { type: 'step', unit: 'move' };
  player.send({ type: 'tap', button: 'up' }, { type: 'tap', button: 'right' }, move, move);
  const view = await watcher.next('view', ({ score, paused, state }) => score === 1 && paused && state === 'LATCH');
  expect(view).toMatchObject({ clients: 2, game: { head: { x: 3, y: 7 }, heading: 'EAST' } });
  expect(view).not.toHaveProperty('inspection');
});

test('the picture is that of the panel as it is wired, on each new board too', async () => {
  const { url } = await serve(['--rotate', '180', '--order', '4,3,2,1']);
  const { picture, game } = await fromTheStart(await connect(url));
  expect([litCells(picture), game.head]).toEqual(['13,7 14,7 12,8', { x: 2, y: 8 }]);
});

test.for([
  [['--columns', '4'], 'a square of 2×2 modules'],
  [['--order', '1,2,3'], 'list each of 1 to 4 once'],
])('serve %j is refused before it listens', async ([args, cause]) => {
  const { status, stdout, stderr } = await cli(['serve', '--port', '0', ...args]);
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(cause)]);
});

test('the manual describes every field of a view, and its example commands are accepted', async () => {
  const client = await connect((await serve(['--chip', 'arcade'])).url);
  const [commands, example] = blocksOf('docs/protocol.md').filter(({ language }) => language === 'json');
  client.send(...commands.body.trim().split('\n'));
  await client.next('trace');
  expect(client.messages.filter(({ type }) => type === 'error')).toEqual([]);
  const answers = ['pong', 'script', 'signals', 'trace', 'values', 'view', 'waves'];
  await expect.poll(() => client.messages.map(({ type }) => type)).toEqual(expect.arrayContaining(answers));
  const { sessionId: _id, picture: _picture, states: _states, ...exact } = JSON.parse(example.body);
  const view = await fromTheStart(await connect((await serve()).url));
  expect(Object.keys(view).sort()).toEqual(Object.keys(JSON.parse(example.body)).sort());
  expect(view).toMatchObject({ ...exact, speed: 1e-7, boardNumber: 2 });
});

function runBot(url) {
  const cwd = scratch({ 'bot.mjs': blocksOf('docs/protocol.md').find(({ language }) => language === 'js').body });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(join(ROOT, 'node_modules/ws'), join(cwd, 'node_modules/ws'));
  return execute(process.execPath, ['bot.mjs', url], { cwd, timeout: 200_000 });
}

test.for(CHIP_NAMES)("the manual's bot eats five apples on the %s chip", async (chip) => {
  const { url } = await serve(['--chip', chip]);
  expect(await runBot(url)).toMatchObject({ status: 0, stdout: 'ate 5 apples\n' });
});

test("run again, the manual's bot plays a second game, and with a wrong address it gives the cure", async () => {
  const server = await serve(['--host', '127.1']);
  await runBot(server.url);
  const watcher = await connect(server.url);
  await watcher.next('view', ({ score }) => score === 5);
  await runBot(server.url);
  await watcher.next('view', ({ score }) => score === 0);
  await watcher.next('view', ({ score }) => score === 5);
  const stderr = 'the token is missing or wrong; use the whole address that the server printed\n';
  expect(await runBot(`${server.url}0`)).toMatchObject({ status: 1, stderr });
  await server.stop();
  expect((await runBot(server.url)).stderr).toMatch(/^.*is "snake-asic serve" running\?\n$/);
});

test('a script may be larger than other messages', async () => {
  const client = await connect((await serve()).url);
  client.send({ type: 'open', text: `# chip: arcade\n${'+1ms tap up\n'.repeat(5000)}`, at: 7 });
  expect(await client.next('view', ({ paused }) => paused)).toMatchObject({ chip: 'arcade', cycle: 7 });
  client.send({ type: 'tap', button: 'x'.repeat(1025) });
  expect(await client.closed).toBe(1009);
});

test('a bad message gets an error that names the fault, and nothing else happens', async () => {
  const { url } = await serve();
  const [bystander, client] = [await connect(url), await connect(url)];
  await fromTheStart(client);
  for (const [message, cause] of [
    ['up', 'not JSON'],
    ['null', 'expected object'],
    [{ type: 'save', path: 'x' }, '"type" is wrong'],
    [{ type: 'trace', path: 'x' }, 'Unrecognized key: "path"'],
    [{ type: 'tap' }, '"button" is wrong'],
    [{ type: 'tap', button: 'constructor' }, 'unknown button'],
    [{ type: 'tap', button: 'start' }, 'use the arcade chip'],
    [{ type: 'speed', speed: -1 }, '"speed" is wrong'],
    [{ type: 'step', unit: 'year' }, '"unit" is wrong'],
    [{ type: 'chip', chip: 'z80' }, 'unknown chip "z80"'],
    [{ type: 'until', signal: '\x1b[2J' }, 'no signal "\\u{1b}[2J"'],
    [{ type: 'until', signal: 'HEX0', value: 16 }, 'from 0 to 15'],
  ]) {
    client.send(message);
    expect((await client.next('error')).message).toContain(cause);
  }
  client.send({ type: 'step', unit: 'cycle' });
  await bystander.next('view', ({ cycle }) => cycle === 37_193);
  expect(bystander.messages.filter(({ type }) => type !== 'view')).toEqual([]);
});

test('a goal that never comes, flat out, leaves the server answering', async () => {
  const client = await connect((await serve()).url);
  client.send({ type: 'speed', speed: 'max' }, { type: 'until', signal: 'uio_oe' });
  await client.next('view', ({ cycle, note }) => cycle > 1e8 && note === 'until uio_oe changes');
  client.send({ type: 'pause' });
  expect(await client.next('view', ({ paused }) => paused)).toMatchObject({ note: '', hertz: 0 });
});

test("a listener gets the speaker pin's edges, exactly", async () => {
  const client = await connect((await serve()).url);
  client.send({ type: 'listen', on: true }, { type: 'chip', chip: 'arcade' }, { type: 'autopilot', on: true });
  const { level, edges } = await client.next('sound');

  const board = new Board({ chip: 'arcade' });
  const levels = new Map();
  let last = 0;
  board.on('pins', (cycle, uo_out) => {
    if ((uo_out & 8) !== last) levels.set(cycle, (uo_out >> 3) & 1);
    last = uo_out & 8;
  });
  while (board.cycle <= edges.at(-1)) {
    const { tap, wait } = board.advise();
    if (tap) board.tap(tap);
    board.run(wait);
  }
  const expected = [...levels].filter(([cycle]) => cycle >= edges[0] && cycle <= edges.at(-1));
  expect(edges.map((cycle, n) => [cycle, level ^ (n % 2)])).toEqual(expected);
});
