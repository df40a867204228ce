// The Verilog testbench. It holds the chip in reset for a few cycles, then takes the inputs from standard input.
// Inputs change shortly before the clock falls, so a register on the wrong edge shows as a cycle early.

import { CYCLE_NS } from '../../model/board/clock.ts';
import { inputLevels } from '../../model/board/inputs.ts';
import type { Signal } from '../../model/kit/signal.ts';
import type { Script } from '../../model/script.ts';
import type { StagedProject } from './staging.ts';

export const TESTBENCH = 'cosim_tb';
/** A root of its own runs first, and so opens the trace before any `$dumpfile` in the chip's Verilog can. */
const OPENER = 'cosim_opener';
export const ROOT_OPTIONS = ['-s', OPENER, '-s', TESTBENCH];
/** The descriptor to which the testbench writes its trace. */
const TRACE_DESCRIPTOR = 3;

/** The time of the rising edge of cycle 0. */
export const FIRST_EDGE_NS = 10 * CYCLE_NS;
/** How long after a rising edge the inputs for the next one change. */
export const INPUT_DELAY_NS = 45;

/** A line of the testbench that names something inside the chip, which someone else's Verilog may not have. */
export interface Hook {
  /** A path below the chip's top module. */
  readonly name: string;
  readonly line: string;
}

/** The supply ports that a netlist may have, under the names of Tiny Tapeout's foundries, and the net for each. */
export const SUPPLIES: ReadonlyMap<string, string> = new Map([
  ...['VPWR', 'VDPWR', 'VAPWR', 'VDD', 'vccd1'].map((name) => [name, 'power'] as const),
  ...['VGND', 'VSS', 'vssd1'].map((name) => [name, 'ground'] as const),
]);

/** Icarus dumps a memory's words only if each is named. */
export function dumpHooks(signals: readonly Signal[]): Hook[] {
  return signals.map(({ path }) => ({ name: path, line: `initial $dumpvars(0, dut.${path});` }));
}

export const DUMP_ALL_HOOK: Hook = { name: 'dut', line: 'initial $dumpvars(0, dut);' };

/** `dataFolders` are where `$readmemh` looks for a file that is not in the current folder. */
export function testbench(
  { top, parameters }: Pick<StagedProject, 'top' | 'parameters'>,
  hooks: readonly Hook[],
  dataFolders: readonly string[] = ['.'],
  supplyPorts: readonly string[] = [],
): string {
  const instance = `\\${top} ${parameters ? `#(${parameters}) ` : ''}dut`;
  const supplies = supplyPorts.map((port) => `, .${port}(${SUPPLIES.get(port)})`).join('');
  // Icarus adds ".vcd" to a file name with no dot in it.
  return `\`timescale 1ns / 1ns
module ${OPENER};
  initial begin
    $readmempath("${dataFolders.join(':')}");
    $dumpfile("/dev/fd/./${TRACE_DESCRIPTOR}");
    $dumpvars(0, ${TESTBENCH}.clk);
  end
endmodule

module ${TESTBENCH};
  reg        clk = 1'b0;
  reg        rst_n = 1'b1;
  reg  [7:0] ui_in = 8'hff;
  wire [7:0] uo_out, uio_out, uio_oe;
  supply1    power;
  supply0    ground;

  ${instance} (
      .clk(clk), .rst_n(rst_n), .ena(1'b1), .ui_in(ui_in), .uio_in(8'h00),
      .uo_out(uo_out), .uio_out(uio_out), .uio_oe(uio_oe)${supplies}
  );

  initial begin
    #${CYCLE_NS / 2};
    forever begin
      #${CYCLE_NS / 2} clk = 1'b1;
      #${CYCLE_NS / 2} clk = 1'b0;
    end
  end

  initial begin : stimulus
    reg [63:0] delay;
    reg [ 8:0] levels;
    while ($fscanf(32'h8000_0000, "%d %h", delay, levels) == 2) #delay {rst_n, ui_in} = levels;
    $finish;
  end

  initial $dumpvars(0, rst_n, ui_in, uo_out, uio_out, uio_oe);
${hooks.map(({ line }) => `  ${line}\n`).join('')}endmodule
`;
}

/** What the testbench reads: a delay in nanoseconds, then `{rst_n, ui_in}`. It ends on the edge after the last. */
export function* stimulus({ events, end }: Script): Generator<string> {
  let [now, levels] = [0, 0x0ff];
  const lineAt = (time: number): string => {
    const delay = time - now;
    now = time;
    return `${delay} ${levels.toString(16)}\n`;
  };
  yield lineAt(INPUT_DELAY_NS);
  for (const { cycle, ui_in, rst_n } of inputLevels(events)) {
    if (cycle >= end) break;
    levels = (rst_n << 8) | ui_in;
    yield lineAt(FIRST_EDGE_NS + (cycle - 1) * CYCLE_NS + INPUT_DELAY_NS);
  }
  yield lineAt(FIRST_EDGE_NS + end * CYCLE_NS);
}
