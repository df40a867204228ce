import { once } from 'node:events';
import { get } from 'node:http';
import { expect, test } from 'vitest';
import { JobQueue } from '../../../model/session/job-queue.ts';
import { cli } from '../support/cli.ts';
import { connect, serve } from '../support/viewer.ts';

/** The HTTP status for the page, and for the WebSocket. */
async function statuses(url, headers = {}) {
  const [response] = await once(get(url, { headers, agent: false }), 'response');
  response.resume();
  const socket = await connect(url, { headers }).then(
    () => 101,
    (error) => Number(/\d+/.exec(error.message)),
  );
  return [response.statusCode, socket];
}

test('by default it listens on loopback, for its own names and its own page', async () => {
  const { url } = await serve();
  const { hostname, port, origin, search } = new URL(url);
  expect([hostname, search]).toEqual(['127.0.0.1', '']);
  expect(await statuses(url, { origin })).toEqual([200, 101]);
  expect(await statuses(url, { host: `localhost:${port}`, origin: `http://localhost:${port}` })).toEqual([200, 101]);
  for (const headers of [
    { origin: 'https://other.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
    { host: `other.example:${port}`, origin: `http://other.example:${port}` },
    { host: 'localhost.other.example' },
  ]) {
    expect(await statuses(url, headers), JSON.stringify(headers)).toEqual([403, 403]);
  }
  expect(await statuses(`${url}package.json`)).toEqual([404, 404]);
});

test('any other --host needs the token that it makes', async () => {
  // Another spelling of loopback, so that nothing listens or is sent beyond it.
  const [{ url }, other] = await Promise.all([0, 1].map(() => serve(['--host', '127.1'])));
  const { origin, search } = new URL(url);
  expect(search).toMatch(/^\?token=[0-9a-f]{32}$/);
  expect(await statuses(url)).toEqual([200, 101]);
  for (const query of ['', '?token=', search.slice(0, -1), new URL(other.url).search]) {
    expect(await statuses(`${origin}/${query}`)).toEqual([401, 401]);
  }
  expect(await statuses(url, { origin: 'https://other.example' })).toEqual([403, 403]);
  expect(await statuses(url, { host: 'other.example' })).toEqual([403, 403]);
});

test('a port in use, a bad port and an empty host get a clear message', async () => {
  const { port } = new URL((await serve()).url);
  for (const [args, cause] of [
    [['--port', port], `port ${port} is in use; stop the program that has it, or choose another with --port`],
    [['--port', '70000'], '--port: "70000" is not a port; use a number from 0 to 65535'],
    [['--host', ''], '--host: the address is empty; use 0.0.0.0 to listen on every address'],
  ]) {
    expect(await cli(['serve', ...args])).toMatchObject({ status: 2, stderr: `snake-asic: ${cause}\n` });
  }
});

test('a client that sends too much is cut off, and the others play on', async () => {
  const { url } = await serve();
  const [bystander, large, flooder] = [await connect(url), await connect(url), await connect(url)];
  await bystander.next('view', ({ clients }) => clients === 3);
  large.send('x'.repeat(1025));
  flooder.send(...Array(1000).fill({ type: 'listen', on: false }));
  expect((await flooder.next('error')).message).toBe('too many messages; send at most 100 a second');
  expect([await large.closed, await flooder.closed]).toEqual([1009, 1008]);
  expect(await bystander.next('view', ({ clients }) => clients === 1)).toMatchObject({ paused: false });
});

test('a row of long jobs keeps no one else waiting, and goes with its client', () => {
  const jobs = new JobQueue();
  const [greedy, modest, done] = [{}, {}, []];
  function* work(name) {
    yield;
    done.push(name);
  }
  for (let n = 0; n < 100; n++) jobs.add(greedy, { work: work(`step ${n}`), kind: 'long' });
  jobs.add(greedy, { work: work('tap'), kind: 'short' });
  jobs.advance();
  jobs.add(modest, { work: work('pause'), kind: 'short' });
  while (!done.includes('pause')) jobs.advance();
  jobs.conclude(greedy, () => done.push('release'));
  while (!jobs.isEmpty) jobs.advance();
  expect(done).toEqual(['step 0', 'step 1', 'pause', 'tap', 'release']);
});

test('the 129th client is turned away until one leaves', async () => {
  const { url } = await serve();
  const clients = await Promise.all(Array.from({ length: 128 }, () => connect(url)));
  await clients[0].next('view', ({ clients }) => clients === 128);
  await expect(connect(url)).rejects.toThrow('503');
  clients[1].socket.close();
  await clients[0].next('view', ({ clients }) => clients === 127);
  await (await connect(url)).next('view');
});

test('a client that stops reading gets the newest picture, and no backlog', async () => {
  const { url } = await serve();
  const [driver, slow] = [await connect(url), await connect(url)];
  driver.send({ type: 'pause' });
  let { cycle } = await driver.next('view', ({ paused }) => paused);
  await slow.next('view', ({ paused }) => paused);
  slow.socket.pause();
  const before = slow.messages.length;
  for (let n = 0; n < 60; n++) {
    driver.send({ type: 'step', unit: 'cycle' });
    ({ cycle } = await driver.next('view', (view) => view.cycle > cycle));
  }
  slow.socket.resume();
  await slow.next('view', (view) => view.cycle === cycle);
  expect(slow.messages.length - before).toBeLessThanOrEqual(17);
});

test.for([
  ['hangs up', (socket) => socket.terminate()],
  ['falls silent', (socket) => socket.pause()],
])('the buttons of a client that %s are released', async ([, vanish]) => {
  const { url } = await serve();
  const [watcher, holder] = [await connect(url), await connect(url)];
  const keyUp = ({ inspection }) =>
    inspection?.modules.flatMap(({ registers }) => registers).find(({ name }) => name === 'key[2].clean').value;
  watcher.send({ type: 'inspect', on: true });
  holder.send({ type: 'press', button: 'up' });
  const { cycle } = await watcher.next('view', (view) => keyUp(view) === 0);
  watcher.send({ type: 'release', button: 'up' });
  expect(keyUp(await watcher.next('view', (view) => view.cycle > cycle + 2_000_000))).toBe(0);
  vanish(holder.socket);
  expect(await watcher.next('view', (view) => keyUp(view) === 1)).toMatchObject({ clients: 1 });
});
