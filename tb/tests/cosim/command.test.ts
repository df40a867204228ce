// `snake-asic cosim` as a user runs it, on the package's Verilog and on other people's.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { parseScript } from '../../../model/index.ts';
import { RTL_FOLDER } from '../../../tui/host/verilog-project.ts';
import { BIN, cli, execute, scratch } from '../support/cli.ts';
import { cosimulateFiles, editedRtl, foreignRtl, PORTS, wrapper } from '../support/cosim.ts';

/** Long enough for the two builds to part. */
const SCRIPT = '1000 tap up\n18000 end\n';
const cosim = (args, options = {}) => cli(['cosim', '-', ...args], { input: SCRIPT, ...options });

test('it passes, and keeps a trace that check passes too', async () => {
  const cwd = scratch();
  expect(await cosim(['--until', '1ms', '--vcd', 'my trace.vcd'], { cwd })).toMatchObject({
    status: 0,
    stdout:
      'PASS: the Verilog agrees with the datasheet chip on all 10000 cycles (1 ms)\n' +
      'Compared: 45 registers, 32 memory words and every output pin\n' +
      'Not exercised, so this run says nothing of them:\n' +
      '  buttons: left, right, up, down, reset\n' +
      "  game: a timed move, eating, a crash into a wall, a crash into itself, a carry into the score's tens\n" +
      '  game_core.state: SCAN, SEND, OVER, IDLE, LATCH, CHECK, PUSH, ADVANCE, POP\n',
  });
  expect(readFileSync(join(cwd, 'my trace.vcd'), 'utf8')).toContain(' at_wall ');
  expect((await cli(['check', 'my trace.vcd'], { cwd })).stdout).toContain('on all 10000 cycles');
});

test('with --vcd -, standard output has only the trace', async () => {
  const { stdout, stderr } = await cosim(['--until', '100', '--vcd', '-']);
  expect(stdout).toMatch(/^\$date/);
  expect(stdout).not.toContain('PASS:');
  expect(stderr).toContain('PASS');
});

test("a student's slip is traced from the pin to the line, and the command given reproduces it", async () => {
  const cwd = scratch({ 'my game.stim': SCRIPT });
  const rtl = editedRtl(['game_core.v', "16'h0a02", "16'h0a03"]);
  const { status, stdout } = await cli(['cosim', 'my game.stim', '--chip', 'silicon', '--rtl', rtl], { cwd });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^MISMATCH with the silicon chip at cycle 3860 .*\n.*yours sends the panel other words/);
  expect(stdout).toMatch(/0a03 \(intensity 3\) in yours, 0a02 .*\n\n {2}MAX_DIN is 1 in the Verilog/);
  expect(stdout).toMatch(/The first register goes wrong at cycle \d+ .*\n {2}snake_top.game_core.word is 16'h0a03/);
  expect(stdout).toContain('Look at what drives the wire game_core.setup_word');

  const command = stdout.split('\n').at(-2).replace('snake-asic', '"$0" "$1"');
  expect(await execute('sh', ['-c', command, process.execPath, BIN], { cwd })).toMatchObject({ status: 1, stdout });
  expect((await cli(['check', 'mismatch.vcd', '--chip', 'silicon'], { cwd })).stdout).toContain('at cycle 3860 ');
});

test('a register that is too narrow is named as that', async () => {
  const { stdout } = await cosim(['--rtl', editedRtl(['game_core.v', 'reg [ 2:0] delay', 'reg [ 1:0] delay'])]);
  expect(stdout).toContain('Look at the width of game_core.delay:\n  it has 2 bits in the Verilog, 3 in the model');
});

test('a register that differs without reaching a pin is no failure, but is told', async () => {
  const { status, stdout } = await cosim(['--rtl', editedRtl(['food_lfsr.v', "8'hff", "8'hfe"])]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/No pin shows it.* at cycle 0 .*\n {2}snake_top.food_lfsr.lfsr/);
});

test('memory words that start at zero are not blamed', async () => {
  const zeroed = 'reg [4:0] write_ptr; integer n; initial for (n = 0; n < 32; n = n + 1) entry[n] = 0;';
  const { stdout } = await cosim(['--rtl', editedRtl(['body_fifo.v', 'reg [4:0] write_ptr;', zeroed])]);
  expect(stdout).toMatch(/^PASS.*\nCompared: every output pin\n/);
  expect(stdout).not.toContain('differs');
});

test('Verilog that is another chip is named as that', async () => {
  const { status, stdout } = await cosim(['--rtl', foreignRtl(wrapper())]);
  expect(status).toBe(1);
  expect(stdout).toContain('MISMATCH with the datasheet chip');
  expect(stdout).toContain('use --chip silicon');
});

const ACCEPTED = {
  'gate delays and no timescale': () => foreignRtl(wrapper()),
  'a finer timescale': () => foreignRtl(`\`timescale 1ps/1fs\n${wrapper()}`),
  '`resetall': () => foreignRtl(`\`resetall\n${wrapper()}`),
  'CRLF and Latin-1': () => foreignRtl(Buffer.from(`// Avendaño\n${wrapper()}`.replaceAll('\n', '\r\n'), 'latin1')),
  'an include of a file in the same folder': () => foreignRtl(`\`include "debounce.v"\n${wrapper()}`),
  'a byte-order mark': () => foreignRtl(`\ufeff${wrapper()}`),
  'a header': () => foreignRtl(`\`include "a.vh"\n${wrapper('wire w = `ONE;')}`, { 'a.vh': '`define ONE 1\n' }),
  SystemVerilog: () => foreignRtl(wrapper("logic w; always_ff @(posedge clk) w <= '0;")),
  'a name that SystemVerilog reserves': () => foreignRtl(wrapper('wire bit = clk;')),
  'supply ports': () =>
    foreignRtl(wrapper('', `inout VPWR, VGND, ${PORTS}`).replace('= 15', '= VPWR & !VGND ? 15 : 0')),
  'its own dump and messages': () =>
    foreignRtl(wrapper('initial begin $dumpfile("own.vcd"); $dumpvars; $display("#1 hello"); end')),
  'its own testbench': () => foreignRtl(wrapper(), { 'tb.v': 'module tb; initial $finish; endmodule' }),
  'a testbench that Icarus cannot compile': () =>
    foreignRtl(wrapper(), { 'tb.sv': 'module tb(); assert property (@(posedge clk) a |=> b); endmodule' }),
  'macros in a file whose name sorts last': () => foreignRtl(wrapper('wire w = `ONE;'), { 'z.v': '`define ONE 1\n' }),
  'a package whose name sorts last': () =>
    foreignRtl(wrapper('import z::*; wire w = ONE;'), { 'z.sv': 'package z; localparam ONE = 1; endpackage' }),
};

test.for(Object.keys(ACCEPTED))("someone else's Verilog passes with %s", async (title) => {
  const cwd = scratch();
  const result = await cosim(['--chip', 'silicon', '--until', '2000', '--rtl', ACCEPTED[title]()], { cwd });
  expect(result).toMatchObject({ status: 0, stderr: '' });
  expect(readdirSync(cwd)).toEqual([]);
});

test('files and folders mix, and a file that is named twice counts once', async () => {
  const cwd = scratch();
  cpSync(RTL_FOLDER, join(cwd, "Zoë's $rtl"), { recursive: true });
  const { status } = await cosim(['--until', '100', '--rtl', "Zoë's $rtl/debounce.v", '.'], { cwd });
  expect(status).toBe(0);
});

const REFUSED = {
  'a syntax error': [wrapper('wire;'), /cannot compile the Verilog: .*my rtl\/tt_um_snake.v:8: syntax error/],
  'a syntax error after a byte-order mark': [`\ufeff${wrapper('wire;')}`, /my rtl\/tt_um_snake.v:8: syntax error/],
  'a missing module': [wrapper('cell_and g();'), /Unknown module type: cell_and; add the file/],
  'a missing include': [`${wrapper()}\`include "gone.vh"\n`, /Include file gone.vh not found/],
  'a missing port': [wrapper('', PORTS.replace(', ena', '')), /tt_um_snake has no port ena/],
  'only the top of another chip': ['', /no top module tt_um_snake; for its tt_um_snake_arcade, use --chip arcade/],
  'an early $finish': [
    wrapper('initial #51000 $finish;'),
    /ended after (499|500) of 18000 cycles.*look for a \$finish/,
  ],
  'a $finish at once': [wrapper('initial $finish;'), /ended after 0 of 18000 cycles/],
  'a $stop': [wrapper('initial #51000 $stop;'), /ended after (499|500) of 18000 cycles/],
  'a $fatal': [wrapper('initial #51000 $fatal(1, "\\033[2Jbad");'), /ended after .*\\u\{1b\}\[2Jbad/],
};

test.for(Object.keys(REFUSED))('%s gives one line and no verdict', async (title) => {
  const [top, message] = REFUSED[title];
  const { status, stdout, stderr } = await cosim(['--chip', 'silicon', '--rtl', foreignRtl(top)]);
  expect(stderr).toMatch(message);
  expect({ status, stdout, lines: stderr.split('\n').length }).toEqual({ status: 2, stdout: '', lines: 2 });
});

test('bad paths, no top and an empty run are refused', async () => {
  const cwd = scratch({ 'other.v': 'module other; endmodule' });
  mkdirSync(join(cwd, 'empty'));
  for (const [args, message] of [
    [['--rtl', 'gone.v'], 'there is no gone.v'],
    [['--rtl', 'other.v/x'], 'there is no other.v/x'],
    [['--top', 'other'], '--top is for your own Verilog'],
    [['--ignore', 'ui_in'], '"ui_in" is not an output'],
    [['--ignore', 'uo_out,uio_out,uio_oe'], 'no output to compare'],
    [['--rtl', 'empty'], 'empty has no .v or .sv file'],
    [['--rtl', 'other.v'], "no top module with Tiny Tapeout's ports"],
    [['--rtl', 'other.v', RTL_FOLDER, '--vcd', 'other.v'], 'also an input'],
    [['--until', '0'], 'compares nothing'],
  ]) {
    expect(await cosim(args, { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  }
});

test('outputs that nothing drives are a mismatch', async () => {
  const { status, stdout } = await cosim(['--rtl', foreignRtl(`module tt_um_snake (${PORTS}); endmodule`)]);
  expect(status).toBe(1);
  expect(stdout).toContain('at cycle 0 (0 us)\n  MAX_DIN is x in the Verilog, 0 in the model');
});

const ENDLESS_BLOCK = 'reg r = 0; initial #51000 while (1) r = !r;';

test.for([
  [
    'a combinational loop',
    'reg on = 0; initial #51000 on = 1; wire a, b; assign a = !b; assign b = on & a;',
    'tt_um_snake.v:8, where a is computed from b is computed from a',
  ],
  ['a block that never waits', ENDLESS_BLOCK, 'an always block with no delay'],
])('%s is reported as a hang', async ([, extra, cure]) => {
  const run = cosimulateFiles(parseScript(SCRIPT), { rtl: [foreignRtl(wrapper(extra))], atPins: true, patience: 2 });
  await expect(run).rejects.toThrow(/the simulation hangs after \d+ of 18000 cycles/);
  await expect(run).rejects.toThrow(cure);
});

const isSimulatingIn = async (folder) =>
  (await execute('ps', ['-Aww', '-o', 'args'])).stdout.includes(`vvp -n ${folder}`);

test.for(['SIGINT', 'SIGTERM', 'SIGQUIT'])('%s leaves no process and no file', async (signal) => {
  const [cwd, TMPDIR] = [scratch({ 'game.stim': SCRIPT }), scratch()];
  const args = ['cosim', 'game.stim', '--vcd', 'out.vcd', '--rtl', foreignRtl(wrapper(ENDLESS_BLOCK))];
  const child = spawn('sh', ['-c', 'ulimit -c 0; exec "$@"', '', process.execPath, BIN, ...args], {
    cwd,
    env: { ...process.env, TMPDIR },
  });
  const isSimulating = () => isSimulatingIn(TMPDIR);
  await vi.waitUntil(isSimulating, { timeout: 60_000 });
  child.kill(signal);
  expect(await once(child, 'exit')).toEqual([null, signal]);
  await vi.waitUntil(async () => !(await isSimulating()), { timeout: 60_000 });
  expect([readdirSync(TMPDIR), readdirSync(cwd)]).toEqual([[], ['game.stim']]);
});

test('vvp does not outlive a command that is killed', async () => {
  const [cwd, TMPDIR] = [scratch({ 'game.stim': SCRIPT }), scratch()];
  const args = [BIN, 'cosim', 'game.stim', '--rtl', foreignRtl(wrapper(ENDLESS_BLOCK))];
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, TMPDIR } });
  await vi.waitUntil(() => isSimulatingIn(TMPDIR), { timeout: 60_000 });
  child.kill('SIGKILL');
  await vi.waitUntil(() => readdirSync(TMPDIR).length === 0, { timeout: 60_000 });
  await vi.waitUntil(async () => !(await isSimulatingIn(TMPDIR)), { timeout: 60_000 });
});

test('a signal ends it while the reader of its trace keeps it waiting', async () => {
  const [cwd, TMPDIR] = [scratch({ 'game.stim': '1s end' }), scratch()];
  const args = [BIN, 'cosim', 'game.stim', '--vcd', '-'];
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, TMPDIR } });
  await vi.waitUntil(() => child.stdout.read(0) || child.stdout.readableLength >= child.stdout.readableHighWaterMark, {
    timeout: 60_000,
  });
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([null, 'SIGTERM']);
  expect(readdirSync(TMPDIR)).toEqual([]);
});
