// The game's two pulses. beat comes 16 times a second and times animation and music.
// tick moves the snake: every 250 ms at first, 2 ms sooner for each apple, and every 98 ms from apple 74 on.
// The wait for a beat starts afresh with each game, and the wait for a tick whenever playing rises.

`default_nettype none

module pacer #(
    parameter TIMER_SHIFT = 0
) (
    input  wire clk,
    input  wire rst_n,
    input  wire slow_clk,
    input  wire clear,
    input  wire playing,
    input  wire ate,
    output reg  beat,
    output reg  tick
);
  localparam [15:0] BEAT_PERIOD = 16'd62_499 >> TIMER_SHIFT;
  localparam [17:0] FIRST_PERIOD = 18'd249_999 >> TIMER_SHIFT;
  localparam [17:0] FAST_ENOUGH = 18'd99_999 >> TIMER_SHIFT;
  localparam [17:0] STEP = 18'd2048 >> TIMER_SHIFT;

  reg [15:0] beat_count;
  reg [17:0] count;
  reg [17:0] period;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      beat       <= 1'b0;
      beat_count <= 16'd0;
    end else begin
      beat <= 1'b0;
      if (slow_clk) begin
        if (clear) beat_count <= 16'd0;
        else if (beat_count == BEAT_PERIOD) begin
          beat <= 1'b1;
          beat_count <= 16'd0;
        end else beat_count <= beat_count + 16'd1;
      end
    end

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      tick  <= 1'b0;
      count <= 18'd0;
    end else begin
      tick <= 1'b0;
      if (slow_clk) begin
        if (!playing) count <= 18'd0;
        else if (count >= period) begin
          tick <= 1'b1;
          count <= 18'd0;
        end else count <= count + 18'd1;
      end
    end

  always @(posedge clk or negedge rst_n)
    if (!rst_n) period <= FIRST_PERIOD;
    else if (clear) period <= FIRST_PERIOD;
    else if (ate && period > FAST_ENOUGH) period <= period - STEP;
endmodule

`default_nettype wire
