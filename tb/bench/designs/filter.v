// A 32-tap filter with a memory, on a clock that a register makes.

module tt_um_filter (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       ena,
    input  wire [7:0] ui_in,
    input  wire [7:0] uio_in,
    output wire [7:0] uo_out,
    output wire [7:0] uio_out,
    output wire [7:0] uio_oe
);
  reg half;
  reg signed [11:0] delay[0:31];
  reg signed [23:0] total, result;
  reg [11:0] echo[0:1023];
  reg [9:0] place;
  integer n, k;

  always @(posedge clk) half <= rst_n && !half;

  always @* begin
    total = 0;
    for (k = 0; k < 32; k = k + 1) total = total + delay[k] * (k * 37 % 101 - 50);
  end

  always @(posedge half) begin
    delay[0] <= echo[place] ^ {ui_in, place[3:0]};
    for (n = 1; n < 32; n = n + 1) delay[n] <= delay[n-1];
    result <= total;
    echo[place] <= result[17:6];
    place <= place + 10'd1;
  end

  assign {uo_out, uio_out} = result[19:4];
  assign uio_oe = 8'hff;
endmodule
