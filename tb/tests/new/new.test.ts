import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { load } from 'js-yaml';
import { expect, test } from 'vitest';
import { starterSources } from '../../../model/verilog/starter/files.ts';
import { readProject } from '../../../tui/host/verilog-project.ts';
import { BIN, cli, execute, scratch } from '../support/cli.ts';

const contentsOf = (folder) => readdirSync(folder, { recursive: true }).sort();

test.for([
  ['datasheet', 'tt_um_snake', 11, '1x2', 15],
  ['silicon', 'tt_um_snake', 11, '1x2', 15],
  ['arcade', 'tt_um_snake_arcade', 20, '4x2', 18],
])('a project of the %s chip has its sources and no others', async ([chip, top, count, tiles, pins]) => {
  const folder = join(scratch(), 'new', 'My Snake');
  expect(await cli(['new', folder, '--chip', chip])).toMatchObject({ status: 0, stderr: '' });

  const { project, pinout, yaml_version } = load(readFileSync(join(folder, 'info.yaml'), 'utf8'));
  expect(project).toMatchObject({ top_module: top, tiles, clock_hz: 10_000_000 });
  expect([yaml_version, Object.keys(pinout).length]).toEqual([6, 24]);
  expect(Object.values(pinout).filter(Boolean)).toHaveLength(pins);
  expect(project.source_files).toHaveLength(count);
  expect(contentsOf(join(folder, 'src'))).toEqual(project.source_files.toSorted());

  const read = await readProject([folder]);
  expect([read.top, read.parameters]).toEqual([top, {}]);
  expect(read.sources.map((path) => basename(path)).sort()).toEqual(project.source_files.toSorted());
});

test('a project of the silicon chip is that chip with no parameter set from outside', async () => {
  const cwd = scratch({ 'short.stim': '5ms end' });
  await cli(['new', 'mine', '--chip', 'silicon'], { cwd });
  // The datasheet chip draws a first picture, and the silicon chip does not.
  const against = async (chip) => (await cli(['cosim', 'short.stim', '--rtl', 'mine', ...chip], { cwd })).status;
  expect([await against([]), await against(['--chip', 'silicon'])]).toEqual([1, 0]);
});

test("only the top module's own parameters become defaults", () => {
  const text = (value) => `module top_part #(parameter A = 0) (); endmodule
module top #(parameter [0:0] A = ${value}, parameter AA = 0) (); endmodule
module other #(parameter A = 0) (); endmodule`;
  const project = { top: 'top', sources: [], files: { 'rtl/top.v': text("1'b0") }, parameters: { A: '1' } };
  expect(starterSources(project)).toEqual({ 'top.v': text(1) });
});

test('a folder may hold other files, but if one is in the way, nothing is written', async () => {
  const cwd = scratch({ 'notes.txt': 'mine' });
  mkdirSync(join(cwd, 'fpga'));
  writeFileSync(join(cwd, 'fpga/Makefile'), 'mine');
  const refusal = await cli(['new', '.'], { cwd });
  expect(refusal).toMatchObject({ status: 2, stderr: expect.stringContaining('fpga/Makefile is there already') });
  expect(contentsOf(cwd)).toEqual(['fpga', 'fpga/Makefile', 'notes.txt']);
  expect(readFileSync(join(cwd, 'fpga/Makefile'), 'utf8')).toBe('mine');

  expect(await cli(['new', 'fpga'], { cwd })).toMatchObject({ status: 0 });
  expect(readFileSync(join(cwd, 'fpga/Makefile'), 'utf8')).toBe('mine');
});

test('a link that leads nowhere is not written through', async () => {
  const cwd = scratch();
  symlinkSync('elsewhere', join(cwd, 'info.yaml'));
  expect(await cli(['new', '.'], { cwd })).toMatchObject({ status: 2 });
  expect(contentsOf(cwd)).toEqual(['info.yaml']);
});

test('a write that fails half way leaves nothing', async () => {
  const cwd = scratch();
  // No file may pass 4 kB, which the first few do not.
  const limited = ['-c', 'ulimit -f 4; exec "$@"', 'bash', process.execPath, BIN, 'new', 'deep/mine'];
  const { status, stderr } = await execute('bash', limited, { cwd });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^snake-asic: cannot write deep\/mine\/src\/.*\n$/)]);
  expect(existsSync(join(cwd, 'deep'))).toBe(false);
});
