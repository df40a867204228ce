// Playing on the static site: the first screen, the keys, the banner and the sound.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { SITE_FOLDER } from '../../drivers/browser.ts';
import {
  chooseChip,
  cycle,
  eventually,
  FIRST_PICTURE,
  playground,
  playSlowly,
  shows,
  showsCells,
  step,
  upload,
  withBrowser,
} from '../support/page.ts';

withBrowser();

const banner = async (page) => (await page.innerText('#banner p')).trim();

test('a newcomer is told what this is, and nothing starts until they do', async () => {
  const page = await playground();
  await showsCells(page, FIRST_PICTURE);
  expect(await page.innerText('#welcome p')).toMatch(
    /^This is a real .*chip[^.]*\. Steer with the arrow keys to eat the apples[^.]*\.$/,
  );
  expect(await page.locator('#callouts span').allInnerTexts()).toEqual(['↑ your snake', '↓ an apple']);
  expect(await page.locator('#welcome-chips button').count()).toBe(3);
  await page.click('#welcome-chips [data-chip=silicon]');
  await showsCells(page, '');
  await page.waitForTimeout(600);
  expect([await cycle(page), await page.textContent('#clock')]).toEqual([40_000, 'stopped']);
  await page.keyboard.press('ArrowRight');
  await eventually(() => cycle(page)).toBeGreaterThan(5_000_000);
  expect(await page.isVisible('#welcome')).toBe(false);
});

test('playing takes under 500 kB compressed, and neither Yosys nor the editor', async () => {
  const page = await playground();
  await page.click('#begin');
  await chooseChip(page, 'arcade');
  await page.click('#tab-look');
  await shows(page, '#machines', 'TITLE');
  const { asked } = page.site;
  const bytes = asked.reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE_FOLDER, name))).length, 0);
  expect(bytes).toBeLessThan(500_000);
  expect(asked).toContain('board-worker.js');
  expect(asked.filter((name) => /yosys|workbench|verilog/.test(name))).toEqual([]);
});

test('with the keyboard, on any layout, a player eats, dies and starts again', async () => {
  const page = await playground();
  await playSlowly(page);
  await page.keyboard.press('ArrowUp');
  await page.dispatchEvent('body', 'keydown', { key: 'в', code: 'KeyD' });
  await shows(page, '#score', '01');
  expect(await page.locator('#bcd .lit:last-child').count()).toBe(1);
  await page.keyboard.press('a');
  await eventually(() => banner(page)).toBe('Game over. Press R to play again.');
  await page.keyboard.press('r');
  await showsCells(page, FIRST_PICTURE);
  await eventually(() => banner(page)).toBe('Eat the apples. Steer with the arrow keys or WASD.');
});

test("the terminal's keys for the step and the speed work here", async () => {
  const page = await playground();
  await page.click('#begin');
  for (const [key, menu, value] of [
    ['2', '#unit', 'state'],
    ['-', '#speed', '0.5'],
    ['0', '#speed', '1'],
    ['+', '#speed', '2'],
  ]) {
    await page.keyboard.press(key);
    await eventually(() => page.inputValue(menu)).toBe(value);
  }
  await page.keyboard.press('?');
  expect(await page.innerText('#keys')).toContain('slower, faster');
});

test('no stray key or click loses the game', async () => {
  const page = await playground();
  await playSlowly(page);
  await page.click('#choose-chip');
  await page.keyboard.press('Escape');
  await page.click('#speed');
  await page.keyboard.press('Escape');
  await page.keyboard.press('ArrowDown');
  await showsCells(page, '3,7 2,8 2,9');
  await page.click('[data-button=reset]', { button: 'right' });
  await page.click('[data-button=up]', { button: 'right' });
  await page.click('#xray');
  await page.keyboard.press('ArrowLeft');
  await showsCells(page, '3,7 1,9 2,9');
  expect([await page.inputValue('#speed'), await page.textContent('#chip-title')]).toEqual(['0.01', 'As designed']);
});

test('a menu reached by Tab keeps the focus and the arrows', async () => {
  const page = await playground();
  await page.click('#tab-look');
  await page.focus('#step');
  for (const key of ['Tab', 'ArrowUp', 'ArrowUp']) await page.keyboard.press(key);
  expect(await page.evaluate(() => [document.activeElement.id, document.activeElement.value])).toEqual([
    'unit',
    'word',
  ]);
  expect(await page.textContent('#advice')).not.toContain('pressed');
});

test('a stopped clock is told apart from the game: a crash, a replay and waiting presses are all said', async () => {
  const page = await playground();
  await page.click('#tab-look');
  await page.click('[data-button=left]');
  await eventually(() => banner(page)).toBe('Clock stopped. To be pressed when the chip runs: left.');
  await page.click('#banner-action');
  await eventually(() => banner(page)).toBe('Clock stopped. Space runs it again.');
  await page.keyboard.press('ArrowLeft');
  await step(page);
  expect(await banner(page)).toMatch(/^Game over\. Clock stopped\./);
  await step(page, ',');
  expect(await banner(page)).toMatch(/^Clock stopped\. Replaying\./);
});

test('the autopilot starts a game after a crash, and an arrow takes over from it', async () => {
  const page = await playground();
  await page.click('#begin');
  await page.keyboard.press('ArrowLeft');
  await shows(page, '#headline', 'Game over');
  await page.click('#autopilot');
  await shows(page, '#score', /0[1-9]/);
  await page.keyboard.press('ArrowUp');
  await eventually(() => page.getAttribute('#autopilot', 'aria-pressed')).toBe('false');
});

test('the arcade banner offers a new game only once the chip would take it', async () => {
  const page = await playground('#chip=arcade&tab=look');
  await shows(page, '#chip-title', 'Arcade');
  // The snake runs straight into the wall, three seconds after the start.
  await upload(page, '#open-script', { 'crash.stim': '10ms tap start\n3.6s end\n' });
  await shows(page, '#advice', 'script has ended');
  await page.selectOption('#speed', '0.001');
  await page.click('#pause');
  await eventually(() => banner(page)).toBe('Game over.');
  expect(await page.isVisible('#banner-action')).toBe(false);
  await page.selectOption('#speed', '1');
  await eventually(() => banner(page)).toBe('Game over. Press Enter to play again.');
  await page.click('#banner-action');
  await shows(page, '#advice', 'Enter pauses');
});

test('the x-ray has a legend, and it, the step and the mute are remembered', async () => {
  const page = await playground('#chip=datasheet&tab=look');
  await page.keyboard.press('x');
  await page.keyboard.press('1');
  expect(await page.locator('#legend li:visible').allInnerTexts()).toEqual(['head', 'body', 'apple', 'obstacle']);
  expect(await page.$$eval('#panel .lit', (all) => all.map((led) => led.classList[2]))).toEqual([
    'food',
    'body',
    'head',
  ]);
  await chooseChip(page, 'arcade');
  await page.click('#mute');
  await page.reload();
  await shows(page, '#chip-title', 'Arcade');
  const pressed = (id) => page.getAttribute(id, 'aria-pressed');
  expect([await pressed('#xray'), await pressed('#mute'), await page.inputValue('#unit')]).toEqual([
    'true',
    'true',
    'cycle',
  ]);
});

test('a screen reader is told the score, the best score, hard mode and where things are', async () => {
  const page = await playground('#chip=datasheet&tab=look');
  const tree = () => page.locator('#board').ariaSnapshot();
  expect(await tree()).toContain('status "Score": "00"');
  expect(await tree()).toContain('head is at column 3, row 9, heading east');
  expect(await tree()).toContain('Apple at column 4, row 8.');
  await chooseChip(page, 'arcade');
  await shows(page, '#headline', 'Snake arcade');
  await page.keyboard.press('ArrowUp');
  await eventually(tree).toContain('Best 0 Hard mode');
  expect(await page.locator('body').ariaSnapshot()).not.toMatch(/- (button|combobox|textbox|slider|img|tab)(:| \[|$)/m);
});

test('in forced colours the panel still shows', async () => {
  const page = await playground('', { forcedColors: 'active' });
  await showsCells(page, FIRST_PICTURE);
  const paint = (selector) => page.$eval(selector, (led) => getComputedStyle(led).backgroundImage);
  expect(await paint('#panel .lit')).toContain('rgb(255, 46, 31)');
  expect(await paint('#panel .led')).not.toContain('rgb(255, 46, 31)');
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

test('the arcade chip brings its buttons and its sound, and any silence is explained', async () => {
  const page = await playground('', { prepare: eavesdrop });
  const loudness = () => page.evaluate(() => window.loudness());
  await page.click('#begin');
  expect(await page.locator('[data-button=start]:visible, #mute:visible').count()).toBe(0);
  await chooseChip(page, 'arcade');
  await shows(page, '#advice', 'Press Enter to start');
  await page.click('[data-button=start]');
  await page.click('#autopilot');
  await eventually(loudness).toBeGreaterThan(0.03);

  await page.click('#mute');
  await page.waitForTimeout(1000);
  await eventually(loudness).toBeLessThan(0.001);
  for (let n = 0; n < 20; n++) {
    await page.waitForTimeout(50);
    expect(await loudness()).toBeLessThan(0.001);
  }
  await page.click('#mute');
  await eventually(loudness).toBeGreaterThan(0.03);
  await page.keyboard.press('-');
  await shows(page, '#advice', 'There is sound only in real time.');
});
