// Look inside, on the static site.

import { expect, test } from 'vitest';
import { cli, scratch } from '../support/cli.ts';
import {
  cells,
  chooseChip,
  cycle,
  download,
  eventually,
  playground,
  shows,
  showsCells,
  step,
  upload,
  withBrowser,
} from '../support/page.ts';
import { litCells } from '../support/viewer.ts';

withBrowser();

async function inspector() {
  const page = await playground('#chip=datasheet&tab=look');
  await shows(page, '#registers', 'game_core');
  return page;
}

const state = (page) => page.textContent('.machine [aria-current=true]');
const register = (page, name) => page.locator(`#registers button[title^="${name}"]`).first();
const waveValue = (page, name) => page.textContent(`#wave-names li[title$="${name}"] b`);

/** How many pixels of the waves have a colour of their own, and are not the grey of the ruler. */
function inked(page) {
  return page.$eval('#wave-canvas', (canvas) => {
    const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, n) => n % 4 === 0 && Math.abs(red - data[n + 1]) > 60).length;
  });
}

test('it shows the machines, registers, memory and SPI words, and marks what a step changed', async () => {
  const page = await inspector();
  expect(await state(page)).toBe('IDLE');
  expect(await page.locator('#words li').last().innerText()).toMatch(/^0808\s+digit 8/);
  await page.keyboard.press('2');
  await step(page);
  expect([await state(page), await cycle(page)]).toEqual(['CHECK', 5_000_002]);
  expect(await page.textContent('.machine .previous')).toBe('IDLE');
  await step(page);
  await step(page);
  expect(await page.locator('.memory [data-address="0"]').textContent()).toBe('28');
  expect(await page.textContent('.memory .row')).toContain('write_ptr → 1');
  await step(page);
  expect(await register(page, 'game_core.head,').getAttribute('title')).toBe('game_core.head, changed from 0x28');
  expect(await page.locator('#registers .changed', { hasText: 'head' }).locator('b').textContent()).toBe('0x38');
  expect(await page.locator('#registers .changed', { hasText: 'food' }).count()).toBe(0);
  await step(page, ',');
  expect(await state(page)).toBe('ADVANCE');
});

test('it runs until a state is picked or a signal has a value, and explains a wrong name', async () => {
  const page = await inspector();
  await page.click('.machine button:text-is("POP")');
  await eventually(() => state(page)).toBe('POP');
  await page.keyboard.press('u');
  await page.keyboard.type('game_core.hed\n');
  await shows(page, '#notice', 'did you mean "game_core.head"?');
  await page.fill('#until-signal', 'game_core.head');
  await page.fill('#until-value', '0x58');
  await page.keyboard.press('Enter');
  await eventually(() => register(page, 'game_core.head').locator('b').textContent()).toBe('0x58');
  await shows(page, '#clock', 'stopped');
  expect(await cycle(page)).toBe(15_000_005);
});

test('the waves take any signal, and zoom, and lead to the cycle under the pointer', async () => {
  const page = await inspector();
  await eventually(() => inked(page)).toBeGreaterThan(2000);
  await page.fill('#wave-signal', 'state');
  await page.keyboard.press('Enter');
  await shows(page, '#notice', '"state" names several signals');
  await page.fill('#wave-signal', 'game_core.ahead');
  await page.keyboard.press('Enter');
  await eventually(() => waveValue(page, 'game_core.ahead')).toBe('0x38');
  await register(page, 'food_lfsr.lfsr').click();
  for (let n = 0; n < 2; n++) await page.click('#zoom-out');
  await page.hover('#wave-canvas');
  await eventually(() => waveValue(page, 'lfsr')).toBe('zoom in');
  for (let n = 0; n < 6; n++) await page.click('#zoom-in');
  await shows(page, '#wave-range', /^25 cycles/);
  await eventually(() => waveValue(page, 'lfsr')).toMatch(/^0x\w\w$/);

  await page.click('#wave-earlier');
  await page.hover('#wave-canvas');
  const pointed = Number(/read at ([\d,]+)/.exec(await page.textContent('#wave-range'))[1].replaceAll(',', ''));
  await page.dblclick('#wave-canvas');
  await eventually(() => cycle(page)).toBe(pointed + 1);
  await eventually(() => waveValue(page, 'lfsr')).toBe(
    await register(page, 'food_lfsr.lfsr').locator('b').textContent(),
  );
  for (const remove of (await page.locator('#wave-names button').all()).reverse()) await remove.click();
  expect(await page.locator('#wave-names li').count()).toBe(0);
});

test('a word of a memory can be a wave, which is left out on a chip that lacks it and comes back', async () => {
  const page = await inspector();
  await page.fill('#wave-signal', 'body_fifo.entry[1]');
  await page.keyboard.press('Enter');
  await eventually(() => waveValue(page, 'entry[1]')).toBe('0x00');
  await chooseChip(page, 'arcade');
  await eventually(() => waveValue(page, 'game_core.state')).toBe('TITLE');
  expect(await page.textContent('#wave-names')).not.toContain('entry[1]');
  await chooseChip(page, 'silicon');
  await shows(page, '#wave-names', 'entry[1]');
});

test('a saved game gives the same picture under `run` and when it is opened again', async () => {
  const page = await inspector();
  for (const key of ['ArrowUp', 'ArrowRight', 'ArrowDown']) {
    await page.keyboard.press(key);
    await step(page);
  }
  const [picture, end] = [await cells(page), await cycle(page)];
  expect(await page.textContent('#score')).toBe('01');
  const script = await download(page, '#save-script');
  expect(script.name).toBe(`datasheet-${end}.stim`);
  const { stdout } = await cli(['run', 'game.stim'], { cwd: scratch({ 'game.stim': script.bytes }) });
  expect(litCells(stdout.replaceAll(' ', '').split('\n').slice(0, 16))).toBe(picture);
  const vcd = await download(page, '#save-vcd');
  const checked = await cli(['decode', 'game.vcd'], { cwd: scratch({ 'game.vcd': vcd.bytes }) });
  expect(checked.stdout.replaceAll(' ', '')).toContain(stdout.replaceAll(' ', '').split('\n').slice(0, 16).join('\n'));

  const other = await playground('#chip=arcade&tab=look');
  await upload(other, '#open-script', { 'game.stim': script.bytes });
  await eventually(() => cycle(other)).toBe(end);
  await showsCells(other, picture);
  expect(await other.textContent('#chip-title')).toBe('As designed');
  await upload(other, '#open-script', { '<b>bad.stim': '\uFEFF1s tap up\r\n2s tap upp\r\n' });
  await shows(other, '#notice', '<b>bad.stim:2: unknown button "upp"');
  expect(await cycle(other)).toBe(end);
});

test('the slider goes back through the history, to a crash long past', async () => {
  const page = await inspector();
  await upload(page, '#open-script', { 'idle.stim': '100s end' });
  await page.selectOption('#speed', 'max');
  await eventually(() => cycle(page)).toBe(1_000_000_000);
  await page.locator('#history').fill('12');
  await eventually(() => cycle(page)).toBe(60_000_000);
  await showsCells(page, '3,7 12,8 13,8');
});
