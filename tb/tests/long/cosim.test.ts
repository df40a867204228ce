import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { Board, parseScript } from '../../../model/index.ts';
import { elaborate } from '../../../model/verilog/elaborate.ts';
import { projectOfChip, RTL_FOLDER } from '../../../tui/host/verilog-project.ts';
import { moveChange, succeed, testbench } from '../cosim/other-testbenches.ts';
import { cli, scratch } from '../support/cli.ts';
import { expectAgreement } from '../support/cosim.ts';

const HALF_AN_HOUR = { timeout: 1_800_000 };

test.for(['datasheet', 'silicon'])(
  '%s agrees through its first timed move, at the real period',
  HALF_AN_HOUR,
  async (chip) => {
    const script = parseScript('5030000 end', { chip });
    await expectAgreement(script);
    const board = new Board({ chip });
    board.run(script.end);
    expect(board.game.head).toEqual({ x: 3, y: 8 });
    expect(board.peekLabel('game_core.state')).toBe('IDLE');
  },
);

test('check passes a trace from Verilator, and fails it with an edge moved', HALF_AN_HOUR, async () => {
  const cwd = scratch({ 'tb.v': testbench().replace("4'bz", "4'hf") });
  // Verilator's makefiles refuse a folder with a space in its name.
  const build = mkdtempSync(join(tmpdir(), 'verilator-'));
  onTestFinished(() => rmSync(build, { recursive: true }));
  const options = ['--binary', '--trace', '--timescale', '1ns/1ns', '-Wno-fatal', '--Mdir', build];
  await succeed('verilator', [...options, '-y', RTL_FOLDER, 'tb.v'], cwd);
  await succeed(join(build, 'Vtb'), [], cwd);

  const check = (input) => cli(['check', '-', '--chip', 'silicon'], { input });
  const good = readFileSync(join(cwd, 'trace.vcd'), 'utf8');
  expect(await check(good)).toMatchObject({ status: 0, stdout: expect.stringContaining('on all 1840') });
  const { vcd, from } = moveChange(good, 'uo_out', 500, 100);
  expect(await check(vcd)).toMatchObject({
    status: 1,
    stdout: expect.stringContaining(`at cycle ${(from - 350) / 100} `),
  });
});

const CELLS = `\`timescale 1ns / 10ps
module \\$_NAND_ (input A, B, output Y); nand #0.12 (Y, A, B); endmodule
module \\$_AND_ (input A, B, output Y); and #0.15 (Y, A, B); endmodule
module \\$_NOT_ (input A, output Y); not #0.05 (Y, A); endmodule
module \\$_MUX_ (input A, B, S, output Y); assign #0.2 Y = S ? B : A; endmodule
module \\$_DFF_P_ (input C, D, output reg Q); always @(posedge C) Q <= #0.3 D; endmodule
module \\$_DFF_PN0_ (input C, D, R, output reg Q); always @(posedge C, negedge R) Q <= #0.3 R ? D : 0; endmodule
module \\$_DFF_PN1_ (input C, D, R, output reg Q); always @(posedge C, negedge R) Q <= #0.3 R ? D : 1; endmodule
`;

test('cosim passes a netlist with its cell models, and tells which chip it is', HALF_AN_HOUR, async () => {
  const project = await projectOfChip(getChip('silicon'));
  const commands = [
    'synth -flatten -noabc',
    'dfflegalize -cell $_DFF_P_ x -cell $_DFF_PN?_ x',
    'aigmap -nand t:$_MUX_ %n; opt_clean -purge; splitnets',
    'write_verilog -noexpr -noattr netlist.v',
  ];
  const netlist = (await elaborate(project, commands)).files['netlist.v'];
  const cwd = scratch({ 'netlist.v': netlist, 'cells.v': CELLS });
  const cosim = (chip) =>
    cli(['cosim', '-', '--chip', chip, '--rtl', '.'], { cwd, input: '1000 tap up\n30000 tap right\n45000 end' });
  expect(await cosim('silicon')).toMatchObject({ status: 0, stderr: expect.not.stringContaining('snake-asic') });
  expect(await cosim('datasheet')).toMatchObject({ status: 1, stdout: expect.stringContaining('use --chip silicon') });
});
