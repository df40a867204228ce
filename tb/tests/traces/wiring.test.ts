import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Chain } from '../../../model/board/chain.ts';
import { storedPicture } from '../../../model/board/panel.ts';
import { snakeWiring, wiringOf } from '../../../model/board/wiring.ts';
import { AWAKE, decode } from '../support/captures.ts';
import { cli, ROOT, scratch } from '../support/cli.ts';
import { spiCapture } from '../support/vcd.ts';

/** The modules' numbers as they stand, with a slash between rows. */
function standing({ rows, columns, modules }) {
  const grid = Array.from({ length: rows }, () => Array(columns).fill('-'));
  for (const [n, { row, column }] of modules.entries()) grid[row][column] = n + 1;
  return grid.map((row) => row.join('')).join('/');
}

/** Four modules full of dots with no symmetry. */
function pictureUnder(options) {
  const chain = new Chain(4);
  for (const [n, module] of chain.modules.entries()) {
    for (let digit = 1; digit <= 8; digit++) module.latch((digit << 8) | ((37 * digit * digit + 91 * n) & 0xff));
  }
  return storedPicture(chain, snakeWiring(options)).lines();
}

describe('a wiring', () => {
  test.for([
    ['left-to-right', '123/456/7--'],
    ['right-to-left', '321/654/--7'],
    ['zigzag-from-left', '123/654/7--'],
    ['zigzag-from-right', '321/456/--7'],
    [[7, 1, 2, 3, 4, 5, 6], '712/345/6--'],
  ])('in the order %j stands as %s', ([order, grid]) => {
    expect(standing(wiringOf(7, { columns: 3, order }))).toBe(grid);
  });

  test('turns each module clockwise by its own angle', () => {
    const { modules } = wiringOf(5, { columns: 1, rotate: [0, 90, 180, 270, -90] });
    const places = modules.map(({ dots: [, { x, y }] }) => `${x},${y % 8}`);
    expect(places).toEqual(['1,0', '7,1', '6,7', '0,6', '0,6']);
  });

  test('of FC-16 modules mirrors Snake, and the other kinds are FC-16 modules turned', () => {
    const mirrored = pictureUnder({}).map((line) => [...line].reverse().join(''));
    expect(pictureUnder({ layout: 'fc16' })).toEqual(mirrored);
    expect(pictureUnder({ layout: 'generic', rotate: 270 })).toEqual(mirrored);
    expect(pictureUnder({ layout: 'icstation', rotate: 180 })).toEqual(mirrored);
    expect(pictureUnder({ layout: 'fc16', rotate: 180, order: [3, 4, 1, 2] })).toEqual(pictureUnder({}).reverse());
  });

  test.for([
    [{ order: [1, 2, 3, 3] }, 'list each of 1 to 4 once'],
    [{ order: [1, 2, 3, 4, 5] }, 'list each of 1 to 4 once'],
    [{ rotate: 45 }, 'cannot be rotated by 45'],
    [{ rotate: [0, 90] }, 'give one for all, or one for each'],
    [{ layout: 'fc61' }, 'did you mean "fc16"?'],
    [{ layout: 'digits', rotate: 90 }, 'digits cannot be rotated'],
    [{ columns: 0 }, 'from 1 up'],
  ])('%j is refused', ([options, message]) => {
    expect(() => snakeWiring(options)).toThrow(message);
  });
});

describe.concurrent('decode', () => {
  const firstRow = async (frame, ...args) => {
    const capture = spiCapture([...AWAKE.map((word) => word.repeat(frame.length / 4)), frame]);
    return (await decode(capture, ...args)).split('\n')[0].replaceAll(' ', '');
  };

  test('puts modules of a named layout in one row, with the nearest on the right', async () => {
    expect(await firstRow('010301c0', '--layout', 'fc16')).toBe('......####......');
    expect(await firstRow('0180000000000103', '--layout', 'FC16_HW')).toBe(`#${'.'.repeat(29)}##`);
    expect(await firstRow('00000103', '--layout', 'parola')).toBe('........##......');
  });

  test('takes another order and rotation', async () => {
    expect(await firstRow('010301c0', '--layout', 'FC-16', '--order', 'left-to-right')).toBe('##............##');
    expect(await firstRow('08030103', '--order', '2,1', '--rotate', '0,180')).toBe('......####......');
  });
});

test('run draws a wiring as decode does', async () => {
  const cwd = scratch({ 'title.stim': '0.1s end\n' });
  const wiring = ['--layout', 'generic', '--rotate', '0,90,180,270', '--order', 'zigzag-from-right'];
  const files = (name) => ['frames', 'png', 'gif'].flatMap((kind) => [`--${kind}`, `${name}.${kind}`]);
  const ran = await cli(['run', 'title.stim', '--chip', 'arcade', '--vcd', 'a.vcd', ...wiring, ...files('run')], {
    cwd,
  });
  const decoded = await cli(['decode', 'a.vcd', ...wiring, ...files('decoded')], { cwd });
  const read = (name) => ['frames', 'png', 'gif'].map((kind) => readFileSync(join(cwd, `${name}.${kind}`), 'latin1'));
  expect(read('run')).toEqual(read('decoded'));
  expect(ran.stdout.split('\n').slice(0, 16)).toEqual(decoded.stdout.split('\n').slice(0, 16));
});

describe.concurrent("the manual's pictures", () => {
  const page = join(ROOT, 'docs/wiring.md');
  const rows = [...readFileSync(page, 'utf8').matchAll(/^\| !\[.*?\]\((.*?)\) \| !\[.*?\]\((.*?)\) \| `(.*?)`/gm)];

  test('are all found', () => expect(rows).toHaveLength(8));

  test.for(rows.map(([, arcade, snake, options]) => [options, arcade, snake]))(
    'show %s',
    async ([options, ...images]) => {
      const runs = [['-', '--chip', 'arcade'], ['docs/examples/first-apple.stim']];
      for (const [n, args] of runs.entries()) {
        const { bytes } = await cli(['run', ...args, ...options.split(' '), '--png', '-'], {
          cwd: ROOT,
          input: '0.3s end',
        });
        expect(bytes.equals(readFileSync(join(dirname(page), images[n]))), images[n]).toBe(true);
      }
    },
  );
});
