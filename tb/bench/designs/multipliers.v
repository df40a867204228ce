// Wide and signed arithmetic on every cycle.

module tt_um_multipliers (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       ena,
    input  wire [7:0] ui_in,
    input  wire [7:0] uio_in,
    output wire [7:0] uo_out,
    output wire [7:0] uio_out,
    output wire [7:0] uio_oe
);
  reg [63:0] state;
  reg [127:0] product;
  reg signed [47:0] sum;
  reg [31:0] quotient;

  always @(posedge clk)
    if (!rst_n) {state, product, sum, quotient} <= 1;
    else begin
      state <= state * 64'd6364136223846793005 + {ui_in, 1'b1};
      product <= state * {product[95:64], ~state[63:32]};
      sum <= (sum >>> 1) + $signed(state[63:40]) * $signed(product[87:64]);
      quotient <= product[127:96] / {state[60:50], 1'b1};
    end

  assign {uo_out, uio_out} = sum[35:20] ^ quotient[15:0];
  assign uio_oe = 8'hff;
endmodule
