// The snake: its two ends, and a ring of the moves that lead from the tail to the head.
// A move takes two bits where a cell, {x, y}, would take eight; the ring has room for 128, and a win needs 102.
// push moves the head to ahead. pop moves the tail along the oldest move.

`default_nettype none

module body_ring (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       clear,
    input  wire       push,
    input  wire       pop,
    input  wire [1:0] heading,
    output reg  [7:0] head,
    output reg  [7:0] tail,
    output wire [7:0] ahead,
    output wire       at_wall
);
  localparam [7:0] NEST = 8'h28;
  localparam [1:0] NORTH = 2'd0, SOUTH = 2'd1, WEST = 2'd2;

  // It has no reset: an entry is written before it is read.
  reg [1:0] moves[0:127];
  reg [6:0] head_ptr;
  reg [6:0] tail_ptr;

  function [7:0] neighbour(input [3:0] x, input [3:0] y, input [1:0] direction);
    neighbour =
        direction == NORTH ? {x, y - 4'd1} :
        direction == SOUTH ? {x, y + 4'd1} :
        direction == WEST  ? {x - 4'd1, y} :
                             {x + 4'd1, y};
  endfunction

  wire [3:0] head_x = head[7:4];
  wire [3:0] head_y = head[3:0];
  assign ahead = neighbour(head_x, head_y, heading);
  assign at_wall =
      heading == NORTH ? head_y == 4'd0 :
      heading == SOUTH ? head_y == 4'd15 :
      heading == WEST  ? head_x == 4'd0 :
                         head_x == 4'd15;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      head     <= NEST;
      tail     <= NEST;
      head_ptr <= 7'd0;
      tail_ptr <= 7'd0;
    end else if (clear) begin
      head <= NEST;
      tail <= NEST;
      head_ptr <= 7'd0;
      tail_ptr <= 7'd0;
    end else if (push) begin
      head <= ahead;
      moves[head_ptr] <= heading;
      head_ptr <= head_ptr + 7'd1;
    end else if (pop) begin
      tail <= neighbour(tail[7:4], tail[3:0], moves[tail_ptr]);
      tail_ptr <= tail_ptr + 7'd1;
    end
endmodule

`default_nettype wire
