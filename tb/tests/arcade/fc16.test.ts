import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { Board } from '../../../model/index.ts';
import { prove } from '../../../model/verify/proof/prove.ts';
import { projectOfChip } from '../../../tui/host/verilog-project.ts';

const chip = getChip('arcade', 0, true);

test('with FC16, a panel of FC-16 modules shows what our own panel shows without', () => {
  const [plain, fc16] = [new Board({ chip: 'arcade' }), new Board({ chip, wiring: { layout: 'fc16' } })];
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
  const project = await projectOfChip(chip);
  expect(project.parameters).toEqual({ FC16: '1' });
  expect(await prove(chip.design, project)).toEqual([]);
});
