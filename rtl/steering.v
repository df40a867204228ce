// Remembers the direction last asked for. When keys are held together, the first in the list below wins.
// NOTE-01: the key labelled up, keys[3], steers south, which is down the panel.

`default_nettype none

module steering (
    input  wire       clk,
    input  wire       rst_n,
    input  wire [3:0] keys,
    output reg  [1:0] wanted
);
  localparam [1:0] NORTH = 2'd0, SOUTH = 2'd1, WEST = 2'd2, EAST = 2'd3;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) wanted <= EAST;
    else if (!keys[1]) wanted <= EAST;
    else if (!keys[0]) wanted <= WEST;
    else if (!keys[3]) wanted <= SOUTH;
    else if (!keys[2]) wanted <= NORTH;
endmodule

`default_nettype wire
