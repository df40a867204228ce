// Variables that are read before they are set, in blocks and in functions.

import { expect, test } from 'vitest';
import { designOf } from '../../../model/verilog/design.ts';
import { expectAsInIcarus, read, simulatorOf, withPins } from './support.ts';

const LAST_ODD = 'function [7:0] f(input [7:0] a); reg [7:0] k; begin if (a[0]) k = a; f = k; end endfunction';
const DELAYED = 'function [7:0] f(input [7:0] a); reg [7:0] k; begin f = k; k = a; end endfunction';
const ALWAYS_SET = `function [7:0] f(input [1:0] a); reg [7:0] k;
  begin if (a == 0) k = 1; else if (a < 3) k = 2; else if (a == 3) k = 5; f = k; end endfunction`;
const clocked = (value) => `reg [7:0] r = 0; always @(posedge clk) if (ui_in[4]) r <= ${value}; assign uo_out = r;`;
const block = (body) =>
  `reg [7:0] a, b; wire [7:0] in = ui_in & {8{ena}};\nalways @* begin ${body} end assign uo_out = b;`;

test.for([
  ['a static variable, called on an edge', `${LAST_ODD} ${clocked('f(ui_in)')}`],
  ['a static variable that delays its input', `${DELAYED} ${clocked('f(ui_in)')}`],
  ['a static variable, called from an assign', `${LAST_ODD} assign uo_out = f(ui_in);`],
  ['a static variable that ifs always set', `${ALWAYS_SET} ${clocked('f(ui_in) + f(r)')}`],
  [
    'a register that is declared in a block with no name',
    'reg [7:0] r; always @(posedge clk) begin reg [7:0] k; k = rst_n ? k + 1 : 0; r <= k; end assign uo_out = r;',
  ],
  ['a read before a <=', block('b <= a + 1; a <= in;')],
  ['a read of a latch that is closed', block('b = 0; if (in[0]) a = in; else b = a;')],
  ['a read after a full case', block('case (in[0]) 0: a = in; 1: a = 3; endcase b = a; a = a + 1;')],
  ['a read of bits that are set', block('a[0] = in[0]; for (int n = 1; n < 8; n++) a[n] = a[n-1] ^ in[n]; b = a;')],
])('%s runs as in Icarus', ([, body]) => expectAsInIcarus(withPins(body)));

test.for([
  ['a read before a write', block('b = a + 1; a = in;'), 'a'],
  ['a test before a write', block('b = 0; if (a[0]) b = 1; a = in;'), 'a'],
  ['a read of a latch that is set later', block('if (in[0]) a = in; b = a; a = ~in;'), 'a'],
  ['a loop that runs the wrong way', block('a[7] = in[0]; for (int n = 0; n < 7; n++) a[n] = a[n+1]; b = a;'), 'a'],
  [
    'a variable that the rounds of a loop share',
    'reg r;\nalways @(posedge clk) for (int n = 0; n < 3; n++) begin reg k; k = !k; r <= k; end assign uo_out = r;',
    'k',
  ],
  ['a static variable that two calls share', `${LAST_ODD}\n${clocked('f(ui_in) + f(r)')}`, 'f.k'],
  ['a static variable that delays with no clock', `\n${DELAYED} assign uo_out = f(ui_in);`, 'f.k'],
])('%s is refused', async ([, body, name]) => {
  await expect(read(withPins(body))).rejects.toThrow(`top.sv:4: ${name} can be read before it is set`);
});

test("an always_comb's own variable shows its value", async () => {
  const body = 'logic [7:0] r; always_comb begin logic [7:0] k; k = ui_in - 5; r = k + 1; end assign uo_out = r;';
  expect(simulatorOf(await read(withPins(body))).peek('k')).toBe(250);
});

test('a loop counter is a signal only if it is read after its loop', async () => {
  const body = `reg [7:0] r = 0, w; integer n, m, kept = 0;
    always @* for (m = 0; m < 8; m = m + 1) w[m] = ui_in[7-m] & ena;
    always @(posedge clk) if (ui_in[0]) for (n = 0; n < 8; n = n + 1) r[n] <= w[7-n];
    always @(posedge clk) if (ui_in[1]) for (kept = 0; kept < 3; kept = kept + 1); else kept = kept + 1;
    wire [7:0] copy = kept; assign uo_out = r;`;
  const design = designOf(await read(withPins(body)));
  expect(['n', 'm', 'kept', 'r'].filter((name) => design.find(name))).toEqual(['kept', 'r']);
  await expectAsInIcarus(withPins(body), ['kept']);
});
