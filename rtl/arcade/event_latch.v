// Holds one-cycle pulses until the game can act on them: when it is resting and the display is not reading it.
// So no key or tick is lost, and no picture is half old and half new. Each event is then high for one cycle.

`default_nettype none

module event_latch (
    input  wire       clk,
    input  wire       rst_n,
    input  wire [5:0] raised,
    input  wire       resting,
    input  wire       reading,
    output wire [5:0] events
);
  reg [5:0] pending;
  wire delivers = resting && !reading;

  assign events = delivers ? pending : 6'd0;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) pending <= 6'd0;
    else pending <= delivers ? raised : pending | raised;
endmodule

`default_nettype wire
