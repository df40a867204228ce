// The page over `serve`'s shared board, and every way in which its connection can fail.

import { once } from 'node:events';
import { createServer, connect as dial } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { scratch } from '../support/cli.ts';
import {
  atStartOfEdit,
  chooseChip,
  cycle,
  eventually,
  FIRST_PICTURE,
  MOVED_APPLE,
  moveApple,
  PHONE,
  shows,
  showsCells,
  upload,
  visit,
  withBrowser,
} from '../support/page.ts';
import { connect, litCells, serve } from '../support/viewer.ts';

withBrowser();

/** Any address but the usual names of loopback makes the server ask for a token. */
const WITH_TOKEN = ['--host', '127.1'];

async function join(url) {
  const page = await visit(url);
  await page.click('#begin');
  await shows(page, '#connection', /^live/);
  return page;
}

/** A board so slow that only the buttons move the snake. */
async function slowBoard(args) {
  const server = await serve(args);
  const bot = await connect(server.url);
  bot.send({ type: 'speed', speed: 0.004 }, { type: 'chip', chip: 'datasheet' });
  await bot.next('view', ({ speed, picture }) => speed === 0.004 && litCells(picture) === FIRST_PICTURE);
  return { ...server, bot };
}

/** Passes connections on to the server, until it is cut. */
async function proxyTo(url) {
  const sockets = new Set();
  const proxy = { isCut: false, url: '', cut };
  const server = createServer((near) => {
    if (proxy.isCut) return near.destroy();
    const far = dial(new URL(url).port, '127.0.0.1');
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  function cut() {
    proxy.isCut = true;
    for (const socket of sockets) socket.destroy();
  }
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    cut();
    server.close();
  });
  proxy.url = `http://127.0.0.1:${server.address().port}/`;
  return proxy;
}

test('the shared board does not run until the newcomer is ready, and has the inspector but no editor', async () => {
  const server = await serve(WITH_TOKEN);
  const page = await visit(server.url);
  await page.waitForSelector('#begin');
  const bot = await connect(server.url);
  expect(await bot.next('view')).toMatchObject({ clients: 1, cycle: 0 });
  await page.click('#tab-look');
  await shows(page, '#connection', 'live, 2 clients');
  expect(await page.locator('#tabs button:visible').allTextContents()).toEqual(['Play', 'Look inside']);
  await upload(page, '#open-script', { 'down.stim': '10ms tap down\n100ms end' });
  await eventually(() => cycle(page)).toBe(1_000_000);
  await showsCells(page, '3,7 2,8 2,9');
  await eventually(() => page.locator('#wave-names b').allTextContents()).toContain('IDLE');
  await chooseChip(page, 'arcade');
  await bot.next('view', ({ chip }) => chip === 'arcade');
});

const READS_BIT_7 = `module tt_um_a_top_module_with_a_rather_long_name (
  input clk, rst_n, ena, input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, uio_oe);
  reg [3:0] presses;
  reg was;
  always @(posedge clk) {was, presses} <= {ui_in[7], presses + {3'd0, was & ~ui_in[7]}};
  assign {uo_out, uio_out, uio_oe} = {ui_in[1], 3'd0, presses, 16'd0};
  wire _unused = &{ena, ui_in, uio_in, 1'b0};
endmodule`;

test("on a phone, a user's design shows its pins, and has a button for each spare input that it reads", async () => {
  const { url } = await serve(['--rtl', 'top.v'], scratch({ 'top.v': READS_BIT_7 }));
  const page = await visit(url, PHONE);
  const showsPins = (...values) => eventually(() => page.locator('#pins b').allTextContents()).toEqual(values);
  await page.tap('#begin');
  await showsPins('ff', '80', '00');
  expect(await page.locator('.switches [data-button]:visible').allTextContents()).toEqual(['ui_in[7]', 'Reset']);
  await page.tap('[data-button=key7]');
  await showsPins('ff', '81', '00');
  await page.hover('[data-button=key7]');
  await page.mouse.down();
  await showsPins('7f', '82', '00');
  await page.mouse.up();
  await page.getByLabel('Hold ui_in[1] low').tap();
  await showsPins('fd', '02', '00');
  await page.getByLabel('Hold ui_in[1] low').tap();
  await showsPins('ff', '82', '00');

  const [chip, help] = await Promise.all(['#choose-chip', '#open-help'].map((id) => page.locator(id).boundingBox()));
  expect(help.x).toBeGreaterThan(chip.x);
  expect(await page.inputValue('#unit')).toBe('cycle');
});

test('the playground is served too, with no token, and with Yosys from the dependency', async () => {
  const { url, greeting } = await serve(WITH_TOKEN);
  const address = new URL('/playground/', url).href;
  expect(greeting).toContain(address);
  const status = async (path) => (await fetch(new URL(path, url))).status;
  expect(await Promise.all(['/playground', '/playground/..%2findex.html', '/'].map(status))).toEqual([200, 404, 401]);
  const page = await visit(address);
  await moveApple(page);
  await atStartOfEdit(page);
  await showsCells(page, MOVED_APPLE);
});

test('through a cut it says so, and its menus show the board and not what was picked meanwhile', async () => {
  const { url, bot } = await slowBoard();
  const proxy = await proxyTo(url);
  const page = await join(proxy.url);
  expect(await page.inputValue('#speed')).toBe('0.004');
  await page.keyboard.press('ArrowDown');
  await showsCells(page, '3,7 2,8 2,9');
  proxy.cut();
  await shows(page, '#trouble-title', 'The connection is lost.');
  await page.selectOption('#speed', '2');
  await chooseChip(page, 'arcade');
  expect([await page.inputValue('#speed'), await page.textContent('#chip-title')]).toEqual(['0.004', 'As designed']);
  proxy.isCut = false;
  await page.waitForSelector('#trouble', { state: 'hidden' });
  await page.keyboard.press('ArrowLeft');
  await showsCells(page, '3,7 1,9 2,9');
  expect(await page.textContent('#notice')).not.toContain('restarted');

  await page.selectOption('#speed', '0.001');
  await bot.next('view', ({ speed }) => speed === 0.001);
  await page.selectOption('#speed', '0.004');
  await bot.next('view', ({ speed }) => speed === 0.004);
});

test('a restarted server is announced', async () => {
  const server = await serve();
  const page = await join(server.url);
  await server.stop();
  await shows(page, '#trouble-cure', 'snake-asic serve');
  await serve(['--port', new URL(server.url).port, '--chip', 'silicon']);
  await shows(page, '#notice', 'The server was restarted, so this is a new game.');
  await shows(page, '#chip-title', 'As made');
});

test('after a restart with a new token it gives the reason and the cure', async () => {
  const server = await serve(WITH_TOKEN);
  const page = await join(server.url);
  await server.stop();
  await serve([...WITH_TOKEN, '--port', new URL(server.url).port]);
  await shows(page, '#trouble-cure', /token is missing or wrong; use the whole address/);
});

test('a server that stops answering is not called live', async () => {
  const { url, child } = await serve();
  const page = await join(url);
  child.kill('SIGSTOP');
  try {
    await shows(page, '#trouble-title', 'The server does not answer.');
    expect(await page.textContent('#connection')).toBe('not connected');
  } finally {
    child.kill('SIGCONT');
  }
  await shows(page, '#connection', /^live/);
  expect(await page.isVisible('#trouble')).toBe(false);
});

test('the 129th client is told why it must wait, and gets in when there is room', async () => {
  const { url, bot } = await slowBoard();
  bot.send({ type: 'pause' });
  for (let n = 1; n < 128; n++) await connect(url);
  const page = await visit(url);
  await page.click('#begin');
  await shows(page, '#trouble-cure', 'limit of 128 clients; try again later');
  bot.socket.close();
  await shows(page, '#connection', 'live, 128 clients');
});
