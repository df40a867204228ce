// The static site on phones, either way up.

import { expect, test } from 'vitest';
import {
  chooseChip,
  FIRST_PICTURE,
  PHONE,
  playground,
  playSlowly,
  shows,
  showsCells,
  withBrowser,
} from '../support/page.ts';

withBrowser();

/** Those of `selector`'s visible elements that are cut off by the screen, or covered by something else. */
function outOfSight(page, selector) {
  return page.$$eval(selector, (all) =>
    all
      .filter((part) => part.checkVisibility())
      .filter((part) => {
        const { left, top, right, bottom } = part.getBoundingClientRect();
        const isOnScreen = left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight;
        const x = (left + right) / 2;
        return !isOnScreen || ![top + 2, bottom - 2].every((y) => part.contains(document.elementFromPoint(x, y)));
      })
      .map((part) => part.id || part.outerHTML),
  );
}

test.each([
  [360, 640],
  [360, 560],
  [640, 360],
  [667, 375],
  [844, 390],
])('at %i×%i the game fits with no scrolling', async (width, height) => {
  const page = await playground('', { ...PHONE, viewport: { width, height } });
  expect(await outOfSight(page, '#face, #welcome, header button')).toEqual([]);
  expect(await page.innerText('#welcome p')).toContain('Steer by swiping');
  await page.tap('#begin');
  await chooseChip(page, 'arcade');
  await page.tap('#xray');
  await shows(page, '#advice', /^Up switches hard mode/);
  expect(await outOfSight(page, '#face, #score, #banner, .buttons button, #legend')).toEqual([]);
  expect(await page.locator('.buttons button:visible').count()).toBe(10);
  expect((await page.locator('#panel').boundingBox()).width).toBeGreaterThan(190);

  for (const [tab, part] of [
    ['look', '#registers button'],
    ['change', '.cm-line'],
    ['compare', '#run-compare'],
  ]) {
    await page.tap(`#tab-${tab}`);
    await page.waitForSelector(part);
    expect(await outOfSight(page, '#face, #step, #pause'), tab).toEqual([]);
    const overflows = (parts) => parts.filter((each) => each.scrollWidth > each.clientWidth).map(({ id }) => id);
    expect(await page.$$eval(`html, main, #${tab}`, overflows), tab).toEqual([]);
  }
});

test('the buttons steer, and banners name no key', async () => {
  const page = await playground('', PHONE);
  await playSlowly(page);
  await shows(page, '#advice', 'Swipe over the panel');
  for (const [button, picture] of [
    ['down', '3,7 2,8 2,9'],
    ['left', '3,7 1,9 2,9'],
    ['up', '3,7 1,8 1,9'],
    ['right', FIRST_PICTURE],
    ['up', '2,7 3,7 2,8'],
    ['reset', FIRST_PICTURE],
  ]) {
    await page.tap(`[data-button=${button}]`);
    await showsCells(page, picture);
  }
  await page.tap('[data-button=left]');
  await shows(page, '#headline', 'Game over.');
  expect([await page.textContent('#advice'), await page.textContent('#banner-action')]).toEqual(['', 'Play again']);
  await page.tap('#banner-action');
  await showsCells(page, FIRST_PICTURE);
});

test('a swipe steers while the finger moves, and a scroll that starts on Reset resets nothing', async () => {
  const page = await playground('', PHONE);
  await playSlowly(page);
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send('Input.dispatchTouchEvent', { type, touchPoints });
  const panel = await page.locator('#panel').boundingBox();
  const [x, y] = [panel.x + 150, panel.y + 60];
  await touch('touchStart', { x, y });
  for (const down of [30, 60, 90]) await touch('touchMove', { x, y: y + down });
  await showsCells(page, '3,7 2,8 2,9');
  for (const left of [30, 60]) await touch('touchMove', { x: x - left, y: y + 90 });
  await showsCells(page, '3,7 1,9 2,9');
  await touch('touchEnd');

  const reset = await page.locator('[data-button=reset]').boundingBox();
  await touch('touchStart', { x: reset.x + 10, y: reset.y + 10 });
  for (const up of [20, 40, 60]) await touch('touchMove', { x: reset.x + 10, y: reset.y - up });
  await touch('touchEnd');
  await page.tap('[data-button=up]');
  await showsCells(page, '3,7 1,8 1,9');
});
