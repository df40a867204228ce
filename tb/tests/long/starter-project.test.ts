// What `new` writes, put through the real tools: cocotb, Yosys, nextpnr and IceStorm.

import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHIP_NAMES } from '../../../model/index.ts';
import { cli, execute, scratch } from '../support/cli.ts';

const hasCocotb = spawnSync('cocotb-config', ['--version']).status === 0;

async function projectOf(chip) {
  const cwd = scratch();
  expect(await cli(['new', '.', '--chip', chip], { cwd })).toMatchObject({ status: 0 });
  return cwd;
}

function edit(path, before, after) {
  const text = readFileSync(path, 'utf8');
  expect(text).toContain(before);
  writeFileSync(path, text.replace(before, after));
}

test.skipIf(!hasCocotb).for(CHIP_NAMES)(
  'the cocotb test passes on the %s chip, and fails with no buttons',
  async (chip) => {
    const cwd = await projectOf(chip);
    const make = () => execute('make', ['-C', 'test'], { cwd });
    expect(await make()).toMatchObject({ status: 0, stdout: expect.stringContaining('TESTS=1 PASS=1') });

    edit(join(cwd, 'test/tb.v'), '.ui_in(ui_in)', ".ui_in(8'hff)");
    expect(await make()).toMatchObject({ status: 2, stdout: expect.stringContaining('TESTS=1 PASS=0 FAIL=1') });
  },
);

test('the arcade chip builds for the iCEBreaker, meets timing, and its netlist agrees with the model', async () => {
  const cwd = await projectOf('arcade');
  const build = await execute('make', ['-C', 'fpga', 'build/icebreaker.bin', 'build/netlist.v'], { cwd });
  expect(build.status, build.stderr).toBe(0);
  expect(build.stdout).toMatch(/'clk': [\d.]+ MHz \(PASS at 10\.00 MHz\)/);
  expect(build.stdout).toMatch(/'clk_60mhz': [\d.]+ MHz \(PASS at 60\.00 MHz\)/);
  expect(statSync(join(cwd, 'fpga/build/icebreaker.bin')).size).toBeGreaterThan(100_000);
  expect(readFileSync(join(cwd, 'fpga/build/netlist.v'), 'utf8')).toContain('SB_LUT4');

  // The title, a game and the pause. Icarus runs this netlist at under 10,000 cycles a second.
  writeFileSync(join(cwd, 'game.stim'), '3.5ms tap start\n+2.5ms tap up\n+7ms tap start\n15.5ms end\n');
  const { status, stdout, stderr } = await cli(
    ['cosim', 'game.stim', '--chip', 'arcade', '--rtl', 'fpga/build/netlist.v'],
    { cwd },
  );
  expect([status, stdout], stderr).toEqual([0, expect.stringMatching(/^PASS/)]);
});
