// Our waveforms as other people's tools read them, and those tools' files as we read them. It needs sigrok-cli and GTKWave.

import { readdirSync, readFileSync } from 'node:fs';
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
      const listed = JSON.parse((await cli(['signals', 'game.fst', '--json'], { cwd })).stdout);
      expect(Object.fromEntries(listed.map(({ name, final }) => [name, final]))).toEqual(
        finalValues(readFileSync(join(cwd, 'game.vcd'))),
      );
    },
  );
});

test.for(['named', 'unnamed'])(
  'a game with %s pins gives the same words in each format that the tools write',
  async (kind) => {
    const cwd = await waveform(
      'datasheet',
      '--vcd-signals',
      'tt_um_snake.MAX_DIN,tt_um_snake.MAX_CLK,tt_um_snake.MAX_CS',
    );
    const { stdout: words } = await cli(['decode', 'game.vcd', '--words'], { cwd });
    const exports = ['csv', 'csv:time=true', 'csv:time=true:dedup=true:label=channel', 'csv:header=false:label=off'];
    const script = [
      ...(kind === 'unnamed' ? ["sed -i 's/MAX_DIN/D2/; s/MAX_CLK/D0/; s/MAX_CS/D1/' game.vcd"] : []),
      'vcd2fst game.vcd game.fst && vcd2fst --compress game.vcd packed.fst && gzip -k game.vcd game.fst',
      'sigrok-cli -I vcd:downsample=10 -i game.vcd -o game.sr',
      ...exports.map((format, n) => `sigrok-cli -i game.sr -O ${format} > ${n}.csv`),
    ];
    expect(await execute('sh', ['-ec', script.join('\n')], { cwd })).toMatchObject({ status: 0 });
    expect(words.split('\n').length).toBeGreaterThan(12);
    for (const file of [
      'game.fst',
      'packed.fst',
      'game.vcd.gz',
      'game.fst.gz',
      'game.sr',
      ...exports.map((_, n) => `${n}.csv`),
    ]) {
      expect(await cli(['decode', file, '--words'], { cwd }), file).toMatchObject({ status: 0, stdout: words });
    }
  },
);

test('an FST file is checked from a path or a pipe, is refused if cut off, and leaves nothing behind', async () => {
  const cwd = await waveform('datasheet');
  await execute('vcd2fst', ['game.vcd', 'game.fst'], { cwd });
  const input = readFileSync(join(cwd, 'game.fst'));
  const env = { ...process.env, TMPDIR: scratch() };
  expect(await cli(['check', 'game.fst'], { cwd, env })).toMatchObject({ status: 0 });
  expect(await cli(['check', '-'], { input, env })).toMatchObject({ status: 0 });
  const cut = await cli(['check', '-'], { input: input.subarray(0, input.length / 2), env });
  expect(cut).toMatchObject({ status: 2, stderr: expect.stringContaining('cut off or damaged') });
  expect(readdirSync(env.TMPDIR)).toEqual([]);
});
