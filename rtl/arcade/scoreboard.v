// The score and the best score since reset, in BCD. A win is ten tens: A0.
// new_best says that this game has beaten the earlier ones.

`default_nettype none

module scoreboard (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       clear,
    input  wire       ate,
    output wire [7:0] score,
    output reg  [7:0] best,
    output reg        new_best
);
  wire [3:0] units;
  wire [3:0] tens;

  // The silicon build is the one that counts past 99.
  bcd_score #(.SILICON(1'b1)) bcd_score (
      .clk(clk), .rst_n(rst_n), .clear(clear), .ate(ate), .units(units), .tens(tens)
  );
  assign score = {tens, units};

  always @(posedge clk or negedge rst_n)
    if (!rst_n) begin
      best     <= 8'd0;
      new_best <= 1'b0;
    end else if (clear) new_best <= 1'b0;
    else if (score > best) begin
      best <= score;
      new_best <= 1'b1;
    end
endmodule

`default_nettype wire
