// Runs a chip in Icarus as fast as it goes, watching its pins. Its input and digest are those of verilator_main.cpp.

module icarus_bench;
  localparam STDIN = 32'h8000_0000;

  reg clk = 1'b0;
  reg rst_n = 1'b1;
  reg [7:0] ui_in = 8'hff;
  wire [15:0] pins;

  `TOP #(`PARAMETERS) chip (
      .clk(clk), .rst_n(rst_n), .ena(1'b1), .ui_in(ui_in), .uio_in(8'd0),
      .uo_out(pins[15:8]), .uio_out(pins[7:0]), .uio_oe()
  );

  reg [63:0] cycle = 0, next_change;
  reg [7:0] next_ui_in;
  reg next_rst_n;
  reg [31:0] digest = 0, last = ~0;

  initial begin
    #1 rst_n = 1'b0;
    #1;
    while ($fscanf(STDIN, "%d %d %d", next_change, next_ui_in, next_rst_n) == 3) begin
      while (cycle < next_change) begin
        #1 clk = 1'b1;
        #1 clk = 1'b0;
        if (pins != last) digest = (digest * 31 + cycle) * 31 + pins;
        last = pins;
        cycle = cycle + 1;
      end
      ui_in = next_ui_in;
      rst_n = next_rst_n;
    end
    $display("%0d", digest);
  end
endmodule
