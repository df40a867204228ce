// Traces of rtl/ from testbenches written in other people's ways.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { VcdReader } from '../../../model/formats/vcd/reader.ts';
import { TraceCheck } from '../../../model/verify/replay/trace-check.ts';
import { RTL_FOLDER } from '../../../tui/host/verilog-project.ts';
import { execute, scratch } from '../support/cli.ts';

const TINY_TAPEOUT = `
  wire [7:0] uo_out, uio_out, uio_oe;
  tt_um_snake #(.SILICON(1)) dut (.clk(clock), .rst_n(nreset), .ena(1'b1), .ui_in({4'bz, buttons}), .uio_in(8'h0),
    .uo_out(uo_out), .uio_out(uio_out), .uio_oe(uio_oe));`;

export const snakeTop = (name) => `
  snake_top #(.SILICON(1)) ${name} (.CLOCK_10(clock), .SW(nreset), .KEY(buttons),
    .MAX_DIN(), .MAX_CLK(), .MAX_CS(), .HEX0(), .HEX1());`;

/**
 * A game on the silicon chip: a turn once it is idle, and a reset in the middle of the refresh.
 * `keys` and `reset` give the statement that waits for the next cycle and sets an input.
 */
export function testbench({
  timescale = '1ns / 1ns',
  halfPeriod = 50,
  keys = (value) => `@(negedge clock) buttons = ${value};`,
  reset = (value) => `@(negedge clock) nreset = ${value};`,
  before = 'nreset = 0; buttons = 15; cycles(3);',
  chip = TINY_TAPEOUT,
  dump = '$dumpvars;',
  during = '',
} = {}) {
  return `\`timescale ${timescale}
module tb;
  reg clock = 0, nreset;
  reg [3:0] buttons;
  always #${halfPeriod} clock = !clock;
  ${chip}
  task cycles(input integer count); repeat (count) @(posedge clock); endtask
  initial begin
    $dumpfile("trace.vcd");
    ${dump}
    ${before}
    ${reset(1)} cycles(16400);
    ${keys(11)} cycles(300);
    ${keys(15)} cycles(1000);
    ${during}
    ${reset(0)} ${reset(1)} cycles(700);
    @(negedge clock) $finish;
  end
endmodule
`;
}

export async function succeed(program, args, cwd) {
  const { status, stdout, stderr } = await execute(program, args, { cwd });
  expect(status, stdout + stderr).toBe(0);
}

export function icarusTrace(options) {
  return traceOf(testbench(options));
}

/** `verilog` must write trace.vcd. A module that it lacks comes from `rtl`. */
export async function traceOf(verilog, rtl = RTL_FOLDER, language = '2005') {
  const cwd = scratch({ 'tb.v': verilog });
  await succeed('iverilog', [`-g${language}`, '-o', 'tb', '-y', rtl, 'tb.v'], cwd);
  await succeed('vvp', ['-n', 'tb'], cwd);
  return readFileSync(join(cwd, 'trace.vcd'), 'utf8');
}

/** The verdict on a VCD's text. */
export function check(vcd, map = {}, chip = 'silicon') {
  let checking: TraceCheck;
  const reader = new VcdReader('trace.vcd', (trace) => {
    checking = new TraceCheck(trace, { chip, map: new Map(Object.entries(map)) });
  });
  reader.write(Buffer.from(vcd));
  reader.end();
  return checking.verdict();
}

/** Moves the `nth` change of the first variable called `name` by `ticks`. Returns the trace and the old time. */
export function moveChange(vcd, name, nth, ticks) {
  const [header, body] = vcd.split(/(?<=\$enddefinitions\s+\$end\n)/);
  const code = new RegExp(`\\$var \\w+ +\\d+ (\\S+) ${name} `).exec(header)[1];
  let time = 0;
  const lines = body.split('\n').flatMap((text) => {
    if (text.startsWith('#')) time = Number(text.slice(1));
    return /^(#|\$|$)/.test(text) ? [] : [{ time, text }];
  });
  const moved = lines.filter(({ text }) => text.replace(/^(b\w+ |.)/, '') === code)[nth];
  const from = moved.time;
  moved.time += ticks;
  const sorted = lines.sort((one, other) => one.time - other.time).map((line) => `#${line.time}\n${line.text}\n`);
  return { vcd: `${header}${sorted.join('')}#${time}\n`, from };
}
