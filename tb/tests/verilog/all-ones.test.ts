// `'1` as the value of a parameter or of an enum's member.

import { expect, test } from 'vitest';
import { part, uoOutOf, withPins } from './support.ts';

test.for([
  ['a localparam', '', "localparam logic [5:0] J = 2, K = '1; assign uo_out = K;", 63],
  ['an int', '', "localparam int K = ('1); assign uo_out = K >> 28;", 15],
  ['a member of an enum', '', "typedef enum logic [2:0] {OFF = '0, ON = '1} level; assign uo_out = ON;", 7],
  ['a default', part("parameter W = 5, parameter [W-1:0] K = '1"), 'part part (uo_out);', 31],
  ['an override', part('parameter W = 5, parameter [W-1:0] K = 0'), "part #(.W(4), .K('1)) part (uo_out);", 15],
  ['an override by position', part('parameter [7:0] K = 0'), "part #('1) part (uo_out);", 255],
  ['an override with no type', part('parameter W = 5, K = 0'), "part #(.K('1)) part (uo_out);", 1],
  ['a localparam with no type', '', "localparam K = '1; assign uo_out = K;", 1],
])("'1 fills the bits of %s", async ([, before, body, value]) => {
  expect(await uoOutOf(before + withPins(body))).toBe(value);
});
