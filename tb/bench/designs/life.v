// The Game of Life on a 16 by 16 torus, with a generation on every cycle: logic made of single bits.

module tt_um_life (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       ena,
    input  wire [7:0] ui_in,
    input  wire [7:0] uio_in,
    output wire [7:0] uo_out,
    output wire [7:0] uio_out,
    output wire [7:0] uio_oe
);
  reg  [255:0] grid;
  wire [255:0] next;
  reg  [ 15:0] noise;

  genvar x, y;
  for (y = 0; y < 16; y = y + 1) begin : row
    for (x = 0; x < 16; x = x + 1) begin : column
      localparam UP = (y + 15) % 16 * 16, LEVEL = y * 16, DOWN = (y + 1) % 16 * 16;
      localparam LEFT = (x + 15) % 16, RIGHT = (x + 1) % 16;
      wire [3:0] neighbours = grid[UP+LEFT] + grid[UP+x] + grid[UP+RIGHT] + grid[LEVEL+LEFT] + grid[LEVEL+RIGHT]
          + grid[DOWN+LEFT] + grid[DOWN+x] + grid[DOWN+RIGHT];
      assign next[LEVEL+x] = neighbours == 3 || neighbours == 2 && grid[LEVEL+x];
    end
  end

  always @(posedge clk) begin
    noise <= rst_n ? {noise[14:0], ^(noise & 16'hb400)} : 16'd1;
    grid  <= rst_n ? next ^ (noise & {2{ui_in}}) : 256'd0;
  end

  assign {uo_out, uio_out} = grid[noise[3:0]*16+:16];
  assign uio_oe = 8'hff;
endmodule
