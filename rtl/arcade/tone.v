// Drives the speaker with a square wave at the pitch of note. During a rest the pin is low.

`default_nettype none

module tone #(
    parameter TIMER_SHIFT = 0
) (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       slow_clk,
    input  wire [3:0] note,
    output reg        SPEAKER
);
  localparam [3:0] __ = 4'd0;

  // In microseconds, equally tempered from A4 = 440 Hz.
  localparam [191:0] HALF_PERIODS = {
      12'd0,    12'd3034, 12'd2863, 12'd2551,  // __ E3 F3 G3
      12'd2273, 12'd2025, 12'd1911, 12'd1703,  // A3 B3 C4 D4
      12'd1517, 12'd1432, 12'd1276, 12'd1136,  // E4 F4 G4 A4
      12'd956,  12'd758,  12'd638,  12'd478    // C5 E5 G5 C6
  };
  wire [11:0] half_period = HALF_PERIODS[8'd12*{4'd0, ~note}+:12];

  reg [11:0] count;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      SPEAKER <= 1'b0;
      count   <= 12'd0;
    end else if (slow_clk) begin
      if (count > 12'd1) count <= count - 12'd1;
      else begin
        SPEAKER <= !SPEAKER && note != __;
        count <= half_period >> TIMER_SHIFT;
      end
    end
endmodule

`default_nettype wire
