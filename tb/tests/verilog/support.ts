import { join } from 'node:path';
import { expect } from 'vitest';
import { Simulator } from '../../../model/sim/simulator.ts';
import { designOf } from '../../../model/verilog/design.ts';
import { readNetlist } from '../../../model/verilog/read.ts';
import { execute, scratch } from '../support/cli.ts';
import { PORTS } from './random-verilog.ts';

/** A top module around `body`, whose first line is line 3. */
export const topWith = (body) => `module top (${PORTS});\n${body}\nendmodule\n`;

/** A module whose output is its parameter `K`. */
export const part = (parameters) => `module part #(${parameters}) (output [7:0] y); assign y = K; endmodule\n`;

export function projectOf(text, files = {}) {
  const settings = { searchFolders: [], defines: {}, parameters: {} };
  return { top: 'top', sources: ['top.sv'], files: { 'top.sv': text, ...files }, ...settings };
}

export const read = (text, files) => readNetlist(projectOf(text, files));

/** What `uo_out` is before cycle 0. */
export const uoOutOf = async (text) => simulatorOf(await read(text)).peek('uo_out');

export function simulatorOf(reading, skip = true) {
  return new Simulator(designOf(reading), { skip, inputs: { ena: 1, ui_in: 0xff }, steady: ['ena', 'uio_in'] });
}

/** A line for each change of the pins, and one with the values of `names` after each of `steps`. */
export function ourLines(simulator, names, steps) {
  const lines = [];
  simulator.watch([simulator.design.signal('uo_out'), simulator.design.signal('uio_out')], (changes) => {
    for (let n = 0; n < changes.length; n++)
      lines.push(`pins ${changes.cycle(n)} ${changes.value(n, 0)} ${changes.value(n, 1)}`);
  });
  for (const { cycles, ui_in, rst_n = 1 } of steps) {
    simulator.poke('ui_in', ui_in);
    simulator.poke('rst_n', rst_n);
    simulator.run(cycles);
    lines.push(...names.map((name) => `${name} ${simulator.peekBigInt(name)}`));
  }
  return lines;
}

/** The same lines, from Icarus. `ena` is low until the wires have their first values, which Verilog counts as edges. */
export async function icarusLines(text, names, steps) {
  const bench = `module bench;
    reg clk = 0, rst_n = 1, ena = 0; reg [7:0] ui_in = 255; wire [7:0] uo_out, uio_out; integer cycle = 0, last = -1;
    top top(.clk(clk), .rst_n(rst_n), .ena(ena), .ui_in(ui_in), .uio_in(8'd0), .uo_out(uo_out), .uio_out(uio_out), .uio_oe());
    task step(input integer cycles, input [7:0] keys, input level); begin
      ui_in = keys; rst_n = level;
      repeat (cycles) begin
        #1 clk = 1; #1 clk = 0; #1;
        if ({uo_out, uio_out} !== last) $display("pins %0d %0d %0d", cycle, uo_out, uio_out);
        last = {uo_out, uio_out}; cycle = cycle + 1;
      end
      ${names.map((name) => `$display("${name} %0d", $unsigned(top.${name}));`).join('\n')}
    end endtask
    initial begin
      #1 ena = 1; #1 rst_n = 0; repeat (9) begin #1 clk = 1; #1 clk = 0; end #1;
      ${steps.map(({ cycles, ui_in, rst_n = 1 }) => `step(${cycles}, ${ui_in}, ${rst_n});`).join('\n')}
    end
  endmodule`;
  const cwd = scratch({ 'top.sv': text, 'bench.sv': bench });
  const compiled = await execute('iverilog', ['-g2012', '-o', 'bench', 'top.sv', 'bench.sv'], { cwd });
  if (compiled.status !== 0) throw new Error(`${compiled.stderr}\n${text}`);
  // Icarus hangs on a few random designs, and then ignores any gentler signal.
  const ran = await execute('vvp', ['-n', join(cwd, 'bench')], { timeout: 120_000, killSignal: 'SIGKILL' });
  if (ran.status === null) throw new Error(`Icarus did not finish\n${text}`);
  return ran.stdout.match(/^\S+ [\dxXzZ ]+$/gm);
}

const STEPS = Array.from({ length: 60 }, (_, n) => ({
  cycles: 1 + (n % 3),
  ui_in: (n * 73 + (n >> 2)) & 255,
  rst_n: Number(n !== 40),
}));

export const withPins = (body) => topWith(`${body}\nassign uio_out = 0; assign uio_oe = 0;`);

/** The pins, and the signals with these `names`, must be as in Icarus while the inputs move. */
export async function expectAsInIcarus(text, names = [], textForIcarus = text) {
  const expected = await icarusLines(textForIcarus, names, STEPS);
  expect(expected.length).toBeGreaterThan(3);
  expect(ourLines(simulatorOf(await read(text)), names, STEPS)).toEqual(expected);
}
