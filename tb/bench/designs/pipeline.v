// Thousands of flip-flops, all of which change on every cycle.

module tt_um_pipeline #(parameter STAGES = 256) (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       ena,
    input  wire [7:0] ui_in,
    input  wire [7:0] uio_in,
    output wire [7:0] uo_out,
    output wire [7:0] uio_out,
    output wire [7:0] uio_oe
);
  reg [15:0] count;
  wire [15:0] tap[0:STAGES];

  always @(posedge clk) count <= rst_n ? count + {8'd1, ui_in} : 16'd0;
  assign tap[0] = count;

  genvar n;
  for (n = 0; n < STAGES; n = n + 1) begin : stage
    reg [15:0] value;
    always @(posedge clk or negedge rst_n)
      if (!rst_n) value <= n;
      else value <= n % 2 ? value + tap[n] : {value[12:0], value[15:13]} ^ tap[n];
    assign tap[n+1] = value;
  end

  assign {uo_out, uio_out} = tap[STAGES];
  assign uio_oe = 8'hff;
endmodule
