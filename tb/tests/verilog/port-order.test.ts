// Connections by position, to modules with ports of named types.

import { expect, test } from 'vitest';
import { expectAsInIcarus, read, withPins } from './support.ts';

const TYPES = 'typedef logic [3:0] half; package kinds; typedef logic [3:0] half; endpackage';
const part = (head) => `${TYPES} module part ${head}; assign y = a - b; endmodule\n`;
const TWO = `part one (ui_in[3:0], // The first.
  {ui_in[5:4], ui_in[7:6]}, uo_out[3:0]), two (ui_in[7:4], 4'd3, uo_out[7:4]);`;

test.for([
  ['in the header', '(input half a, input [3:0] b, output [3:0] y)', TWO],
  ['from a package', '(input kinds::half a, b, output [3:0] y)', TWO],
  ['in the body', '(a, b, y); input half a; input [3:0] b; output [3:0] y', TWO],
  [
    'after parameters',
    '#(parameter W = (2)) (input half a, input [W-1:0] b, output [7:0] y)',
    'part #(.W(4)) one (ui_in[3:0], ui_in[7:4], uo_out);',
  ],
  [
    'and connected by name',
    '(input half a, input [3:0] b, output [7:0] y)',
    'part one (.y(uo_out), .b(ui_in[3:0]), .a(ui_in[7:4]));',
  ],
])('a port with its type %s keeps its place', ([, head, body]) => expectAsInIcarus(part(head) + withPins(body)));

test('an order that depends on a macro is refused', async () => {
  const text = part('(`ifdef POWER input vdd, `endif input half a, b, output [3:0] y)') + withPins(TWO);
  await expect(read(text)).rejects.toThrow('top.sv:4: Yosys mixes up the order of the ports of part');
});
