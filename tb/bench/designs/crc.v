// A loop that is unrolled into deep logic, in which each step is used twice.

module tt_um_crc (
    input  wire       clk,
    input  wire       rst_n,
    input  wire       ena,
    input  wire [7:0] ui_in,
    input  wire [7:0] uio_in,
    output wire [7:0] uo_out,
    output wire [7:0] uio_out,
    output wire [7:0] uio_oe
);
  reg [31:0] crc, next;
  reg [7:0] count;
  wire [15:0] data = {ui_in, count};
  integer n;

  always @* begin
    next = crc;
    for (n = 0; n < 16; n = n + 1) next = next[0] ^ data[n] ? next >> 1 ^ 32'hedb88320 : next >> 1;
  end

  always @(posedge clk) {crc, count} <= rst_n ? {next, count + 8'd1} : 40'd0;

  assign {uo_out, uio_out} = crc[31:16];
  assign uio_oe = 8'hff;
endmodule
