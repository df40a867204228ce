// `cosim` passes only what it has judged as written, fails only what is wrong, and names the true cause.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { parseScript } from '../../../model/index.ts';
import { unexercisedBy } from '../../../model/verify/unexercised.ts';
import { RTL_FOLDER } from '../../../tui/host/verilog-project.ts';
import { BIN, cli, execute, scratch } from '../support/cli.ts';
import { cosimulateFiles, editedRtl, foreignRtl, PORTS, wrapper } from '../support/cosim.ts';

const cosim = (input, args, options = {}) => cli(['cosim', '-', ...args], { input, ...options });
const judge = (rtl, text = '500 end') =>
  cosimulateFiles(parseScript(text, { chip: 'silicon' }), { rtl: [rtl], atPins: true });
/** A top whose `uio_oe` comes from `extra`. */
const enabledBy = (extra) => wrapper(extra).replace('assign uio_oe = 15;', '');
const STUB = `module tt_um_snake (${PORTS}); assign {uo_out, uio_out, uio_oe} = 24'h04000f; endmodule`;

describe('a pass is earned', () => {
  test('a parameter keeps its default unless it is asked for', async () => {
    const rtl = ['--rtl', editedRtl(['tt_um_snake.v', 'SILICON = 0', 'SILICON = 1'])];
    expect(await cosim('17000 end', rtl)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('--chip silicon'),
    });
    expect(await cosim('17000 end', [...rtl, '--param', 'SILICON=0'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Parameters set: SILICON = 0'),
    });
  });

  test('a timer that --param shortens on one side is named as the cause', async () => {
    const { status, stdout } = await cosim('40000 end', ['--rtl', RTL_FOLDER, '--param', 'TIMER_SHIFT=7']);
    expect(status).toBe(1);
    expect(stdout).toContain('to set both, use --timer-shift');
    expect(stdout).not.toContain('Look at');
  });

  test('a shortened timer is another chip, unless both sides are given it', async () => {
    const rtl = editedRtl(['tt_um_snake.v', 'TIMER_SHIFT = 0', 'TIMER_SHIFT = 8']);
    expect((await judge(rtl, '20000 end')).mismatch.cycle).toBeGreaterThan(19_500);
    expect(await cosim('20000 end', ['--chip', 'silicon', '--rtl', rtl, '--timer-shift', '8'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Timer: TIMER_SHIFT is 8'),
    });
  });

  test('the verdict is reached though nobody reads the trace', async () => {
    const rtl = foreignRtl(wrapper('initial #200000 force uio_oe = 1;'));
    const args = ['-c', '"$@" | head -n 1; exit $PIPESTATUS', '', process.execPath, BIN, 'cosim', '-', '--vcd', '-'];
    expect(await execute('bash', [...args, '--rtl', rtl], { input: '3000 end' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('MISMATCH'),
    });
  });

  test('and a pass stays one though nobody reads the report either', async () => {
    const args = [
      '-c',
      '"$@" 2>&1 | head -n 1; exit $PIPESTATUS',
      '',
      process.execPath,
      BIN,
      'cosim',
      '-',
      '--vcd',
      '-',
    ];
    expect((await execute('bash', args, { input: '3000 end' })).status).toBe(0);
  });

  test.for(['7 end', '0 press reset\n500 end'])('a run in which nothing changes is no pass: %j', async (script) => {
    const refusal = { status: 2, stdout: '', stderr: expect.stringContaining('no output changed on either side') };
    expect(await cosim(script, ['--rtl', foreignRtl(STUB)])).toMatchObject(refusal);
  });

  test('a narrow port is not padded into a pass', async () => {
    const top = wrapper('', PORTS.replace(', uio_oe', ', output [3:0] uio_oe'));
    await expect(judge(foreignRtl(top))).rejects.toThrow('uio_oe of tt_um_snake has 4 bits');
  });

  test('a wrapper of any name is the design', async () => {
    const outer = `module mine (${PORTS}); wire [7:0] o; assign uo_out = {o[7:2], o[0], o[1]};
      tt_um_snake core (clk, rst_n, ena, ui_in, uio_in, o, uio_out, uio_oe); endmodule`;
    expect((await judge(foreignRtl(wrapper(), { 'mine.v': outer }))).mismatch.cycle).toBe(30);
  });

  test('a pulse on MAX_CLK within a cycle fails, and a glitch of settling gates does not', async () => {
    const gated = (gate) =>
      foreignRtl(wrapper().replace('assign #3', `${gate} assign`).replace('low[2:0]}', 'low[2], low[1] & on, low[0]}'));
    const { status, stdout } = await cosim('500 end', ['--rtl', gated('wire on = !clk;')]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/^MISMATCH .* at cycle 31 .*\n {2}MAX_CLK pulses to 0 and back/);
    const glitch = 'reg on = 1; always @(posedge clk) begin #1 on = 0; #2 on = 1; end';
    expect((await judge(gated(glitch))).mismatch).toBeUndefined();
  });

  test.for([
    ['a pulse on another pin', 'clk ? 0 : 15', /^MISMATCH .* at cycle 1 .*\n {2}uio_oe pulses to 8'h00 and back/],
    ['a pin that floats for half a cycle', "clk ? 8'bz : 15", /^MISMATCH .*\n {2}uio_oe pulses to x and back/],
    ['a wrong pin in the first reset', 'rst_n ? 15 : 0', /^MISMATCH .* before cycle 0\n {2}uio_oe is 8'h00 in the/],
  ])('%s fails', async ([, value, report]) => {
    const result = await cosim('500 end', [
      '--chip',
      'silicon',
      '--rtl',
      foreignRtl(enabledBy(`assign uio_oe = ${value};`)),
    ]);
    expect(result).toMatchObject({ status: 1, stdout: expect.stringMatching(report) });
  });

  test('it names the inputs that were held or left open, and drives any supplies', async () => {
    const top = wrapper('', `input VDPWR, VSS, spare, ${PORTS}`).replace('= 15', '= VDPWR & !VSS ? 15 : 0');
    const { status, stdout } = await cosim('500 end', ['--chip', 'silicon', '--rtl', foreignRtl(top)]);
    expect(status).toBe(0);
    expect(stdout).toContain('Inputs left unconnected, and so z: spare\n');
    expect(stdout).toContain('  inputs: ena low, uio_in other than 0\n');
  });

  const missedBy = (text, chip = 'datasheet') => unexercisedBy(parseScript(text, { chip }));

  test('it says what was not exercised', () => {
    expect(missedBy('10ms tap up\n20ms tap right\n100ms end')).toEqual({
      buttons: ['left', 'down', 'reset'],
      events: ['a timed move', 'a crash into a wall', 'a crash into itself', "a carry into the score's tens"],
      states: ['snake_top.game_core.state OVER'],
    });
    const { buttons, events, states } = missedBy('8s tap reset\n9s end');
    expect([buttons.includes('reset'), states]).toEqual([false, []]);
    expect(events).toEqual(['eating', 'a crash into itself', "a carry into the score's tens"]);
    expect(missedBy('1s end', getChip('arcade')).buttons).toEqual(expect.arrayContaining(['start', 'select']));
  });

  test('a move counts once the pins show it, though its refresh has not ended', () => {
    expect(missedBy('10ms tap up\n20ms tap right\n21ms end')).toMatchObject({ buttons: ['left', 'down', 'reset'] });
    expect(missedBy('10ms tap up\n10.1ms end').buttons).toContain('up');
  });

  test('a press that changes nothing exercises no button, and a refused reversal is no timed move', () => {
    expect(missedBy('10ms tap right\n600ms end').buttons).toContain('right');
    expect(missedBy('10ms tap left\n100ms end', 'silicon').events).toContain('a timed move');
  });

  test('--ignore leaves out only what it names, and the verdict says so', async () => {
    const rtl = ['--chip', 'silicon', '--rtl', foreignRtl(enabledBy("assign uio_oe = 8'h3f;"))];
    expect(await cosim('500 end', [...rtl, '--ignore', 'UIO_OE'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('HEX1, uio_out[7:4]\nIgnored: uio_oe\n'),
    });
    const { status, stdout } = await cosim('500 end', [...rtl, '--ignore', 'uio_oe[4]']);
    expect(status).toBe(1);
    expect(stdout).toMatch(/uio_oe\[5\] is 1 in the Verilog.*--ignore 'uio_oe\[4\]'/s);
  });
});

const TIMED_FLOP = `module timed_flop (output reg Q, input CK, D, R);
  reg note;
  wire late_ck, late_d, late_r;
  always @(posedge late_ck) Q <= late_d & late_r;
  specify
    specparam hold = 0;
    ifnone (posedge CK => (Q : D)) = (0, 0);
    $setuphold(posedge CK &&& (R == 1'b1), negedge D, 0:0:0, hold, note, , , late_ck, late_d);
    $recrem(posedge R, posedge CK, 0, 0, note,,, late_r, late_ck); // not $setuphold(a, b);
  endspecify
endmodule`;
const ROM = (name) => `reg [7:0] rom [0:0]; initial $readmemh(${name}, rom); assign uio_oe = rom[0];`;

describe('a right design passes', () => {
  const DESIGNS = {
    'a dump of its own that stops and starts': () =>
      foreignRtl(wrapper('initial begin $dumplimit(99); #9000 $dumpoff; #9000 $dumpon; end')),
    'a file of macros that sorts after the file that tests them': () =>
      foreignRtl(enabledBy('tie t (uio_oe);'), {
        'cells.v': '`ifdef PLAIN\n`include "plain.vh"\n`else\n`include "timed.vh"\n`endif\n',
        'plain.vh': 'module tie (output [7:0] Y); assign Y = 15; endmodule\n',
        'timed.vh': 'module tie (output [7:0] Y); endmodule\n',
        'settings.v': '`define PLAIN\n',
      }),
    'data beside the source': () => foreignRtl(enabledBy(ROM('"on.hex"')), { 'on.hex': '\ufeff0f\r\n' }),
    'data whose name is put together': () =>
      foreignRtl(enabledBy(`localparam DIR = "./"; ${ROM('{DIR, "on.hex"}')}`), { 'on.hex': '0f\n' }),
    'cells that are clocked through a timing check': () =>
      foreignRtl(enabledBy("wire on; timed_flop f (on, clk, 1'b1, 1'b1); assign uio_oe = {4{on}};"), {
        'cell.v': TIMED_FLOP,
      }),
    'a top that a macro names': () =>
      foreignRtl(`\`define TOP tt_um_snake\n${wrapper().replace('tt_um_snake', '`TOP')}`),
    'a byte-order mark in an included file': () =>
      foreignRtl('`include "top.vh"\n', { 'top.vh': `\ufeff${wrapper()}` }),
    'a quote in a name, and a stale file that does not compile': () =>
      foreignRtl('', { 'a"b $x.v': wrapper(), 'old.v': 'module old (input a); wire; endmodule' }),
  };

  test.for(Object.keys(DESIGNS))('with %s', async (title) => {
    expect(await judge(DESIGNS[title]())).toMatchObject({ mismatch: undefined, cycles: 500 });
  });

  test.for([60, 99])('with outputs %i ns late, and a reset that cuts a cycle short', async (delay) => {
    const rtl = foreignRtl(wrapper().replace('#3', `#${delay}`));
    expect(await judge(rtl, '31 press reset\n33 release reset\n100 end')).toMatchObject({
      mismatch: undefined,
      unjudged: 1,
    });
  });

  test('but a quick design is still judged on the cycle before a reset', async () => {
    const rtl = foreignRtl(
      enabledBy('reg [7:0] on = 15; assign uio_oe = on; initial begin #4000 on = 0; #60 on = 15; end'),
    );
    expect((await judge(rtl, '31 press reset\n100 end')).mismatch.cycle).toBe(30);
  });

  test.for(['1', "4'sd2"])('built with FC16 = %s, by cosim and by check', async (value) => {
    const cwd = scratch();
    const args = ['--chip', 'arcade', '--rtl', RTL_FOLDER, '--param', `FC16=${value}`, '--vcd', 'fc16.vcd'];
    expect(await cosim('30000 end', args, { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('FC-16'),
    });
    const check = (...more) => cli(['check', 'fc16.vcd', '--chip', 'arcade', ...more], { cwd });
    expect(await check()).toMatchObject({ status: 1, stdout: expect.stringContaining('use --fc16') });
    expect((await check('--fc16')).status).toBe(0);
  });

  test('with macros, parameters and data from the options, and whatever is in the current folder', async () => {
    const top = enabledBy(`parameter FILE = "none"; ${ROM('FILE')}`).replace('SILICON(1)', 'SILICON(`AS_MADE)');
    const cwd = scratch({ 'on.hex': 'ff\n' });
    const args = ['--rtl', foreignRtl(top, { 'on.hex': '0f\n' }), '-D', 'AS_MADE', '--param', 'FILE=on.hex'];
    expect(await cosim('100 press key7\n500 end', args, { cwd })).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('Parameters set: FILE = "on.hex"\nMacros set: AS_MADE = 1\n'),
    });
  });
});

describe('the true cause is named', () => {
  test.for([
    [
      'SystemVerilog that lacks a module',
      wrapper('logic a; always_ff @(posedge clk) a <= 1;\ngone g (a);'),
      /v:9: .*gone/,
    ],
    ['a slip in SystemVerilog', wrapper("logic a; always_ff @(posedge clk) a <= '1;\nwire;"), /v:9: syntax error/],
    ['a slip in Verilog with a word of SystemVerilog', wrapper('wire bit;\nwire;'), /v:9: syntax error/],
    ['a harmless complaint', `${wrapper('timed_flop f ();\ngone g (clk);')}${TIMED_FLOP}`, /v:9: .*type: gone/],
    ['missing data', enabledBy(ROM('"gone.hex"')), /tt_um_snake.v:8: \$readmemh cannot open gone.hex/],
    ['a misspelt keyword before the top', wrapper().replace('module', 'modul'), /tt_um_snake.v:1: syntax error/],
    ['an undefined macro', wrapper('wire w = `GONE;'), /v:8: syntax error \(warning: macro GONE undefined/],
    ['an unknown system task', wrapper('initial $gone;'), /cannot run the Verilog: .*v:8: .*\$gone/],
    [
      'an output declared as an input',
      wrapper('', PORTS.replace(', uio_oe', ', input [7:0] uio_oe')),
      /is declared as an input/,
    ],
    ['UTF-16', Buffer.from(`\ufeff${wrapper()}`, 'utf16le'), /tt_um_snake.v is UTF-16/],
  ])('for %s', async ([, top, message]) => {
    await expect(judge(foreignRtl(top))).rejects.toThrow(message);
  });

  test("a mismatch comes with Icarus's own warnings and errors", async () => {
    const extra = 'reg [7:0] on; always @* on = 15; assign uio_oe = on;\ninitial $error("no enables");';
    const { status, stdout } = await cosim('500 end', ['--rtl', foreignRtl(enabledBy(extra))]);
    expect(status).toBe(1);
    expect(stdout).toMatch(/Icarus said:\n {2}ERROR: .*v:9: no enables\n.*tt_um_snake.v:8: warning: .*never trigger/);
  });

  test('the temporary folder may have any name, and is blamed if it cannot be written', async () => {
    const TMPDIR = join(scratch(), 'a $b `c` "d" \\é');
    mkdirSync(TMPDIR);
    const env = { ...process.env, TMPDIR };
    const rtl = foreignRtl(enabledBy(ROM('"on.hex"')), { 'on.hex': '0f\n' });
    expect(await cosim('100 end', ['--rtl', rtl], { env })).toMatchObject({ status: 0, stderr: '' });
    const args = ['-c', 'ulimit -f 1; exec "$@"', '', process.execPath, BIN, 'cosim', '-'];
    expect(await execute('sh', args, { env, input: '100 end' })).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/^snake-asic: cannot write Icarus's temporary files in .*\n$/),
    });
  });
});

test('the trace does not replace a file that a source includes or reads', async () => {
  const rtl = foreignRtl(`\`include "defs"\n${enabledBy(ROM('"on.txt"'))}`, { 'on.txt': '0f\n' });
  writeFileSync(join(rtl, 'defs'), '// nothing yet\n');
  for (const name of ['defs', 'on.txt']) {
    const before = readFileSync(join(rtl, name), 'utf8');
    expect((await cosim('100 end', ['--rtl', rtl, '--vcd', join(rtl, name)])).stderr).toContain('also an input');
    expect(readFileSync(join(rtl, name), 'utf8')).toBe(before);
  }
});
