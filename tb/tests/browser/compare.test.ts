// Compare, on the static site.

import { expect, test } from 'vitest';
import { cells, cycle, edit, eventually, playground, shows, step, withBrowser } from '../support/page.ts';

withBrowser();

async function compare(page) {
  await page.click('#tab-compare');
  await page.click('#run-compare');
}

test('Verilog that is only written differently is proved to be the same chip', async () => {
  const page = await playground();
  await edit(page, 'game_core.v', 'wanted != heading', '|(wanted ^ heading)');
  await compare(page);
  await shows(page, '.verdict h2', /^PROVED$/);
  await edit(page, 'game_core.v', '|(wanted ^ heading)', '|(wanted ^ heading');
  await shows(page, '#compare-status', 'The Verilog has changed since this comparison.');
  await compare(page);
  await shows(page, '#compare-status', /^It cannot be compared: game_core\.v:\d+: syntax error/);
  expect(await page.locator('.verdict').count()).toBe(0);
});

test('a difference is drawn, and opens as a game to step through on either chip', async () => {
  const page = await playground();
  await edit(page, 'game_core.v', 'at_wall || segment', 'segment');
  await compare(page);
  await shows(page, '.verdict h2', /^DIFFERS$/);
  expect(await page.locator('.scenarios li').count()).toBeGreaterThan(10);
  const card = '.difference:nth-of-type(2)';
  const drawn = [
    await cells(page, `${card} figure:nth-of-type(1)`),
    await cells(page, `${card} figure:nth-of-type(2)`),
  ];
  expect(drawn.map((picture) => picture.split(' ').length === 256)).toEqual([false, true]);

  await page.selectOption('#unit', 'picture');
  for (const [n, whose] of ['yours', 'the original'].entries()) {
    await page.click('#tab-compare');
    await page.click(`${card} button:text("Step through ${whose}")`);
    await shows(page, '#advice', 'The difference is just ahead');
    await eventually(() => page.isVisible('#edited')).toBe(n === 0);
    expect(await cycle(page)).toBeGreaterThan(0);
    await step(page);
    expect(await cells(page)).toBe(drawn[n]);
  }
});

test('a comparison can be stopped', async () => {
  const page = await playground();
  await edit(
    page,
    'game_core.v',
    'task start_move;',
    'integer n; initial for (n = 0; n < 1; n = n) ; task start_move;',
  );
  await compare(page);
  await shows(page, '#compare-status', 'Reading your Verilog');
  await page.click('#run-compare:text("Stop")');
  await shows(page, '#compare-status', 'Stopped.');
});
