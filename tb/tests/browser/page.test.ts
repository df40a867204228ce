// The page in real Chromium.

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { connect, litCells, serve } from '../support/viewer.ts';

const FIRST_PICTURE = '3,7 1,8 2,8';
const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

let browser = null;

beforeAll(async () => {
  const executablePath = process.env.PATH.split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error('chromium is not on the PATH; install it, as with "apt-get install chromium"');
  browser = await chromium.launch({ executablePath });
});

afterAll(() => browser?.close());

const eventually = (read) => expect.poll(read, { timeout: 60_000 });

/** The test fails if the page reports an error or asks for anything but itself. */
async function open(url, options = {}, prepare = () => {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.text().includes('Content Security') && faults.push(message.text()));
  page.on('request', (request) => request.url() !== url && faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.addInitScript(prepare);
  await page.goto(url);
  await eventually(() => page.textContent('#connection')).toContain('live');
  return page;
}

/** A board so slow that only the buttons move the snake. */
async function slowBoard(args) {
  const server = await serve(args);
  const client = await connect(server.url);
  client.send({ type: 'speed', speed: 0.004 }, { type: 'chip', chip: 'datasheet' });
  await client.next('view', ({ speed, picture }) => speed === 0.004 && litCells(picture) === FIRST_PICTURE);
  return server;
}

async function cells(page) {
  const leds = await page.$$eval('#panel .led', (all) => all.map((led) => (led.matches('.lit') ? '#' : '.')).join(''));
  return litCells(leds.match(/.{16}/g));
}

test('with the keyboard, a player eats, dies and starts again', async () => {
  const page = await open((await slowBoard()).url);
  expect(await cells(page)).toBe(FIRST_PICTURE);
  for (const key of ['ArrowUp', 'd']) await page.keyboard.press(key);
  await eventually(() => page.textContent('#score')).toBe('01');
  expect(await page.locator('#bcd .lit:last-child').count()).toBe(1);
  await page.keyboard.press('ArrowLeft');
  await eventually(() => page.innerText('#banner')).toBe('GAME OVER press R to play again');
  await eventually(() => page.textContent('[aria-current=true]')).toBe('OVER');
  await page.keyboard.press('r');
  await eventually(() => cells(page)).toBe(FIRST_PICTURE);
  expect(await page.isVisible('#banner')).toBe(false);
});

test('on a phone, behind a token, every touch button can be reached and nothing overflows', async () => {
  const page = await open((await slowBoard(['--host', '127.1'])).url, PHONE);
  for (const [button, picture] of [
    ['down', '3,7 2,8 2,9'],
    ['left', '3,7 1,9 2,9'],
    ['up', '3,7 1,8 1,9'],
    ['right', FIRST_PICTURE],
    ['up', '2,7 3,7 2,8'],
    ['reset', FIRST_PICTURE],
  ]) {
    await page.tap(`[data-button=${button}]`);
    await eventually(() => cells(page)).toBe(picture);
  }
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
});

test('on a phone the score, the panel and the buttons are all on the first screen', async () => {
  const page = await open((await serve(['--chip', 'arcade'])).url, PHONE);
  for (const part of ['#score', '#panel', '.buttons']) {
    const { y, height } = await page.locator(part).boundingBox();
    expect(y + height, part).toBeLessThan(PHONE.viewport.height);
  }
});

test('a swipe over the panel steers', async () => {
  const page = await open((await slowBoard()).url);
  await page.hover('#panel');
  await page.mouse.down();
  await page.hover('#panel .led:nth-child(248)');
  await page.mouse.up();
  await eventually(() => cells(page)).toBe('3,7 2,8 2,9');
});

test('it pauses, steps both ways, lights the state and x-rays', async () => {
  const page = await open((await slowBoard()).url);
  const state = () => page.textContent('[aria-current=true]');
  await eventually(state).toBe('IDLE');
  await page.click('#pause');
  await eventually(() => page.textContent('#clock')).toBe('stopped');
  await page.selectOption('#unit', 'state');
  await page.click('#step');
  await eventually(state).toBe('CHECK');
  await page.keyboard.press('.');
  await eventually(state).toBe('PUSH');
  await page.click('#back');
  await eventually(() => page.textContent('#cycle')).toBe('5,000,002');
  await page.click('#xray');
  expect(await page.$$eval('#panel .lit', (all) => all.map((led) => led.classList[2]))).toEqual([
    'food',
    'body',
    'head',
  ]);
  await page.keyboard.press('Space');
  await eventually(() => page.textContent('#pause')).toBe('Pause');
  expect(await page.getAttribute('#xray', 'aria-pressed')).toBe('true');
});

test('it reconnects when the server comes back', async () => {
  const server = await serve();
  const page = await open(server.url);
  await server.stop();
  await eventually(() => page.textContent('#connection')).toBe('reconnecting');
  await serve(['--port', new URL(server.url).port, '--chip', 'silicon']);
  await eventually(() => page.inputValue('#chip')).toBe('silicon');
});

/** Listens at the loudspeaker: `loudness()` is the peak of what is going there now. */
function eavesdrop() {
  const { connect } = AudioNode.prototype;
  const samples = new Float32Array(2048);
  let analyser = null;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) analyser = connect.call(this, new AnalyserNode(this.context));
    return connect.call(this, target);
  };
  window.loudness = () => {
    analyser?.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
}

test('the arcade chip brings its buttons and its sound, which can be muted', async () => {
  const page = await open((await serve()).url, {}, eavesdrop);
  const loudness = () => page.evaluate(() => window.loudness());
  expect(await page.locator('[data-button=start]:visible, #mute:visible').count()).toBe(0);
  await page.selectOption('#chip', 'arcade');
  await eventually(() => page.innerText('#banner')).toContain('press Enter to start');
  await page.click('[data-button=start]');
  await page.click('#autopilot');
  await eventually(loudness).toBeGreaterThan(0.03);

  await page.click('#mute');
  await page.waitForTimeout(1000);
  for (let n = 0; n < 20; n++) {
    await eventually(loudness).toBeLessThan(0.001);
    await page.waitForTimeout(50);
    expect(await loudness()).toBeLessThan(0.001);
  }
  await page.click('#mute');
  await eventually(loudness).toBeGreaterThan(0.03);
});
