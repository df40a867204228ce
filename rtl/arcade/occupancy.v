// A bit for each cell that holds the snake or an obstacle, so that a collision check is one read.
// The game reads and writes the cell at probe; clear empties that cell's whole row. The display reads row y.
// Column 0 is a row's high bit, here and in every picture, so that a literal looks like what it draws.

`default_nettype none

module occupancy (
    input  wire        clk,
    input  wire        rst_n,

    input  wire [ 7:0] probe,
    input  wire        clear,
    input  wire        fill,
    input  wire        erase,
    output wire        taken,

    input  wire [ 3:0] y,
    output wire [15:0] occupied
);
  reg [15:0] rows[0:15];

  wire [ 3:0] probe_y = probe[3:0];
  wire [15:0] probed = rows[probe_y];
  wire [15:0] dot = 16'h8000 >> probe[7:4];
  assign taken = (probed & dot) != 16'd0;
  assign occupied = rows[y];

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin : reset
      integer n;
      for (n = 0; n < 16; n = n + 1) rows[n] <= 16'd0;
    end else if (clear) rows[probe_y] <= 16'd0;
    else if (fill) rows[probe_y] <= probed | dot;
    else if (erase) rows[probe_y] <= probed & ~dot;
endmodule

`default_nettype wire
