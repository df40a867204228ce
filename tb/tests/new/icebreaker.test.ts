import { expect, test } from 'vitest';
import { starterFiles } from '../../../model/verilog/starter/files.ts';
import { execute, scratch } from '../support/cli.ts';

// The PLL follows the formula in Lattice's guide, and locks late. The chip only reports what it is given.
const BENCH = `\`timescale 1ns / 1fs
module SB_PLL40_PAD #(parameter FEEDBACK_PATH = "", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0) (
    input PACKAGEPIN, RESETB, BYPASS, output reg PLLOUTGLOBAL = 0, output reg LOCK = 0);
  always #(500.0 / (12.0 * (DIVF + 1) / (DIVR + 1) / 2 ** DIVQ)) PLLOUTGLOBAL = !PLLOUTGLOBAL;
  initial #5000 LOCK = 1;
endmodule

module SB_GB (input USER_SIGNAL_TO_GLOBAL_BUFFER, output GLOBAL_BUFFER_OUTPUT);
  assign GLOBAL_BUFFER_OUTPUT = USER_SIGNAL_TO_GLOBAL_BUFFER;
endmodule

module probe (input clk, rst_n, ena, input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, uio_oe);
  assign {uo_out, uio_out} = {ui_in, 8'h09};
endmodule

module bench;
  reg button_n = 1;
  wire [7:0] uo;
  wire [3:0] tens;
  icebreaker #(.RESET_BITS(4)) board (.clk_12mhz(1'b0), .button_n(button_n), .ui(8'h5a), .uo(uo), .tens(tens));

  realtime rose, fell;
  initial begin
    #1 $display("rst_n %b at power-on", board.chip.rst_n);
    @(posedge board.chip.rst_n) $display("released at %0d us", $rtoi($realtime / 1000));
    @(posedge board.chip.clk) rose = $realtime;
    @(negedge board.chip.clk) fell = $realtime;
    @(posedge board.chip.clk) $display("period %0.3f ns, high %0.3f ns", $realtime - rose, fell - rose);
    $display("uo %h, tens %h", uo, tens);
    button_n = 0;
    #500 $display("rst_n %b with the button down", board.chip.rst_n);
    button_n = 1;
    #2500 $display("rst_n %b after it", board.chip.rst_n);
  end
  initial #20000 $finish;
endmodule
`;

test("the iCEBreaker's top module gives the chip 10 MHz, a reset after power-on, and its pins", async () => {
  const files = starterFiles('arcade', { top: 'probe', sources: [], files: {}, parameters: {} });
  const cwd = scratch({ 'bench.v': BENCH, 'icebreaker.v': files['fpga/icebreaker.v'] });
  expect(await execute('iverilog', ['-o', 'bench', 'bench.v', 'icebreaker.v'], { cwd })).toMatchObject({ status: 0 });
  // The lock comes at 5 us; then two cycles of synchronizer and sixteen of reset.
  expect((await execute('vvp', ['bench'], { cwd })).stdout).toContain(`rst_n 0 at power-on
released at 6 us
period 100.000 ns, high 50.000 ns
uo 5a, tens 9
rst_n 0 with the button down
rst_n 1 after it
`);
});
