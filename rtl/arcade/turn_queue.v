// The heading, and up to two turns that wait for their ticks. step takes the first of them.
// upcoming and latest are the headings after one move and after two, so an empty queue has all three equal.
// Only a key at right angles to latest is a turn, which rules out reversal.

`default_nettype none

module turn_queue (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       clear,
    input  wire       playing,
    input  wire [3:0] arrows,  // pulses: down, up, right, left
    input  wire       step,
    output reg  [1:0] heading
);
  localparam [1:0] NORTH = 2'd0, SOUTH = 2'd1, WEST = 2'd2, EAST = 2'd3;

  reg [1:0] upcoming;
  reg [1:0] latest;
  reg [3:0] deferred;  // of two keys pressed on one cycle, the one that must go second

  wire [3:0] asked = arrows | deferred;
  wire [3:0] across = latest[1] ? 4'b1100 : 4'b0011;
  wire       turns = playing && upcoming == latest && (asked & across) != 4'd0;
  wire [1:0] turn = latest[1] ? (asked[2] ? NORTH : SOUTH) : (asked[0] ? WEST : EAST);

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      heading  <= EAST;
      upcoming <= EAST;
      latest   <= EAST;
      deferred <= 4'd0;
    end else begin
      deferred <= turns ? arrows & ~across : 4'd0;
      if (clear) begin
        heading <= EAST;
        upcoming <= EAST;
        latest <= EAST;
      end else begin
        if (step) begin
          heading <= upcoming;
          upcoming <= latest;
        end
        if (turns) begin
          latest <= turn;
          if (step || upcoming == heading) upcoming <= turn;
        end
      end
    end
endmodule

`default_nettype wire
