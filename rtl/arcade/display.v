// Keeps the panel up to date. After reset it sets the MAX7219s up. After each change in the game it copies the
// picture, a row on each cycle, and then sends from the copy while the game goes on.
// A digit is two rows, n and n + 8, and takes 2,600 cycles. Only those that changed are sent, and then always digit 8.

`default_nettype none

module display #(
    parameter [0:0] FC16 = 1'b0
) (
    input  wire        clk,
    input  wire        rst_n,

    input  wire        changed,
    input  wire        resting,
    output wire        reading,

    // To and from screens. While sending, y is the digit less one, or 11 to 15 for the set-up words.
    output reg  [ 3:0] y,
    input  wire [15:0] pixels,

    // To and from spi_driver
    output wire [15:0] word,
    output wire        valid,
    input  wire        ready
);
  localparam [2:0] SEEK = 3'd0, SEND = 3'd1, LATCH = 3'd2, IDLE = 3'd3, COPY = 3'd4;

  reg [ 2:0] state;
  reg [15:0] shown[0:15];
  reg        stale;
  reg [ 7:0] dirty;     // a bit for each digit
  reg [ 1:0] quadrant;  // counts down: the farthest module's word goes first

  wire [2:0] digit = y[2:0];
  wire       setting_up = y[3];

  // No decoding, intensity 2, scan all digits, leave shutdown, no display test.
  wire [15:0] setup_word =
      digit == 3'd3 ? 16'h0900 :
      digit == 3'd4 ? 16'h0a02 :
      digit == 3'd5 ? 16'h0b07 :
      digit == 3'd6 ? 16'h0c01 :
                      16'h0f00;

  // Our modules have their leftmost column in the low bit. FC-16 modules have it in the high bit, and chain leftwards.
  wire [15:0] row = shown[{quadrant[1], digit}];
  wire [ 7:0] half = quadrant[0] != FC16 ? row[7:0] : row[15:8];
  wire [ 7:0] mirrored = {half[0], half[1], half[2], half[3], half[4], half[5], half[6], half[7]};

  assign reading = state == COPY || state == IDLE && stale;
  assign word = setting_up ? setup_word : {4'd0, y + 4'd1, FC16 ? half : mirrored};
  assign valid = state == SEND;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin : reset
      integer n;
      for (n = 0; n < 16; n = n + 1) shown[n] <= 16'd0;
      y        <= 4'd11;
      state    <= SEEK;
      stale    <= 1'b1;
      dirty    <= 8'hff;
      quadrant <= 2'd3;
    end else begin
      if (changed) stale <= 1'b1;

      case (state)
        SEEK:
          if (dirty == 8'd0) state <= IDLE;
          else if (dirty[digit] || digit == 3'd7) state <= SEND;
          else y <= y + 4'd1;

        SEND:
          if (ready) begin
            quadrant <= quadrant - 2'd1;
            if (quadrant == 2'd0) state <= LATCH;
          end

        LATCH:
          if (ready) begin
            if (y == 4'd7) dirty <= 8'd0;
            y <= y + 4'd1;
            if (digit == 3'd7) state <= IDLE;
            else state <= SEEK;
          end

        IDLE:
          if (stale && resting) begin
            stale <= 1'b0;
            y <= 4'd0;
            state <= COPY;
          end

        COPY: begin
          shown[y] <= pixels;
          if (pixels != shown[y]) dirty <= dirty | 8'd1 << digit;
          y <= y + 4'd1;
          if (y == 4'd15) state <= SEEK;
        end

        default: ;
      endcase
    end
endmodule

`default_nettype wire
