// The signs and widths of parameters and enums. Each value is what Icarus 13 gives with -gstrict-expr-width.

import { expect, test } from 'vitest';
import { part, uoOutOf, withPins } from './support.ts';

test.for([
  ['an enum with no type', '', 'typedef enum {LOW = -1, HIGH} level; wire level l = LOW; assign uo_out = l < 0;', 1],
  ['signed localparams', '', "localparam signed J = 4'hf, K = {1'b1, 1'b0}; assign uo_out = J + K;", 253],
  ['a signed default', part("parameter signed K = 4'hf, parameter L = 1"), 'part part (uo_out);', 255],
  ['a default after it', part("parameter signed J = 1, parameter K = 4'hf"), 'part part (uo_out);', 15],
  ['an override that carries', part('parameter [7:0] K = 0'), "part #(.K(1'b1 << 3)) part (uo_out);", 8],
  ['one that overflows', part('parameter [4:0] K = 0'), "part #(.K((4'd15 * 4'd3) >> 1)) part (uo_out);", 6],
  ['a negative one', part('parameter integer K = 0'), "part #(.K(-2'sd1)) part (uo_out);", 255],
  ['one that shifts a sign', part('parameter [5:0] K = 0'), "part #(.K(4'sd13 >> 2)) part (uo_out);", 15],
  ['one in a macro', `\`define M (1'b1 << 3)\n${part('parameter [7:0] K = 0')}`, 'part #(.K(`M)) part (uo_out);', 8],
  ['a macro for the whole list', `\`define M .K(5)\n${part('parameter [7:0] K = 0')}`, 'part #(`M) part (uo_out);', 5],
  ['one by position', part('parameter J = 0, parameter [7:0] K = 0'), "part #(1, 1'b1 << 3) part (uo_out);", 8],
  [
    'one whose width is another parameter',
    part('parameter W = 5, parameter [W-1:0] K = 0'),
    "part #(.K((4'd15 * 4'd3) >> 1)) part (uo_out);",
    6,
  ],
  [
    'one that carries into the top bit of such a width',
    part('parameter W = 5, parameter [W-1:0] K = 0'),
    "part #(.K((4'd15 * 4'd4) >> 1)) part (uo_out);",
    14,
  ],
  [
    'one whose width is overridden too',
    part('parameter N = 2, W = $clog2(N), parameter [0:W-1] K = 0'),
    "localparam W = 64; part #(.K((4'd15 * 4'd7) >> 1), .N(W)) part (uo_out);",
    20,
  ],
  [
    'one whose width is a macro',
    `\`define W 6\n${part('parameter [`W-1:0] K = 0')}`,
    "part #(.K(~(1'b1 << 3))) part (uo_out);",
    55,
  ],
  [
    'one for a parameter in the body',
    'module part (output [7:0] y); localparam W = 6; parameter [W-1:0] J = 0, K = 0; assign y = K; endmodule\n',
    "part #(0, 4'd15 + 4'd1) part (uo_out);",
    16,
  ],
  [
    'one whose name has no type in another module',
    `module other #(parameter K = 0) (); endmodule\n${part('parameter [7:0] K = 0')}`,
    "part #(.K(1'b1 << 3)) part (uo_out);",
    8,
  ],
  [
    'one whose range has narrow bounds',
    part("parameter HIGH = 3'd4, LOW = 3'd0, parameter [HIGH:LOW] K = 0"),
    "part #(.K((4'd15 * 4'd4) >> 1)) part (uo_out);",
    14,
  ],
  ['one with no type', part('parameter K = 0'), "part #(.K(4'd15 + 4'd1)) part (uo_out);", 0],
])('%s has the value that a simulator gives it', async ([, before, body, value]) => {
  expect(await uoOutOf(before + withPins(body))).toBe(value);
});
