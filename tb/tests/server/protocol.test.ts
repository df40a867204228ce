import { once } from 'node:events';
import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { Board } from '../../../model/index.ts';
import { execute, ROOT, scratch } from '../support/cli.ts';
import { blocksOf } from '../support/docs.ts';
import { connect, litCells, play, serve } from '../support/viewer.ts';

/** Stops the board, and puts it just after its first picture. */
async function fromTheStart(client) {
  client.send({ type: 'speed', speed: 1e-7 }, { type: 'chip', chip: 'datasheet' }, { type: 'step', unit: 'picture' });
  return client.next('view', ({ cycle, paused }) => cycle === 37_192 && paused);
}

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

test('the manual describes every field of a view, and its example commands are accepted', async () => {
  const client = await connect((await serve(['--chip', 'arcade'])).url);
  const [commands, example] = blocksOf('docs/protocol.md').filter(({ language }) => language === 'json');
  client.send(...commands.body.trim().split('\n'));
  await client.next('trace');
  expect(client.messages.filter(({ type }) => type === 'error')).toEqual([]);
  expect(Object.keys(client.messages[0])).toEqual(Object.keys(JSON.parse(example.body)));
});

test("the manual's bot eats five apples", async () => {
  const cwd = scratch({ 'bot.mjs': blocksOf('docs/protocol.md').find(({ language }) => language === 'js').body });
  mkdirSync(join(cwd, 'node_modules'));
  symlinkSync(join(ROOT, 'node_modules/ws'), join(cwd, 'node_modules/ws'));
  const { url } = await serve();
  const { status, stdout } = await execute(process.execPath, ['bot.mjs', url], { cwd, timeout: 200_000 });
  expect({ status, stdout }).toEqual({ status: 0, stdout: 'ate 5 apples\n' });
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
    [{ type: 'chip', chip: 'z80' }, '"chip" is wrong'],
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

test('play --connect is the same viewer, saves on its own side, and reconnects', async () => {
  const [serverFolder, cwd] = [scratch(), scratch()];
  const server = await serve([], serverFolder);
  await fromTheStart(await connect(server.url));
  const terminal = play(['play', '--connect', server.url], { cwd });
  await terminal.until('2 clients');
  terminal.type('s.');
  await terminal.until(() => litCells(terminal.picture) === '3,7 2,8 2,9');
  terminal.type('iv');
  await terminal.until(/heading SOUTH.*saved snake-datasheet-\d+\.vcd/s);
  expect([readdirSync(serverFolder).length, readdirSync(cwd).length]).toEqual([0, 1]);

  await server.stop();
  await terminal.until('NO CONNECTION');
  await serve(['--port', new URL(server.url).port, '--chip', 'arcade']);
  await terminal.until(/arcade.*body_ring/s);
  terminal.type('q');
  expect(await terminal.exit).toMatchObject({ exitCode: 0 });
});

test('play --connect says why it cannot', async () => {
  const refusalOf = async (address) => {
    const terminal = play(['--connect', address]);
    expect(await terminal.exit).toMatchObject({ exitCode: 2 });
    return terminal.output;
  };
  const guarded = await serve(['--host', '127.1']);
  const { host } = new URL(guarded.url);
  expect(await refusalOf(host)).toContain('the token is missing or wrong');
  await guarded.stop();
  expect(await refusalOf(host)).toContain('nothing listens there; start "snake-asic serve"');

  const server = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  new WebSocketServer({ server }).on('connection', (socket) => socket.send('hello'));
  await once(server, 'listening');
  expect(await refusalOf(`127.0.0.1:${server.address().port}`)).toContain('some other kind of server');
});
