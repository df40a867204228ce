// Our waveforms, as other people's tools read them. It needs sigrok-cli and GTKWave.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CHIP_NAMES } from '../../../model/index.ts';
import { cli, execute, scratch } from '../support/cli.ts';
import { finalValues } from '../support/vcd.ts';

async function waveform(chip, ...args) {
  const cwd = scratch({ 'game.stim': '10ms tap up\n+10ms tap right\n30ms end\n' });
  expect((await cli(['run', 'game.stim', '--chip', chip, '--vcd', 'game.vcd', ...args], { cwd })).status).toBe(0);
  return cwd;
}

describe.each(CHIP_NAMES)('%s', (chip) => {
  test.each(['clk=MAX_CLK:mosi=MAX_DIN:cs=MAX_CS', 'clk=uo_out[1]:mosi=uo_out[0]:cs=uo_out[2]'])(
    "sigrok's SPI decoder reads the words that decode does, from %s",
    async (pins) => {
      const cwd = await waveform(chip);
      const args = ['-i', 'game.vcd', '-P', `spi:${pins}:wordsize=16`, '-A', 'spi=mosi-transfer'];
      const { stdout, stderr } = await execute('sigrok-cli', args, { cwd });
      // sigrok lists the words as they were sent, and the last one sent is in the nearest module.
      const latched = (line) =>
        line
          .toLowerCase()
          .split(' ')
          .slice(-4)
          .reverse()
          .map((word) => word.padStart(4, '0'));
      const theirs = stdout
        .trimEnd()
        .split('\n')
        .map((line) => `${latched(line).join(' ')}\n`);
      expect(stderr).toBe('');
      expect(theirs.length).toBeGreaterThan(12);
      expect(theirs.join('')).toBe((await cli(['decode', 'game.vcd', '--words'], { cwd })).stdout);
    },
  );

  test.each([[[]], [['--vcd-vectors', '--vcd-signals', 'all', '--vcd-from', '28ms']]])(
    'vcd2fst keeps every value of %j',
    async (args) => {
      const cwd = await waveform(chip, ...args);
      expect(await execute('vcd2fst', ['game.vcd', 'game.fst'], { cwd })).toMatchObject({ status: 0, stderr: '' });
      expect((await cli(['signals', 'game.fst'], { cwd })).stderr).toContain('fst2vcd game.fst');
      const { bytes } = await execute('fst2vcd', ['game.fst'], { cwd });
      expect(finalValues(bytes)).toEqual(finalValues(readFileSync(join(cwd, 'game.vcd'))));
    },
  );
});

test("a sigrok session, converted as we advise, decodes to its waveform's words", async () => {
  const cwd = await waveform(
    'datasheet',
    '--vcd-signals',
    'tt_um_snake.MAX_DIN,tt_um_snake.MAX_CLK,tt_um_snake.MAX_CS',
  );
  await execute('sigrok-cli', ['-i', 'game.vcd', '-o', 'capture.sr'], { cwd });
  const [, advice] = (await cli(['decode', 'capture.sr'], { cwd })).stderr.split('convert it with: ');
  await execute('sh', ['-c', advice], { cwd });
  const [converted, original] = await Promise.all(
    ['trace.vcd', 'game.vcd'].map((file) => cli(['decode', file, '--words'], { cwd })),
  );
  expect(converted).toMatchObject({ status: 0, stdout: original.stdout });
});
