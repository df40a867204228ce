// Divides the 10 MHz clock by ten.
// slow_clk is an enable, high for one cycle in ten; it is not a second clock.

`default_nettype none

module clock_divider (
    input  wire clk,
    input  wire rst_n,
    output reg  slow_clk
);
  reg [3:0] counter;
  wire wraps = counter == 4'd9;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      slow_clk <= 1'b0;
      counter  <= 4'd0;
    end else begin
      slow_clk <= wraps;
      counter  <= wraps ? 4'd0 : counter + 4'd1;
    end
endmodule

`default_nettype wire
