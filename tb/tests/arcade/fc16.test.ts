import { expect, test } from 'vitest';
import { tt_um_snake_arcade } from '../../../model/arcade/tt_um_snake_arcade.ts';
import { getChip } from '../../../model/game/chips.ts';
import { Board } from '../../../model/index.ts';
import { Design } from '../../../model/kit/design.ts';
import { prove } from '../../../model/verify/proof/prove.ts';
import { verilogOf } from '../../proof/chip-verilog.ts';

const design = new Design('tt_um_snake_arcade', (m) => tt_um_snake_arcade(m, { TIMER_SHIFT: 0, FC16: true }));

test('with FC16, a panel of FC-16 modules shows what our own panel shows without', () => {
  const [plain, fc16] = [new Board({ chip: 'arcade' }), new Board({ chip: design, wiring: { layout: 'fc16' } })];
  const pictures = new Set();
  for (let step = 0; step < 40; step++) {
    for (const board of [plain, fc16]) {
      if (step === 10) board.tap('start');
      board.run('130ms');
    }
    expect(fc16.picture.toString()).toBe(plain.picture.toString());
    pictures.add(plain.picture.toString());
  }
  expect(pictures.size).toBeGreaterThan(20);
});

test('with FC16, the twins are proved to be the same circuit', async () => {
  expect(await prove(design, { ...verilogOf(getChip('arcade')), parameters: { FC16: 1 } })).toEqual([]);
});
