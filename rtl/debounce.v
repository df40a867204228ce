// Cleans the keys, which are active low. A key's clean level changes once eight samples in a row agree.
// Samples are taken on every cycle, or on every 13th with erratum E1.

`default_nettype none

module debounce #(
    parameter [0:0] SILICON = 1'b0,
    parameter KEYS = 4
) (
    input  wire            clk,
    input  wire            rst_n,
    input  wire [KEYS-1:0] pins,
    output wire [KEYS-1:0] keys
);
  localparam E1_SLOW_SAMPLES = SILICON;
  localparam E1_RESETS_PRESSED = SILICON;

  localparam [0:0] RESET_LEVEL = E1_RESETS_PRESSED ? 1'b0 : 1'b1;

  reg [3:0] counter;
  wire sample = E1_SLOW_SAMPLES ? counter == 4'd12 : 1'b1;

  always @(posedge clk or negedge rst_n)
    if (!rst_n) counter <= 4'd0;
    else counter <= sample ? 4'd0 : counter + 4'd1;

  genvar n;
  generate
    for (n = 0; n < KEYS; n = n + 1) begin : key
      reg [7:0] history;
      reg       clean;

      always @(posedge clk or negedge rst_n)
        if (!rst_n) begin
          history <= {8{RESET_LEVEL}};
          clean   <= RESET_LEVEL;
        end else begin
          if (sample) history <= {history[6:0], pins[n]};
          if (history == 8'hff) clean <= 1'b1;
          else if (history == 8'h00) clean <= 1'b0;
        end

      assign keys[n] = clean;
    end
  endgenerate
endmodule

`default_nettype wire
