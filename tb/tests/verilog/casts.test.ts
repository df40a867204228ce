// Casts, most of which Yosys reads wrongly if it is left to itself.

import { expect, test } from 'vitest';
import { expectAsInIcarus, read, simulatorOf, withPins } from './support.ts';

const withWires = (declarations, expressions) =>
  withPins(`${declarations}
    ${expressions.map((expression, n) => `wire [15:0] w${n} = ${expression};`).join('\n')}
    assign uo_out = ui_in;`);

test('a size cast has its own width and the sign of its operand, as in Icarus', async () => {
  const expressions = [
    "4'(ui_in) == '1",
    "4'(ui_in) == ~'0",
    "{4'(ui_in) + 4'd15}",
    "{4'(15) + 4'd1}",
    "&(4'(ui_in) | 2'd1)",
    "|4'(ui_in)",
    "-4'(ui_in)",
    "4'(negative) + 1",
    "W'(UNSIGNED) + 1",
    "(W + 1)'(ui_in) == '1",
    "`THREE'(ui_in) == '1",
    "{2'(3'(4'(ui_in) // A comment, and a line break.\n + 1'b1) >> 1), 1'b1}",
  ];
  // The signs of UNSIGNED and of `negative` are both guessed wrongly at first.
  const declarations =
    "`define THREE 3\nlocalparam W = 4, UNSIGNED = 8'd15; wire signed [7:0] other, negative; assign negative = ui_in;";
  await expectAsInIcarus(
    withWires(declarations, expressions),
    expressions.map((_, n) => `w${n}`),
  );
});

// Icarus 11 cannot read these. The values are those of Icarus 13.
test('a cast to a type has the width and sign of the type', async () => {
  const cases = [
    ["nibble'(ui_in) == '1", 1],
    ["nibble'($signed(ui_in))", 0xf],
    ["step'(ui_in)", 0xffff],
    ["byte'(ui_in) < 0", 1],
    ["state'(ui_in) == LAST", 1],
  ];
  const types = `typedef logic [3:0] nibble; typedef logic signed [3:0] step;
    typedef enum logic [1:0] {FIRST, LAST = 3} state;`;
  const simulator = simulatorOf(
    await read(
      withWires(
        types,
        cases.map(([text]) => text),
      ),
    ),
  );
  expect(cases.map(([text], n) => [text, simulator.peek(`w${n}`)])).toEqual(cases);
});

test('a size may be local to a generate block or a function, or be given to a macro', async () => {
  const declarations = `\`define CUT(w, x) w'(x)
    wire [2:0] full;
    for (genvar n = 0; n < 3; n++) begin : each localparam W = n + 1; assign full[n] = W'(ui_in) == '1; end
    function automatic [7:0] f(input [7:0] a); localparam V = 5; f = {V'(a) * V'(3)}; endfunction`;
  const expressions = ['full', 'f(ui_in)', "`CUT(3, ui_in) == '1", '`CUT(4,\n$signed(ui_in)) + `CUT(3, 7)'];
  await expectAsInIcarus(
    withWires(declarations, expressions),
    expressions.map((_, n) => `w${n}`),
  );
});

test('a cast of a parameter has the sign that each instance gives it', async () => {
  const part =
    "module part #(parameter P = 1) (input [7:0] a, output [7:0] y); assign y = $signed(a) + 4'(P); endmodule\n";
  const top = "wire [7:0] one, other; part #(9) a (ui_in, one); part #(4'd9) b (ui_in, other); assign uo_out = ui_in;";
  await expectAsInIcarus(part + withPins(top), ['one', 'other']);
});

test('a cast that cannot be read rightly is refused, on its own line', async () => {
  const body = `wire [7:0] w = 4'(ui_in\n) + 1; if (1) begin : inner localparam W = 200;
    assign uo_out = W'(ui_in) == '1; end`;
  await expect(read(withPins(body))).rejects.toThrow(/^top\.sv:5: Yosys reads the cast W'\(…\) wrongly here/);
});
