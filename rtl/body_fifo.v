// The snake's body: a ring of 32 cells, each {x, y}. A move pushes the old head and pops the tail.
// segment is the entry at cursor, in the same cycle; more says that a newer entry follows it.

`default_nettype none

module body_fifo #(
    parameter [0:0] SILICON = 1'b0
) (
    input  wire       clk,
    input  wire       rst_n,

    input  wire       push,
    input  wire       pop,
    input  wire [7:0] head,
    output wire       full,
    output reg  [4:0] tail_ptr,

    input  wire [4:0] cursor,
    output wire [7:0] segment,
    output wire       more
);
  localparam E9_NO_FIRST_TAIL = SILICON;

  // Only entry 0 has a reset; the others are written before they are read.
  reg [7:0] entry[0:31];
  reg [4:0] write_ptr;
  reg       last_was_pop;

  wire empty = write_ptr == tail_ptr && last_was_pop;
  assign full = write_ptr == tail_ptr && !last_was_pop;
  assign segment = entry[cursor];
  assign more = !empty && cursor != write_ptr - 5'd1;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      tail_ptr     <= 5'd0;
      entry[0]     <= E9_NO_FIRST_TAIL ? 8'h00 : 8'h18;
      write_ptr    <= 5'd0;
      last_was_pop <= 1'b1;
    end else begin
      if (push && !full) begin
        entry[write_ptr] <= head;
        write_ptr <= write_ptr + 5'd1;
        last_was_pop <= 1'b0;
      end
      if (pop && !empty) begin
        tail_ptr <= tail_ptr + 5'd1;
        last_was_pop <= 1'b1;
      end
    end
endmodule

`default_nettype wire
