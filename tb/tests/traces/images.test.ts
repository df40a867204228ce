import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { PNG } from 'pngjs';
import { expect, test, vi } from 'vitest';
import { Chain } from '../../../model/board/chain.ts';
import { wiringOf } from '../../../model/board/wiring.ts';
import { geometryOf } from '../../../model/formats/pictures/geometry.ts';
import { GifWriter } from '../../../model/formats/pictures/gif.ts';
import { encodePng } from '../../../model/formats/pictures/png.ts';
import { cli } from '../support/cli.ts';

// Vitest would give gifenc another default export than Node does.
vi.mock('gifenc', () => ({ default: createRequire(import.meta.url)('gifenc') }));

const SCRIPT = '10ms tap up\n+10ms tap right\n1.25s end\n';

function chainShowing(...words) {
  const chain = new Chain(1);
  for (const word of [0x0b07, 0x0c01, ...words]) chain.modules[0].latch(word);
  return chain;
}

function redAt({ data, width }, x, y) {
  return data[4 * (y * width + x)];
}

/** Each frame's delay in hundredths of a second, and its corner. */
function framesOf(gif) {
  const blocks = gif.toString('latin1').matchAll(/!\xf9.{6},/gs);
  return [...blocks].map(({ index }) => [4, 9, 11].map((offset) => gif.readUInt16LE(index + offset)));
}

function animate(times, end, geometry = geometryOf(wiringOf(1, { columns: 1, layout: 'parola' }))) {
  const chunks = [];
  const gif = new GifWriter(1, geometry, 0, (bytes) => chunks.push(Buffer.from(bytes)));
  for (const [n, time] of times.entries()) gif.show(time * 1e6, chainShowing(0x0300 | (1 << (n % 8))));
  gif.close(end * 1e6);
  return framesOf(Buffer.concat(chunks));
}

test('--png lights the LEDs of the last picture', async () => {
  const [image, summary] = await Promise.all(
    [['--png', '-'], ['--json']].map((args) => cli(['run', '-', ...args], { input: SCRIPT })),
  );
  const png = PNG.sync.read(image.bytes);
  const line = (y) =>
    Array.from({ length: 16 }, (_, x) => (redAt(png, 16 + 16 * x, 16 + 16 * y) > 200 ? '#' : '.')).join('');
  expect([png.width, png.height]).toEqual([272, 272]);
  expect(Array.from({ length: 16 }, (_, y) => line(y))).toEqual(JSON.parse(summary.stdout).picture);
});

test('a digit has its segments in place, and intensity shows', () => {
  const geometry = geometryOf(wiringOf(1, { columns: 1, layout: 'digits' }));
  const [dim, bright] = [0x0a00, 0x0a0f].map((word) =>
    PNG.sync.read(Buffer.from(encodePng(chainShowing(0x0980, 0x0884, word), geometry))),
  );
  const middles = {
    a: [28, 16],
    b: [43, 31],
    c: [43, 61],
    d: [28, 76],
    e: [13, 61],
    f: [13, 31],
    g: [28, 46],
    '.': [52, 76],
  };
  expect(
    Object.keys(middles)
      .filter((name) => redAt(dim, ...middles[name]) > 200)
      .join(''),
  ).toBe('bcfg.');
  expect(redAt(bright, 28, 43)).toBeGreaterThan(redAt(dim, 28, 43));
});

// Byte-stability is a promise to users, who keep these images as references.
test.each([
  ['--png', 'fe973cf37d77c885768bebfdc451163cd4ebe5de58a42fe3fbf087774cf69688'],
  ['--gif', 'ff7dd1cd5ebb47c33668609899b313fd6ada737c01ae236002bed896c12eab95'],
])('%s always gives the same bytes', async (option, digest) => {
  const { bytes } = await cli(['run', '-', option, '-'], { input: SCRIPT });
  expect(createHash('sha256').update(bytes).digest('hex')).toBe(digest);
});

test('a frame lasts as its picture did, and holds only what changed', () => {
  expect(animate([100, 604, 1108], 2000)).toEqual([
    [10, 0, 0],
    [50, 8, 40],
    [51, 8, 40],
    [89, 24, 40],
  ]);
});

test('pictures too quick for a browser are dropped, and no time is gained or lost', () => {
  const delays = animate(
    Array.from({ length: 300 }, (_, n) => 3.3 * n),
    1500,
  ).map(([delay]) => delay);
  expect(Math.min(...delays)).toBe(2);
  expect(delays.reduce((sum, delay) => sum + delay)).toBe(150);
});

test('a picture may stand for longer than one frame can, within limits', () => {
  expect(animate([], 655_360).map(([delay]) => delay)).toEqual([65_533, 3]);
  expect(() => animate([], 1e12)).toThrow('over a year');
  expect(() => animate([], 1, geometryOf(wiringOf(256, { columns: 256, layout: 'digits' })))).toThrow(
    'too wide for a GIF',
  );
});
