// The fixed pictures, a slice of each at a time. They are five slices high, but for the banner's seven.

`default_nettype none

module artwork (
    input  wire [ 2:0] slice,
    output wire [31:0] banner,
    output wire [ 4:0] skull,
    output wire [ 2:0] prompt,
    output wire [ 3:0] quaver,
    output wire [ 4:0] apple,
    output wire [ 4:0] trophy,
    output wire [ 1:0] one,
    output wire [ 5:0] bars,
    output wire [13:0] win
);
  assign banner =
      slice == 3'd0 ? 32'b00111010010011001001011110000000 :
      slice == 3'd1 ? 32'b01000011010100101010010000000000 :
      slice == 3'd2 ? 32'b01000011010100101100010000000000 :
      slice == 3'd3 ? 32'b00110010110111101100011100000000 :
      slice == 3'd4 ? 32'b00001010110100101010010000000000 :
      slice == 3'd5 ? 32'b00001010010100101001010000000000 :
      slice == 3'd6 ? 32'b01110010010100101001011110000000 : 32'd0;

  assign skull =
      slice == 3'd0 ? 5'b01110 :
      slice == 3'd1 ? 5'b10101 :
      slice == 3'd2 ? 5'b11111 :
      slice == 3'd3 ? 5'b01110 :
      slice == 3'd4 ? 5'b01010 : 5'd0;

  assign prompt =
      slice == 3'd0 ? 3'b100 :
      slice == 3'd1 ? 3'b110 :
      slice == 3'd2 ? 3'b111 :
      slice == 3'd3 ? 3'b110 :
      slice == 3'd4 ? 3'b100 : 3'd0;

  assign quaver =
      slice == 3'd0 ? 4'b0010 :
      slice == 3'd1 ? 4'b0011 :
      slice == 3'd2 ? 4'b0010 :
      slice == 3'd3 ? 4'b1110 :
      slice == 3'd4 ? 4'b1110 : 4'd0;

  assign apple =
      slice == 3'd0 ? 5'b00010 :
      slice == 3'd1 ? 5'b01100 :
      slice == 3'd2 ? 5'b11111 :
      slice == 3'd3 ? 5'b11111 :
      slice == 3'd4 ? 5'b01110 : 5'd0;

  assign trophy =
      slice == 3'd0 ? 5'b11111 :
      slice == 3'd1 ? 5'b11111 :
      slice == 3'd2 ? 5'b01110 :
      slice == 3'd3 ? 5'b00100 :
      slice == 3'd4 ? 5'b01110 : 5'd0;

  assign one =
      slice == 3'd0 ? 2'b01 :
      slice == 3'd1 ? 2'b11 :
      slice == 3'd2 ? 2'b01 :
      slice == 3'd3 ? 2'b01 :
      slice == 3'd4 ? 2'b01 : 2'd0;

  assign bars =
      slice == 3'd0 ? 6'b110011 :
      slice == 3'd1 ? 6'b110011 :
      slice == 3'd2 ? 6'b110011 :
      slice == 3'd3 ? 6'b110011 :
      slice == 3'd4 ? 6'b110011 : 6'd0;

  assign win =
      slice == 3'd0 ? 14'b10001011101001 :
      slice == 3'd1 ? 14'b10001001001101 :
      slice == 3'd2 ? 14'b10101001001011 :
      slice == 3'd3 ? 14'b10101001001001 :
      slice == 3'd4 ? 14'b01010011101001 : 14'd0;
endmodule

`default_nettype wire
