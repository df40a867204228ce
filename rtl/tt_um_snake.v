// The Tiny Tapeout wrapper: snake_top on the shuttle's standard ports.
// ena, uio_in and ui_in[7:4] are unused.

`default_nettype none

module tt_um_snake #(
    // 0: the chip as its datasheet describes it. 1: the chip as taped out, errata included.
    parameter SILICON = 0,
    // Halves the game timer's period and step this many times, to shorten a simulation. The real chip has 0.
    parameter TIMER_SHIFT = 0
) (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       ena,
    input  wire [7:0] ui_in,
    input  wire [7:0] uio_in,
    output wire [7:0] uo_out,
    output wire [7:0] uio_out,
    output wire [7:0] uio_oe
);
  wire       MAX_DIN;
  wire       MAX_CLK;
  wire       MAX_CS;
  wire [3:0] HEX0;
  wire [3:0] HEX1;

  snake_top #(.SILICON(SILICON != 0), .TIMER_SHIFT(TIMER_SHIFT)) snake_top (
      .CLOCK_10(clk), .SW(rst_n), .KEY(ui_in[3:0]),
      .MAX_DIN(MAX_DIN), .MAX_CLK(MAX_CLK), .MAX_CS(MAX_CS), .HEX0(HEX0), .HEX1(HEX1)
  );

  assign uo_out = {HEX0, 1'b0, MAX_CS, MAX_CLK, MAX_DIN};
  assign uio_out = {4'd0, HEX1};
  assign uio_oe = 8'h0f;

  wire unused = &{ena, uio_in, ui_in[7:4]};
endmodule

`default_nettype wire
