// Drives the page in real Chromium, as a user would.

import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { launchChromium, serveSite } from '../../drivers/browser.ts';
import { litCells } from './viewer.ts';

export const FIRST_PICTURE = '3,7 1,8 2,8';
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const PATIENCE = 90_000;

let browser = null;

/** Each test file calls this once. */
export function withBrowser() {
  beforeAll(async () => {
    browser = await launchChromium();
  });
  afterAll(() => browser?.close());
}

export const eventually = (read) => expect.poll(read, { timeout: PATIENCE });

/** A new user's browser. The test fails if the page reports an error, or asks for anything outside its own folder. */
export async function visit(url, { prepare = () => {}, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1366, height: 768 }, ...options });
  const folder = new URL('.', url).href;
  const faults = [];
  context.setDefaultTimeout(PATIENCE);
  context.on('weberror', (error) => faults.push(error.error().stack));
  context.on('console', (message) => message.text().includes('Content Security') && faults.push(message.text()));
  context.on('request', (request) => request.url().startsWith(folder) || faults.push(request.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await context.addInitScript(prepare);
  const page = await context.newPage();
  await page.goto(url);
  return page;
}

/** The static site. `page.site` is its server. */
export async function playground(fragment = '', options = {}) {
  const site = await serveSite();
  onTestFinished(site.stop);
  const page = await visit(site.url + fragment, options);
  await shows(page, '#cycle', /\d/);
  return Object.assign(page, { site });
}

/** Waits until an element's text holds `text`, or matches it. */
export function shows(page, selector, text) {
  return eventually(() => page.textContent(selector)).toMatch(text);
}

export async function cells(page, panel = '#panel') {
  const leds = await page.$$eval(`${panel} .led`, (all) => all.map((led) => (led.matches('.lit') ? '#' : '.')));
  return litCells(leds.join('').match(/.{16}/g));
}

export function showsCells(page, picture) {
  return eventually(() => cells(page)).toBe(picture);
}

export async function cycle(page) {
  return Number((await page.textContent('#cycle')).replaceAll(',', ''));
}

/** Starts the game so slowly that only presses move the snake. */
export async function playSlowly(page) {
  await page.click('#tab-look');
  await page.selectOption('#speed', '0.01');
  await page.click('#pause');
  await page.click('#tab-play');
  await shows(page, '#pause', 'Stop clock');
}

/** Presses a key that steps, and waits for the step. */
export async function step(page, key = '.') {
  const before = await cycle(page);
  await page.keyboard.press(key);
  await eventually(async () => (await cycle(page)) !== before && page.textContent('#clock')).toBe('stopped');
}

export async function chooseChip(page, chip) {
  await page.click('#choose-chip');
  await page.click(`#dialog-chips [data-chip=${chip}]`);
}

/** Clicks something that saves a file, and gives the file. */
export async function download(page, selector) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.click(selector)]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

/** Clicks something that asks for files, and gives it `files`, which has the content of each by name. */
export async function upload(page, selector, files) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), page.click(selector)]);
  const mimeType = 'application/octet-stream';
  await chooser.setFiles(Object.entries(files).map(([name, data]) => ({ name, mimeType, buffer: Buffer.from(data) })));
}

/** Finds `from` in a file with the editor's own search, and types `to` over it. */
export async function edit(page, file, from, to) {
  await page.click('#tab-change');
  await page.getByRole('tab', { name: file }).click();
  await page.focus('.cm-content');
  await page.keyboard.press('Control+Home');
  await page.keyboard.press('Control+f');
  await page.keyboard.press('Control+a');
  await page.keyboard.type(from);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Escape');
  await page.keyboard.insertText(to);
}

/** The first apple goes to 9,2, and the first picture becomes `MOVED_APPLE`. */
export const moveApple = (page) => edit(page, 'game_core.v', "8'h37", "8'h92");
export const MOVED_APPLE = '9,2 1,8 2,8';

/** Waits for an edit to run, and leaves its board stopped just after the first picture. */
export async function atStartOfEdit(page) {
  await shows(page, '#build-status', 'Your Verilog is running');
  await page.selectOption('#unit', 'picture');
  await page.locator('#history').fill('0');
  await shows(page, '.meters dl', /stopped\s*Cycle\s*0\s*$/);
  await page.click('#step');
  await eventually(() => cycle(page)).toBeGreaterThan(0);
}
