// Sends 16-bit words to the MAX7219 chain, high bit first, at four slow_clk pulses a bit: 650 cycles a word.
// It takes word on an edge in WAIT with valid high. ready is high again for at least one cycle after each word.
// MAX_CS stays low for as long as valid is high between words; its rise latches them.

`default_nettype none

module spi_driver (
    input  wire        clk,
    input  wire        rst_n,
    input  wire        slow_clk,

    input  wire [15:0] word,
    input  wire        valid,
    output reg         ready,

    output reg         MAX_DIN,
    output reg         MAX_CLK,
    output reg         MAX_CS
);
  localparam [2:0] WAIT = 3'd0, DATA = 3'd1, HOLD = 3'd2, RISE = 3'd3, FALL = 3'd4, DONE = 3'd5;

  reg [ 2:0] state;
  reg [15:0] shift;
  reg [ 4:0] bits_left;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      ready     <= 1'b0;
      MAX_DIN   <= 1'b0;
      MAX_CLK   <= 1'b0;
      MAX_CS    <= 1'b1;
      state     <= WAIT;
      shift     <= 16'd0;
      bits_left <= 5'd16;
    end else if (state == WAIT) begin
      MAX_CS <= !valid;
      ready <= !valid;
      bits_left <= 5'd16;
      if (valid) begin
        shift <= word;
        state <= DATA;
      end
    end else if (slow_clk)
      case (state)
        DATA: begin
          MAX_DIN <= shift[15];
          state <= HOLD;
        end
        HOLD: begin
          state <= RISE;
        end
        RISE: begin
          MAX_CLK <= 1'b1;
          state <= FALL;
        end
        FALL: begin
          MAX_CLK <= 1'b0;
          shift <= {shift[14:0], 1'b0};
          bits_left <= bits_left - 5'd1;
          if (bits_left == 5'd1) state <= DONE;
          else state <= DATA;
        end
        DONE: begin
          ready <= 1'b1;
          state <= WAIT;
        end
        default: ;
      endcase
endmodule

`default_nettype wire
