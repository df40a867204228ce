// `play --connect`, on a real server and on one that misbehaves.

import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { scratch } from '../support/cli.ts';
import { connect, fromTheStart, litCells, play, serve, viewOf } from '../support/viewer.ts';

/** A server that greets with `messages`, and then says only what it is told to. */
async function impostor(messages) {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => server.close());
  const send = (message) => {
    for (const socket of server.clients) socket.send(typeof message === 'string' ? message : JSON.stringify(message));
  };
  server.on('connection', () => messages.forEach(send));
  await once(server, 'listening');
  return { url: `127.0.0.1:${server.address().port}`, send };
}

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
  await terminal.until(/NO CONNECTION.*nothing listens there/s);
  await serve(['--port', new URL(server.url).port, '--chip', 'arcade']);
  await terminal.until(/arcade.*body_ring.*the server has been restarted/s);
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
  expect(await refusalOf((await impostor(['hello'])).url)).toContain('some other kind of server');
});

const VIEW = viewOf('datasheet');

test.for([
  ['not JSON', '{"type":"view",'],
  ['"picture" is wrong', { ...VIEW, picture: [] }],
  ['"chip" is wrong', { ...VIEW, chip: '' }],
])('a later message of which it must say %j ends it in one line', async ([cause, message]) => {
  const { url, send } = await impostor([VIEW]);
  const terminal = play(['--connect', url], { cols: 300 });
  await terminal.until('steer');
  send(message);
  expect(await terminal.exit).toMatchObject({ exitCode: 2 });
  expect(terminal.xterm.buffer.active.type).toBe('normal');
  expect(terminal.lines.filter((line) => line.trim())).toEqual([expect.stringContaining(cause)]);
});

test("a server's control codes never reach the terminal", async () => {
  const codes = '\x1b]0;x\x07\x9b';
  const machines = [{ path: `path${codes}`, states: [`state${codes}`], codes: [0], value: 0 }];
  const { url, send } = await impostor([
    { ...VIEW, note: `note${codes}`, inspection: { ...VIEW.inspection, machines } },
  ]);
  const terminal = play(['--connect', url]);
  await terminal.until('note\\u{1b}');
  terminal.type('i');
  await terminal.until(/path\\u\{1b\}.*state\\u\{1b\}/s);
  send({ type: 'error', message: `error${codes}` });
  await terminal.until('error\\u{1b}');
  send({ type: codes });
  await terminal.exit;
  for (const code of ['\x1b]', '\x07', '\x9b']) expect(terminal.output).not.toContain(code);
});
