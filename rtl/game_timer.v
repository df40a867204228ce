// Paces the game. game_tick is high for one cycle every period + 1 microseconds: half a second at first.
// Each cycle with set_timer high takes one step off the period.

`default_nettype none

module game_timer #(
    parameter [0:0] SILICON = 1'b0,
    parameter TIMER_SHIFT = 0
) (
    input  wire clk,
    input  wire rst_n,
    input  wire slow_clk,
    input  wire set_timer,
    output reg  game_tick
);
  localparam E2_PERIOD_WRAPS = SILICON;

  localparam [19:0] FIRST_PERIOD = 20'd499_999 >> TIMER_SHIFT;
  localparam [19:0] STEP = 20'd16_384 >> TIMER_SHIFT;

  reg [19:0] count;
  reg [19:0] period;

  wire expired = E2_PERIOD_WRAPS ? count == period : count >= period;
  wire shorten = E2_PERIOD_WRAPS ? set_timer : set_timer && period >= STEP;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      game_tick <= 1'b0;
      count     <= 20'd0;
      period    <= FIRST_PERIOD;
    end else begin
      game_tick <= 1'b0;
      if (slow_clk) begin
        if (expired) begin
          count <= 20'd0;
          game_tick <= 1'b1;
        end else count <= count + 20'd1;
      end
      if (shorten) period <= period - STEP;
    end
endmodule

`default_nettype wire
