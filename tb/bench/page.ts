// The static site in Chromium: what it takes to load, the clock on a slow device, and how soon an edit runs.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';
import { launchChromium, SITE_FOLDER, serveSite } from '../drivers/browser.ts';
import { figure, median, type Row, runNode } from './measure.ts';

const SLOWDOWN = 4;
const TURN_MS = 5;
const MEASURE_MS = 15_000;
const EDITS = 5;

export async function* page(): AsyncGenerator<Row> {
  runNode(['dist/tb/build/site.js']);
  const [site, browser] = await Promise.all([serveSite(), launchChromium()]);
  const kilobytesSent = (): number =>
    site.asked.splice(0).reduce((sum, name) => sum + gzipSync(readFileSync(join(SITE_FOLDER, name))).length / 1000, 0);
  try {
    for (const chip of ['datasheet', 'arcade']) {
      const tab = await browser.newPage();
      await tab.goto(`${site.url}#chip=${chip}`);
      await tab.click('#begin');
      await tab.click('#autopilot');
      const megahertz = await whileSlowed(browser, tab, () => clockOf(tab));
      const size = kilobytesSent();
      if (chip === 'datasheet') {
        yield { work: 'Page: to play, gzipped', measured: `${figure(size)} kB` };
      }
      const work = `Page: \`${chip}\` on autopilot, slowed ${SLOWDOWN}×`;
      yield { work, measured: `${megahertz.toFixed(2)} MHz` };

      const [first, ...later] = await editTimes(tab);
      const measured = `${figure(median(later))} s; the first, ${figure(first)} s and ${figure(kilobytesSent())} kB`;
      yield { work: `Page: from an edit of \`${chip}\` to its running`, measured };
      await tab.close();
    }
  } finally {
    site.stop();
    await browser.close();
  }
}

/** Chromium's own throttle does not reach workers, so the page's process is also stopped for most of the time. */
async function whileSlowed<Result>(browser: Browser, tab: Page, work: () => Promise<Result>): Promise<Result> {
  const throttle = await tab.context().newCDPSession(tab);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const signal = (name: NodeJS.Signals): void => {
    for (const { type, id } of processInfo) if (type === 'renderer') process.kill(id, name);
  };
  await throttle.send('Emulation.setCPUThrottlingRate', { rate: SLOWDOWN });
  let isDone = false;
  const result = work().finally(() => {
    isDone = true;
  });
  while (!isDone) {
    signal('SIGSTOP');
    await sleep((SLOWDOWN - 1) * TURN_MS);
    signal('SIGCONT');
    await sleep(TURN_MS);
  }
  await throttle.send('Emulation.setCPUThrottlingRate', { rate: 1 });
  return result;
}

/** In MHz, from the cycles that the page shows and the moments at which it shows them. */
function clockOf(tab: Page): Promise<number> {
  return tab.evaluate(async (duration) => {
    const counter = document.getElementById('cycle') as HTMLElement;
    const points: { time: number; cycle: number }[] = [];
    const note = () => points.push({ time: performance.now(), cycle: Number(counter.textContent?.replace(/,/g, '')) });
    new MutationObserver(note).observe(counter, { childList: true });
    await new Promise((resolve) => setTimeout(resolve, duration));
    // The first third is left for the page to catch up with its start.
    const [first, last] = [points[Math.floor(points.length / 3)], points[points.length - 1]];
    return (last.cycle - first.cycle) / (last.time - first.time) / 1000;
  }, MEASURE_MS);
}

async function editTimes(tab: Page): Promise<number[]> {
  const seconds: number[] = [];
  await tab.click('#tab-change');
  await tab.focus('.cm-content');
  for (let n = 0; n <= EDITS; n++) {
    const started = performance.now();
    await tab.keyboard.insertText('\n');
    await tab.waitForFunction(() => document.getElementById('build')?.dataset.state === 'running');
    seconds.push((performance.now() - started) / 1000);
  }
  return seconds;
}
