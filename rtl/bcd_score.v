// Counts apples in two BCD digits, one for each cycle with ate high; clear starts again from 00.
// It stops at 99; with erratum E8 the tens go on through A to F.

`default_nettype none

module bcd_score #(
    parameter [0:0] SILICON = 1'b0
) (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       clear,
    input  wire       ate,
    output reg  [3:0] units,
    output reg  [3:0] tens
);
  localparam E8_PASSES_99 = SILICON;

  wire counts = E8_PASSES_99 ? ate : ate && (tens != 4'd9 || units != 4'd9);

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      units <= 4'd0;
      tens  <= 4'd0;
    end else if (clear) begin
      units <= 4'd0;
      tens <= 4'd0;
    end else if (counts) begin
      if (units < 4'd9) units <= units + 4'd1;
      else begin
        units <= 4'd0;
        tens  <= tens + 4'd1;
      end
    end
endmodule

`default_nettype wire
