// Arrays and their indices, where Yosys by itself would differ from a simulator.

import { expect, test } from 'vitest';
import { expectAsInIcarus, read, uoOutOf, withPins } from './support.ts';

/** `m` has four words, and half of the writes are past its end. */
const withReset = (declaration, more = '') => `${declaration} integer n; assign uo_out = m[ui_in[7:6]];
  always @(posedge clk or negedge rst_n) if (!rst_n) for (n = 0; n < 4; n = n + 1) m[n] <= n;
  else begin m[ui_in[2:0]] <= ui_in; ${more} end`;
const EIGHT = 'reg [7:0] m[0:7]; initial for (int n = 0; n < 8; n++) m[n] = n; wire [1:0] p = ui_in;';
const GRID = `reg [7:0] m[0:3][0:3]; initial for (int n = 0; n < 16; n++) m[n / 4][n % 4] = n;`;

test.for([
  ['two arrays in one declaration', withReset('reg [7:0] k[0:1], m[0:3];', 'k[0] <= 1;')],
  ['an array of a named type', withReset('typedef logic [7:0] word; word m[4];')],
  ['an array whose size is a parameter', withReset('localparam N = 1024; reg [7:0] m[N / 256 - 1:0];')],
  ['an array in a generate block', `if (1) begin : g localparam N = 4; ${withReset('reg [7:0] m[N];')} end`],
])('%s with an asynchronous reset ignores a write past its end', ([, body]) => expectAsInIcarus(withPins(body)));

test('an array is judged by its own module', () => {
  const other = `\`define NOT(a) ~a
    module other (input a, output y); wire m[0:1]; buf (m[0], a); assign y = \`NOT(m[0]); endmodule\n`;
  return expectAsInIcarus(other + withPins(withReset('reg [7:0] m[0:3]; other other (ena, );')));
});

test.for([
  [
    'a grid whose indices wrap round',
    `${GRID} wire [1:0] x = ui_in, y = ui_in >> 2;
    always @(posedge clk) m[y + 1'b1][x + 1'b1] <= ui_in; assign uo_out = m[y - 1'b1][x - 1'b1];`,
  ],
  [
    'a grid with signed indices',
    `${GRID} wire signed [2:0] y = ui_in[1:0], x = ui_in[3:2];
    always @(posedge clk) m[y][x] <= ui_in; assign uo_out = m[x][y];`,
  ],
  [
    'an index that is narrower than the address',
    `${EIGHT} always @(posedge clk) m[p + 1'b1] <= ui_in; assign uo_out = m[~p] + m[4];`,
  ],
  ['a packed array whose index wraps round', "wire [3:0][1:0] v = ui_in; assign uo_out = v[ui_in[1:0] + 1'b1];"],
  [
    'a narrow index that goes negative',
    `${EIGHT} wire signed [2:0] at = ui_in; always @(posedge clk) m[at] <= ui_in; assign uo_out = m[ui_in[7:5]];`,
  ],
  [
    'an array with negative addresses',
    `reg [7:0] m[-2:1]; initial for (int n = -2; n < 2; n++) m[n] = n; wire signed [1:0] at = ui_in;
    always @(posedge clk) if (ena) m[at] <= ui_in; assign uo_out = m[-1] + m[~at];`,
  ],
])('%s runs as in Icarus', ([, body]) => {
  // Icarus 11 also widens an index, unless it stands in braces.
  const braced = body.replace(/\[(~p|\w [+-] 1'b1)\]/g, '[{$1}]');
  return expectAsInIcarus(withPins(body), [], withPins(braced));
});

test.for([
  ['two ranges', 'typedef logic [3:0][1:0] row; row u, v; assign v = ui_in; assign uo_out = v[2];'],
  ['a type and a range', 'typedef logic [1:0] two; typedef two [3:0] row; row v = 9; assign uo_out = v[ui_in];'],
  ['two ranges, in an array', 'typedef logic [3:0][1:0] row; row v[2]; assign v[0] = ui_in; assign uo_out = v[0][1];'],
])("an index into a module's type of %s is refused", async ([, body]) => {
  await expect(read(withPins(body))).rejects.toThrow(/^top.sv:\d: Yosys reads an index into v wrongly/);
});

test('such a type runs if it is used whole, or declared outside the module', async () => {
  const type = 'typedef logic [3:0][1:0] row;';
  expect(await uoOutOf(withPins(`${type} row v[2]; assign v[0] = 8'h9c; assign uo_out = v[0];`))).toBe(0x9c);
  expect(await uoOutOf(type + withPins("row v; assign v = 8'h9c; assign uo_out = v[1];"))).toBe(3);
});

test('an initial block may read an array that has an asynchronous reset', async () => {
  const body = withReset('reg [7:0] m[0:3]; initial begin m[0] = 1; m[1] = m[0] + 1; end');
  expect(await uoOutOf(withPins(body))).toBe(3);
});
