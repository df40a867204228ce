// The source of places for food: an 8-bit LFSR that steps on every cycle.
// It visits all 255 non-zero values, or falls into a loop of 31 with erratum E4.

`default_nettype none

module food_lfsr #(
    parameter [0:0] SILICON = 1'b0
) (
    input  wire       clk,
    input  wire       rst_n,
    output reg  [7:0] lfsr
);
  localparam E4_SHIFTS_DOWN = SILICON;

  localparam [7:0] TAPS = 8'b1011_1000;
  wire feedback = ^(lfsr & TAPS);

  always @(posedge clk or negedge rst_n)
    if (!rst_n) lfsr <= 8'hff;
    else lfsr <= E4_SHIFTS_DOWN ? {feedback, lfsr[7:1]} : {lfsr[6:0], feedback};
endmodule

`default_nettype wire
