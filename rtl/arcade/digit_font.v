// The digits 0 to 9, three LEDs wide and five high. Other digits and slices are dark.

`default_nettype none

module digit_font (
    input  wire [3:0] digit,
    input  wire [2:0] slice,
    output wire [2:0] pixels
);
  wire [14:0] glyph =
      digit == 4'd0 ? 15'b111_101_101_101_111 :
      digit == 4'd1 ? 15'b010_110_010_010_111 :
      digit == 4'd2 ? 15'b111_001_111_100_111 :
      digit == 4'd3 ? 15'b111_001_111_001_111 :
      digit == 4'd4 ? 15'b101_101_111_001_001 :
      digit == 4'd5 ? 15'b111_100_111_001_111 :
      digit == 4'd6 ? 15'b111_100_111_101_111 :
      digit == 4'd7 ? 15'b111_001_001_001_001 :
      digit == 4'd8 ? 15'b111_101_111_101_111 :
      digit == 4'd9 ? 15'b111_101_111_001_111 : 15'd0;

  assign pixels =
      slice == 3'd0 ? glyph[14:12] :
      slice == 3'd1 ? glyph[11:9] :
      slice == 3'd2 ? glyph[8:6] :
      slice == 3'd3 ? glyph[5:3] :
      slice == 3'd4 ? glyph[2:0] : 3'd0;
endmodule

`default_nettype wire
