// Turns key levels, which are active low, into one pulse for each press.
// A press counts at once. The same key counts again only after it is up and no key has moved for 5 ms,
// so a contact that bounces for longer than debounce can tell still pauses the game just once.

`default_nettype none

module key_presses #(
    parameter TIMER_SHIFT = 0
) (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       slow_clk,
    input  wire [5:0] keys,
    output wire [5:0] pressed
);
  localparam [12:0] SETTLE_TIME = 13'd5000 >> TIMER_SHIFT;

  reg [ 5:0] previous;
  reg [ 5:0] armed;
  reg [12:0] settling;

  assign pressed = armed & ~keys;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      previous <= 6'h3f;
      armed    <= 6'h3f;
      settling <= 13'd0;
    end else begin
      previous <= keys;
      if (keys != previous) begin
        armed <= armed & keys;
        settling <= SETTLE_TIME;
      end else if (settling == 13'd0) armed <= keys;
      else if (slow_clk) settling <= settling - 13'd1;
    end
endmodule

`default_nettype wire
