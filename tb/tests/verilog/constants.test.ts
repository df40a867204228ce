// The signs and widths of parameters and enums. Each value is what Icarus 13 gives with -gstrict-expr-width.

import { expect, test } from 'vitest';
import { read, simulatorOf, withPins } from './support.ts';

const part = (parameters) => `module part #(${parameters}) (output [7:0] y); assign y = K; endmodule\n`;

test.for([
  ['an enum with no type', '', 'typedef enum {LOW = -1, HIGH} level; wire level l = LOW; assign uo_out = l < 0;', 1],
  ['signed localparams', '', "localparam signed J = 4'hf, K = {1'b1, 1'b0}; assign uo_out = J + K;", 253],
  ['a signed default', part("parameter signed K = 4'hf, parameter L = 1"), 'part part (uo_out);', 255],
  ['a default after it', part("parameter signed J = 1, parameter K = 4'hf"), 'part part (uo_out);', 15],
  ['an override that carries', part('parameter [7:0] K = 0'), "part #(.K(1'b1 << 3)) part (uo_out);", 8],
  ['one that overflows', part('parameter [4:0] K = 0'), "part #(.K((4'd15 * 4'd3) >> 1)) part (uo_out);", 6],
  ['a negative one', part('parameter integer K = 0'), "part #(.K(-2'sd1)) part (uo_out);", 255],
  ['one with no type', part('parameter K = 0'), "part #(.K(4'd15 + 4'd1)) part (uo_out);", 0],
])('%s has the value that a simulator gives it', async ([, before, body, value]) => {
  expect(simulatorOf(await read(before + withPins(body))).peek('uo_out')).toBe(value);
});
