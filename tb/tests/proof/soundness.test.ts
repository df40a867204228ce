// Ways in which a proof could pass while proving nothing, on a circuit small enough to try many.

import { expect, test } from 'vitest';
import { Design } from '../../../model/kit/design.ts';
import { concat, lookup, mux, when } from '../../../model/kit/index.ts';
import { prove } from '../../../model/verify/proof/prove.ts';
import { projectOf } from '../compare/projects.ts';

const design = new Design('top', (m) => {
  const go = m.input('go', 1);
  const data = m.input('data', 4);
  const count = m.outputReg('count', 2, 1);
  const twin = m.reg('twin', 2, 1);
  const word = m.memory('word', 4, 4, []);
  m.output('read', word.read(count));
  m.always(() => {
    when(go, () => {
      count.set(count.add(1));
      twin.set(count.add(1));
      word.write(count, data);
    });
  });
});

const RIGHT = `
module top (input clk, input rst_n, input go, input [3:0] data, output reg [1:0] count, output [3:0] read);
  reg [1:0] twin;
  reg [3:0] word[0:3];
  assign read = word[count];
  always @(posedge clk or negedge rst_n) if (!rst_n) count <= 2'd1; else if (go) count <= count + 2'd1;
  always @(posedge clk or negedge rst_n) if (!rst_n) twin <= 2'd1; else if (go) twin <= count + 2'd1;
  always @(posedge clk) if (rst_n && go) word[count] <= data;
endmodule`;

async function differences(text, model = design) {
  const found = await prove(model, projectOf(text));
  return found.map(({ signal, reason }) => `${signal}: ${reason}`).join('\n');
}

function changed(before, after) {
  const text = RIGHT.replace(before, after);
  expect(text).not.toBe(RIGHT);
  return text;
}

test('the circuit is proved as it stands, and when its logic is written another way', async () => {
  expect(await differences(RIGHT)).toBe('');
  expect(await differences(changed(/count \+ 2'd1/g, '{count[1] ^ count[0], ~count[0]}'))).toBe('');
});

test('what cannot change a pin does not stop the proof', async () => {
  expect(await differences(changed('reg [1:0] twin;', "reg [1:0] twin = 2'd3;"))).toBe('');
  expect(await differences(changed('endmodule', 'always @(posedge clk) $display(count); endmodule'))).toBe('');
});

test('it is the Verilog with its defines, includes and parameters that is proved', async () => {
  const text = changed('= word[count];', '= word[count] ^ `FLIP ^ P;').replace('top (', 'top #(parameter P = 0) (');
  const header = '`ifndef FLIP\n`define FLIP 0\n`endif\n';
  const project = { ...projectOf(text), files: { 'top.v': `\`include "flip.vh"\n${text}`, 'flip.vh': header } };
  const failing = async (settings) => (await prove(design, { ...project, ...settings })).map(({ signal }) => signal);
  expect(await failing({})).toEqual([]);
  expect(await failing({ defines: { FLIP: '2' } })).toEqual(['read']);
  expect(await failing({ parameters: { P: '2' } })).toEqual(['read']);
});

test('only the ignored bits of an output may differ', async () => {
  const project = projectOf(changed('= word[count]', "= word[count] ^ 4'b0x10"));
  expect(await prove(design, project, { read: 0b0110 })).toEqual([]);
  expect(await prove(design, project, { read: 0b1101 })).toHaveLength(1);
});

const TWIN_BLOCK = /always.*twin.*/;

test.for([
  ['a renamed register', /twin/g, 'other', /^twin: is missing/],
  ['a register that nothing reads', "twin <= count + 2'd1", 'twin <= count', /^twin: from twin = /],
  ['two registers merged into one', TWIN_BLOCK, 'always @* twin = count;', /^twin: is not a register of its own/],
  ['a wider register', 'reg [1:0] twin', 'reg [2:0] twin', /^twin: has 3 bits/],
  [
    'a register too many',
    'assign read =',
    'reg late; always @(posedge clk) late <= go; assign read = late &',
    /^late: holds/,
  ],
  ['a latch', TWIN_BLOCK, 'always @* if (go) twin = count;', /^twin: is not a plain flip-flop/],
  ['a synchronous reset', ' or negedge rst_n', '', /^count: has no asynchronous reset in the Verilog/],
  ['an active-high reset', 'negedge rst_n) if (!rst_n)', 'posedge rst_n) if (rst_n)', /^count: is reset by something/],
  ['a reset from another pin', 'negedge rst_n) if (!rst_n)', 'negedge go) if (!go)', /^count: is reset by something/],
  ['a reset to X', "count <= 2'd1", "count <= 2'bx1", /^count: resets to 'bx1/],
  [
    'a gated clock',
    'always @(posedge clk) if',
    'wire gated = clk & go; always @(posedge gated) if',
    /^word\[0\]: is not clocked/,
  ],
  ['an initial value', 'assign', "initial word[2] = 4'd5; assign", /^word\[2\]: has an initial value/],
  ['a memory written during reset', 'rst_n && go', 'go', /^word: from rst_n = 0, word\[1\]/],
  ['a read that trusts an unreset word to be zero', '= word[count]', '= word[count] | word[3]', /^read: can be/],
  ['an X in place of a value', '= word[count]', "= data == 4'd7 ? 4'bx : word[count]", /^read: can be 'bxxxx/],
  ['an X from a bit out of range', 'if (go) twin', "if (go | data[{1'b1, count}]) twin", /^twin: /],
  ['a floating output', '= word[count]', "= go ? 4'bz : word[count]", /^read: can be 'bxxxx/],
  ['logic that reads the clock', '= word[count]', "= clk ? 4'd0 : word[count]", /^read: can be/],
  ['code that only synthesis sees', 'assign read =', 'assign read =\n`ifdef SYNTHESIS\n~\n`endif\n', /^read: can be/],
  ['a read past the end of a memory', '= word[count]', '= word[{go, count}]', /^read: can be 'bxxxx/],
  ['a write past the end of a memory', 'word[count] <=', "word[{data == 4'd9, count}] <=", /^word: /],
  [
    'a word written on the falling edge',
    'posedge clk) if (rst_n &&',
    'negedge clk) if (rst_n &&',
    /^word\[0\]: is not clocked/,
  ],
  ['a wider port', 'input go, input [3:0] data,', 'input go, input [4:0] data,', /^data: is a 5-bit input/],
  [
    'two faults that no one case shows',
    /if \(go\) (\w+) <= count/g,
    (_, name) => `if (go && data != ${name.length}) ${name} <= count`,
    /^count: .*\ntwin: /,
  ],
])('the proof fails for %s', async ([, before, after, expected]) => {
  expect(await differences(changed(before, after))).toMatch(expected);
});

test('an array that Yosys turns into registers is proved only if no index loses bits', async () => {
  const split = changed('reg [3:0] word', 'wire pair[0:1]; assign pair[0] = go; (* mem2reg *) reg [3:0] word');
  expect(await differences(split)).toBe('');
  expect(await differences(split.replace('= word[count]', "= word[{1'b0, count}]"))).toBe('');
  expect(await differences(split.replace('= word[count]', '= word[{go, count}]'))).toMatch(
    /^word: has an index of over 2/,
  );
  expect(await differences(split.replace('word[count] <=', 'word[{data[0], count}] <='))).toMatch(
    /^word: has an index/,
  );
});

test('a signed index that can be negative is not proved', async () => {
  const signed = changed('assign read', 'wire signed [1:0] at = count; assign read');
  expect(await differences(signed.replace('= word[count]', '= word[at]'))).toMatch(/^read: can be 'bx/);
  expect(await differences(signed.replace('word[count] <=', 'word[at] <='))).toMatch(/^word: from/);
  expect(await differences(signed.replace('= word[count]', '= word[at[1:0]]'))).toBe('');
  const split = signed.replace('reg [3:0] word', '(* mem2reg *) reg [3:0] word');
  expect(await differences(split.replace('= word[count]', '= word[at]'))).toMatch(/^word: has an index/);
});

test.for([
  ['a net with two drivers', 'assign', 'assign read = ~word[count]; assign', /multiple conflicting drivers/],
  ['a combinational loop', 'assign read =', 'wire loop = ~loop & go; assign read = loop +', /logic loop/],
  ['an undriven net', 'assign read =', 'wire open; assign read = open +', /no driver/],
  ['a memory too short', 'word[0:3]', 'word[0:2]', /word.* has no driver/],
  ['a syntax error', 'assign', 'asign', /top\.v:5: syntax error/],
])('there is no proof of Verilog with %s', async ([, before, after, expected]) => {
  await expect(differences(changed(before, after))).rejects.toThrow(expected);
});

test("each of the kit's operators means what Verilog's does", async () => {
  const operations = [
    ['a + b', (a, b) => a.add(b)],
    ['a - b', (a, b) => a.sub(b)],
    ['a & b', (a, b) => a.and(b)],
    ['a | b', (a, b) => a.or(b)],
    ['a ^ b', (a, b) => a.xor(b)],
    ['~a', (a) => a.not()],
    ['^a', (a) => a.parity()],
    ['a << b', (a, b) => a.shl(b)],
    ['a >> b', (a, b) => a.shr(b)],
    ['a[3:1]', (a) => a.bits(3, 1)],
    ['a[b[1:0]]', (a, b) => a.bit(b.bits(1, 0))],
    ['{a == b, a != b, a < b}', (a, b) => concat(a.eq(b), a.ne(b), a.lt(b))],
    ['{a <= b, a > b, a >= b}', (a, b) => concat(a.le(b), a.gt(b), a.ge(b))],
    ["a + b < 5'd3", (a, b) => a.add(b).lt(3)],
    ['a[0] ? a : b', (a, b) => mux(a.bit(0), a, b)],
    ['a == 0 ? 7 : a == 1 ? 2 : 5', (a) => lookup(a, 3, [7, 2], 5)],
  ];
  const model = new Design('top', (m) => {
    const [a, b] = [m.input('a', 5), m.input('b', 5)];
    for (const [n, [, build]] of operations.entries()) m.output(`y${n}`, build(a, b));
  });
  const text = `module top (input clk, input rst_n, input [4:0] a, input [4:0] b,
    ${model.outputs.map(({ path, width }) => `output [${width - 1}:0] ${path}`)});
    ${operations.map(([verilog], n) => `assign y${n} = ${verilog};`).join('\n')}
  endmodule`;
  expect(await differences(text, model)).toBe('');
});
