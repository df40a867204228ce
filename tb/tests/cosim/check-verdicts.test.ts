// `check` compares the outermost pins, and fails a trace only when no guess of its own could be the cause.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BIN, cli, execute, scratch } from '../support/cli.ts';
import { editedRtl, PORTS } from '../support/cosim.ts';
import { check, traceOf } from './other-testbenches.ts';

const CHIP = "tt_um_snake dut (clk, rst_n, 1'b1, ui_in, 8'h0, uo_out, uio_out, uio_oe);";
const wrapped = (body) => ({
  chip: CHIP.replace('tt_um_snake', 'wrapper'),
  modules: `module wrapper (${PORTS}); wire [7:0] o; ${body} endmodule`,
});
const core = ({ clock = 'clk', keys = 'ui_in' } = {}) =>
  `tt_um_snake core (${clock}, rst_n, ena, ${keys}, uio_in, o, uio_out, uio_oe);`;
const SWAPPED = wrapped(`${core()} assign uo_out = {o[7:2], o[0], o[1]};`);

/** The clock rises at 50 ns, and reset is released at 300 ns, so the edge of cycle n is at 350 + 100 n ns. */
function bench({
  chip = CHIP,
  modules = '',
  clock = 'initial clk = 0; always #50 clk = !clk;',
  dump = '$dumpvars(1, tb);',
  play = '#20000;',
  rtl = undefined,
} = {}) {
  const verilog = `\`timescale 1ns / 1ps
module tb;
  reg clk, rst_n = 1;
  reg [7:0] ui_in = 8'hff;
  wire [7:0] uo_out, uio_out, uio_oe;
  ${chip}
  ${clock}
  task cycles(input integer count); repeat (count) @(posedge clk); endtask
  initial begin
    $dumpfile("trace.vcd"); ${dump}
    #1 rst_n = 0; #299 rst_n = 1;
    ${play} $finish;
  end
endmodule
${modules}`;
  return traceOf(verilog, rtl);
}
const judge = async (options, map = {}) => check(await bench(options), map, 'datasheet');

describe('the outermost pins are the chip', () => {
  test.for(['$dumpvars;', '$dumpvars(0, dut);'])('a wrapper that swaps two pins fails: %s', async (dump) => {
    const { mismatch, signals } = await judge({ ...SWAPPED, dump });
    expect(mismatch.cycle).toBe(30);
    expect(signals.outputs[0]).toMatch(/^tb\.(dut\.)?uo_out$/);
  });

  test('so does one that has only some of the pins, under their other names', async () => {
    const modules = `module board (input clk, rst_n, input [7:0] buttons, output MAX_DIN, MAX_CLK);
      wire [7:0] o; tt_um_snake core (clk, rst_n, 1'b1, buttons, 8'h0, o, , );
      assign {MAX_DIN, MAX_CLK} = o[1:0]; endmodule`;
    const chip = 'board dut (clk, rst_n, ui_in, , );';
    expect((await judge({ chip, modules, dump: '$dumpvars(0, dut);' })).mismatch.cycle).toBe(30);
  });

  test('so does one that swaps two keys', async () => {
    const wrapper = wrapped(`${core({ keys: '{ui_in[7:4], ui_in[2], ui_in[3], ui_in[1:0]}' })} assign uo_out = o;`);
    const dump = '$dumpvars(1, dut, dut.core);';
    expect((await judge({ ...wrapper, dump, play: 'ui_in[2] = 0; #6000000;' })).mismatch).toBeDefined();
  });

  test('so does one that chops MAX_CLK with the clock', async () => {
    const wrapper = wrapped(`${core()} assign uo_out = {o[7:2], o[1] & !clk, o[0]};`);
    expect((await judge(wrapper)).mismatch).toMatchObject({ cycle: 31, isPulse: true });
  });

  test('so does one that gates a data pin with the clock', async () => {
    const wrapper = wrapped(`${core()} assign uo_out = {o[7:1], o[0] & !clk};`);
    expect((await judge(wrapper)).mismatch).toMatchObject({ isPulse: true, differences: [{ name: 'MAX_DIN' }] });
  });

  test('and it does so without the clock in the trace', async () => {
    const wrapper = wrapped(`${core()} assign #1 uo_out = {o[7:1], o[0] & !clk};`);
    const clock = 'initial begin clk = 0; #60 forever #50 clk = !clk; end';
    const { mismatch } = await judge({ ...wrapper, clock, dump: '$dumpvars(0, rst_n, ui_in, uo_out);' });
    expect(mismatch).toMatchObject({ isPulse: true, differences: [{ name: 'MAX_DIN' }] });
  });

  test('so does one that is wrong only while the first reset lasts', async () => {
    const { status, stdout } = await cli(['check', '-'], {
      input: await bench(wrapped(`${core()} assign uo_out = rst_n ? o : 0;`)),
    });
    expect(status).toBe(1);
    expect(stdout).toMatch(/^MISMATCH .* in the reset before cycle 0\n {2}MAX_CS is 0 in the trace, 1 in the model/);
  });

  test('beside a monitor, the outermost pins are offered, and choosing them checks the wrapper', async () => {
    const vcd = await bench({
      chip: `${SWAPPED.chip} monitor watcher (rst_n, ui_in, uo_out ^ 8'h0);`,
      modules: `${SWAPPED.modules} module monitor (input rst_n, input [7:0] ui_in, uo_out); endmodule`,
      dump: '$dumpvars;',
    });
    expect(() => check(vcd)).toThrow('uo_out could be tb.dut.uo_out or tb.watcher.uo_out');
    expect(check(vcd, { uo_out: 'tb.dut.uo_out' }).mismatch.cycle).toBe(30);
  });

  test("an inner wire with a pin's name is not taken for the pin", async () => {
    const vcd = await bench({
      ...wrapped(`${core()} assign uo_out = o; wire MAX_CS = !o[2];`),
      dump: '$dumpvars(1, dut);',
    });
    expect(() => check(vcd)).toThrow('only in tb.dut.MAX_CS, which may be an inner wire');
    expect(check(vcd, { uo_out: 'uo_out' }).mismatch).toBeUndefined();
    expect(check(vcd, { MAX_CS: 'MAX_CS' }).mismatch.cycle).toBe(0);
  });

  test("a wrapper that mends its core's pins passes", async () => {
    const rtl = editedRtl(['tt_um_snake.v', 'MAX_CLK, MAX_DIN}', 'MAX_DIN, MAX_CLK}']);
    expect((await judge({ ...SWAPPED, rtl, dump: '$dumpvars;' })).mismatch).toBeUndefined();
  });
});

describe('inputs that race with the clock', () => {
  // Each change is a picosecond from the edge, and the times are then rounded, so no simulator's order matters.
  const AFTER = (cycles, change) => `cycles(${cycles}); #0.001 ${change};`;
  const BEFORE = (cycles, change) => `cycles(${cycles - 1}); #99.999 ${change}; @(posedge clk);`;
  const rounded = (vcd) => vcd.replace(/^#(\d+)/gm, (_, time) => `#${1000 * Math.round(time / 1000)}`);
  const judge = async (options) => check(rounded(await bench(options)), {}, 'datasheet');
  const pulse = (style) => `cycles(200); @(negedge clk) rst_n = 0; ${style(3, 'rst_n = 1')}`;
  const RESETS = `${pulse(AFTER)} ${pulse(BEFORE)} ${pulse(AFTER)} cycles(200);`;

  test('may be on one side of the edge for one reset, and on the other for the next', async () => {
    expect(await judge({ play: RESETS })).toMatchObject({ mismatch: undefined });
  });

  test('may be so for the keys', async () => {
    const play = `${AFTER(38_000, 'ui_in[2] = 0')} ${AFTER(200, 'ui_in[2] = 1')} ${BEFORE(24_000, 'ui_in[0] = 0')} cycles(2000);`;
    expect(await judge({ play })).toMatchObject({ mismatch: undefined, sides: 'mixed' });
  });

  test('do not pass a debouncer that takes seven samples for eight', async () => {
    const rtl = editedRtl(['debounce.v', "history == 8'h00", 'history[6:0] == 0']);
    const play = `${AFTER(38_000, 'ui_in[2] = 0')} ${AFTER(7, 'ui_in[2] = 1')} cycles(2000);`;
    await expect(judge({ rtl, play })).rejects.toThrow(/ui_in\[2\] races with the clock at cycle 37999 \(3.7999 ms\)/);
  });

  const EARLY = ['debounce.v', "history == 8'h00", 'history[6:0] == 0'];
  const press = (style) => `${style(38_000, 'ui_in[2] = 0')} cycles(500);`;
  // Icarus 13 cannot dump a generate block by its name, so its signals are named.
  const KEY = 'dut.snake_top.debounce.key[2]';
  const INSIDE = `$dumpvars(1, tb, dut.snake_top.clock_divider, ${KEY}.history, ${KEY}.clean);`;

  test("do not pass a design that is a cycle early, if the chip's registers show the side", async () => {
    await expect(judge({ rtl: editedRtl(EARLY), play: press(AFTER), dump: INSIDE })).rejects.toThrow(
      /only if ui_in\[2\] changed just before .* tb.dut.snake_top.debounce.key\[2\].history shows .* one cycle early/,
    );
  });

  test('nor one whose outputs are all a cycle late', async () => {
    const { chip, modules } = wrapped(
      `${core()} reg [7:0] late = 4; always @(posedge clk) late <= o; assign uo_out = late;`,
    );
    const verilog = (dump) => `\`timescale 1ns / 1ps
      module tb; reg clk = 0, rst_n = 0; reg [7:0] ui_in = 8'hff; wire [7:0] uo_out, uio_out, uio_oe; ${chip}
      always #50 clk = !clk;
      initial begin $dumpfile("trace.vcd"); ${dump} #349.999 rst_n = 1; #9000 $finish; end endmodule ${modules}`;
    const run = async (dump) => cli(['check', '-'], { input: rounded(await traceOf(verilog(dump))) });
    expect(await run('$dumpvars;')).toMatchObject({ status: 2, stderr: expect.stringContaining('one cycle late') });
    // The pins alone are those of a right design whose reset ends just after the edge.
    expect((await run('$dumpvars(1, tb);')).stdout).toContain('timing: on which cycle reset is first seen');
  });

  test('do not pass early keys by the pins alone, where reset comes after the edge', async () => {
    const play = `${pulse(AFTER)} ${press(AFTER)}`;
    await expect(judge({ rtl: editedRtl(EARLY), play })).rejects.toThrow(
      'or the design reads its keys one cycle early',
    );
  });

  test('pass a right design in that style, if its registers bear it out', async () => {
    const verdict = await judge({ play: `${pulse(AFTER)} ${press(BEFORE)}`, dump: INSIDE });
    expect(verdict).toMatchObject({ mismatch: undefined, unsettled: { keys: false, reset: true } });
    expect(verdict.sides).toEqual({ keysLead: true, resetLeads: false });
  });

  test('pass a right design that ignores a press of seven cycles, whose end no register shows', async () => {
    const play = `${pulse(AFTER)} ${BEFORE(38_000, 'ui_in[2] = 0')} ${BEFORE(7, 'ui_in[2] = 1')} cycles(2000);`;
    expect((await judge({ play, dump: INSIDE })).mismatch).toBeUndefined();
  });

  test('do not pass a core that runs on the falling edge', async () => {
    const { chip, modules } = wrapped(`${core({ clock: '!clk' })} assign uo_out = o;`);
    const vcd = await traceOf(`module tb;
      reg clk = 0, rst_n = 0; reg [7:0] ui_in = 8'hff; wire [7:0] uo_out, uio_out, uio_oe; ${chip}
      always #50 clk = !clk;
      initial begin $dumpfile("trace.vcd"); $dumpvars; repeat (5) @(posedge clk); rst_n <= 1; #9000 $finish; end
      endmodule ${modules}`);
    expect(() => check(vcd)).toThrow('shows that it changed just after');
  });

  test('do not excuse a wrong design, however many there are', async () => {
    const rtl = editedRtl(['game_core.v', "16'h0a02", "16'h0a03"]);
    const play = 'repeat (6000) @(posedge clk) ui_in <= $random;';
    expect((await judge({ rtl, play })).mismatch.cycle).toBe(3860);
  });

  test('do not move the report of a later fault', async () => {
    const play = `${RESETS} cycles(2000); @(negedge clk) force uio_oe = 0; cycles(9);`;
    expect((await judge({ play })).mismatch.differences.map(({ name }) => name)).toEqual(['uio_oe']);
  });
});

describe('a cycle that is cut short', () => {
  const late = (delay) => wrapped(`${core()} assign #${delay} uo_out = o;`);

  // MAX_CLK rises on cycle 30, at 3350 ns.
  test.for([
    ['the end', 60, '#3100;'],
    ['a reset', 60, '#3100 rst_n = 0; #300 rst_n = 1; #5000;'],
    ['a reset soon after the edge', 90, '#3070 rst_n = 0; #330 rst_n = 1; #5000;'],
  ])('by %s is not held against slow outputs', async ([, delay, play]) => {
    expect(await judge({ ...late(delay), play })).toMatchObject({ mismatch: undefined, unjudged: 1 });
  });

  test('by a reset on the very edge is not held against a design whose reset is synchronous', async () => {
    const wrapper = wrapped(`reg low = 0; always @(posedge clk) low <= !rst_n;
      tt_um_snake core (clk, !(low && !rst_n), ena, ui_in, uio_in, uo_out, uio_out, uio_oe);`);
    const play = 'cycles(99); rst_n <= 0; cycles(3); rst_n <= 1; cycles(99);';
    expect(await judge({ ...wrapper, play })).toMatchObject({ mismatch: undefined, unjudged: 1 });
  });

  test('is judged if the outputs are quick', async () => {
    const rtl = editedRtl(['spi_driver.v', "MAX_CLK <= 1'b1;", '']);
    expect((await judge({ rtl, play: '#3100;' })).mismatch.cycle).toBe(30);
  });
});

describe('the clock', () => {
  const FAST = 'initial clk = 0; always #5 clk = !clk;';
  const renamed = async (options, name) => (await bench(options)).replace(' clk ', ` ${name} `);

  test('may first rise from x', async () => {
    const clock = 'initial begin #1000 clk = 1; forever #50 clk = !clk; end';
    expect((await judge({ clock })).mismatch).toBeUndefined();
  });

  test.for(['clock', 'sys_clk', 'CLK100MHZ'])('is found under the name %s', async (name) => {
    const verdict = check(await renamed({ clock: FAST }, name), {}, 'datasheet');
    expect(verdict).toMatchObject({ mismatch: undefined, signals: { clock: `tb.${name}` } });
  });

  test('is trusted under such a name once the outputs bear it out', async () => {
    expect(check(await renamed({ ...SWAPPED, clock: FAST }, 'clock')).mismatch.cycle).toBe(30);
  });

  test.for([5, 41.667, 49.9, 100])(
    'gives no mismatch if it is not found, and half its period is %d ns',
    async (half) => {
      const vcd = await renamed({ clock: FAST.replace('#5', `#${half}`), play: '#200000;' }, 'tick');
      expect(() => check(vcd)).toThrow(/do not look like 10 MHz.*--map clk=SIGNAL/);
      expect(check(vcd, { clk: 'tick' }, 'datasheet').mismatch).toBeUndefined();
    },
  );

  test('is not needed to place inputs that change at any moment', async () => {
    const dump = '$dumpvars(0, rst_n, ui_in, uo_out);';
    const pulse = (delay) => `cycles(99); #10 rst_n = 0; cycles(2); #${delay} rst_n = 1;`;
    const clock = 'initial begin clk = 0; #49 forever #50 clk = !clk; end';
    const play = `${pulse(70)} ${pulse(20)} cycles(99);`;
    expect((await judge({ dump, clock, play })).mismatch).toBeUndefined();
  });

  test('gives no mismatch if a wrapper divides it', async () => {
    const wrapper = wrapped(
      `reg half = 0; always @(posedge clk) half <= !half; ${core({ clock: 'half' })} assign uo_out = o;`,
    );
    const vcd = await bench({ ...wrapper, dump: '$dumpvars;' });
    expect(() => check(vcd)).toThrow('tb.clk and tb.dut.core.clk do not run together');
    expect(check(vcd, { clk: 'core.clk' }).mismatch).toBeUndefined();
  });
});

test('a trace that lacks a button of the chip is not failed for it', async () => {
  const { stdout } = await cli(['run', '-', '--chip', 'arcade', '--vcd', '-'], { input: '1 tap start\n20ms end' });
  const vcd = stdout.replace('ui_in [4]', 'other');
  expect(() => check(vcd, {}, 'arcade')).toThrow('it has no ui_in[4], so start was taken as never pressed');
  expect(check(vcd, { 'ui_in[4]': 'other' }, 'arcade').mismatch).toBeUndefined();
});

test('a pass says where the dump stops', async () => {
  const { status, stdout } = await cli(['check', '-'], { input: await bench({ play: '#4700 $dumpoff; #20000;' }) });
  expect(status).toBe(0);
  expect(stdout).toContain('The dump stops at #5000000 (5 us)');
});

test('a reset that is low only at power-on, and does not act, is passed over for the next', async () => {
  // In SystemVerilog a variable has its first value before any block waits for an edge.
  const verilog = `module tb;
    reg clk = 0, rst_n = 0; reg [7:0] ui_in = 8'hff; wire [7:0] uo_out, uio_out, uio_oe;
    ${CHIP} always #50 clk = !clk;
    initial begin $dumpfile("trace.vcd"); $dumpvars(1, tb); #10 rst_n = 1; #290 rst_n = 0; #300 rst_n = 1; #9000 $finish; end
  endmodule`;
  expect(check(await traceOf(verilog, undefined, '2012'))).toMatchObject({ mismatch: undefined, released: 600n });
});

test('a reset that ends together with the first edge passes if it acted, and otherwise gives no verdict', async () => {
  const released = (assign) => `module tb;
    reg clk = 0, rst_n = 0; reg [7:0] ui_in = 8'hff; wire [7:0] uo_out, uio_out, uio_oe;
    ${CHIP} always #50 clk = !clk;
    initial begin $dumpfile("trace.vcd"); $dumpvars(1, tb); ${assign} #9000 $finish; end
  endmodule`;
  expect(check(await traceOf(released('@(posedge clk) rst_n <= 1;'), undefined, '2012')).mismatch).toBeUndefined();
  const missed = await traceOf(released('#50 rst_n = 1;'), undefined, '2012');
  expect(() => check(missed)).toThrow('at #50, so the chip may never have been reset');
});

test('a reset that ends while the dump is off gives no verdict', async () => {
  const vcd = await bench({
    clock: 'initial clk = 0; always #50 clk = !clk; initial begin #200 $dumpoff; #999 $dumpon; end',
  });
  expect(() => check(vcd)).toThrow('nothing to compare');
});

test('a trace that is cut off can fail, but cannot pass', async () => {
  const cut = (vcd) => cli(['check', '-'], { input: `${vcd}b1010` });
  expect((await cut(await bench(SWAPPED))).status).toBe(1);
  expect((await cut(await bench())).status).toBe(2);
});

test('--ignore leaves out a pin, and the command to see a mismatch again works for any file name', async () => {
  const cwd = scratch({ '-m.vcd': await bench({ ...SWAPPED, play: 'force uio_oe = 0; #9000;' }) });
  const { stdout } = await cli(['check', '--ignore', 'uio_oe', '--', '-m.vcd'], { cwd });
  expect(stdout).toMatch(/^MISMATCH .* cycle 30 .*Ignored: uio_oe\n/s);
  const command = stdout.split('\n').at(-2).replace('snake-asic', '"$0" "$1"');
  expect(await execute('sh', ['-c', command, process.execPath, BIN], { cwd })).toMatchObject({ status: 1, stdout });
  expect((await cli(['check', './-m.vcd', '--ignore', 'uio_oe,max_din,MAX_CLK'], { cwd })).status).toBe(0);
});

test("--record writes the trace's presses, and a mismatch is told in the game's terms", async () => {
  const script =
    '100000 press up\n110000 release up\n200000 press right\n210000 release right\n300000 press reset\n300003 release reset\n900000 end\n';
  const cwd = scratch();
  await cli(['run', '-', '--vcd', 'game.vcd'], { cwd, input: script });
  expect((await cli(['check', 'game.vcd', '--record', 'game.stim'], { cwd })).status).toBe(0);
  expect(readFileSync(join(cwd, 'game.stim'), 'utf8')).toBe(`# chip: datasheet\n${script}`);

  const { status, stdout, stderr } = await cli(['check', 'game.vcd', '--chip', 'silicon', '--record', '-'], { cwd });
  expect([status, stdout]).toEqual([1, `# chip: silicon\n${script}`]);
  expect(stderr).toMatch(/^MISMATCH.*\n.*yours draws a new picture.*\n\n {2}yours, score 00 +the chip, score 00/);
});

test('a pulse of reset between two edges is recorded as a reset that a script can make', async () => {
  const { events } = await judge({ play: '#5010 rst_n = 0; #5 rst_n = 1; #5000;' });
  expect([...events].map(({ cycle, action }) => `${cycle} ${action}`)).toEqual(['49 press', '50 release']);
});
