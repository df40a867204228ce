// The ways in which people write Verilog, each in a small design of its own.

import { expect, test } from 'vitest';
import { labelOf } from '../../../model/kit/labels.ts';
import { expectAsInIcarus, ourLines, read, simulatorOf, withPins } from './support.ts';

test.for([
  [
    'a vector that feeds itself, though no bit does',
    'wire [8:0] c = {ui_in & c[7:0] | ui_in >> 3, ui_in[0]}; assign uo_out = c[8:1];',
  ],
  ['a Gray code', 'wire [7:0] b = ui_in ^ b >> 1; assign uo_out = b;'],
  [
    'a loop through an adder that is no loop',
    'wire [7:0] w = {w[3:0] + ui_in[7:4], ui_in[3:0]} ^ 1; assign uo_out = w;',
  ],
  [
    'a ripple counter',
    `reg [7:0] q = 0; genvar n; always @(posedge clk) q[0] <= !q[0];
    for (n = 1; n < 8; n = n + 1) always @(posedge q[n-1]) q[n] <= !q[n]; assign uo_out = q;`,
  ],
  [
    'a reset that a register makes',
    `reg [1:0] sync = 3; reg [7:0] n = 0;
    always @(posedge clk or negedge rst_n) if (!rst_n) sync <= 0; else sync <= {sync[0], ui_in != 219};
    always @(posedge clk or negedge sync[1]) if (!sync[1]) n <= 5; else n <= n + 1; assign uo_out = n;`,
  ],
  [
    'a reset that loads an input',
    'reg [7:0] n; always @(posedge clk or negedge rst_n) if (!rst_n) n <= ui_in; else n <= n + 1; assign uo_out = n;',
  ],
  [
    'a reset tested together with a clear',
    'reg [7:0] n; always @(posedge clk or negedge rst_n) if (!rst_n || ui_in[3]) n <= 0; else n <= n + 1; assign uo_out = n;',
  ],
  [
    'the clock as data',
    'reg a = 0, b = 0; always @(posedge clk) a <= ui_in[0]; always @(negedge clk) b <= ui_in[1]; assign uo_out = {clk ? a : b, clk};',
  ],
  [
    'a latch in a case with no default',
    `reg [7:0] s = 0; reg [3:0] n = 0; always @(posedge clk) n <= n + ui_in[1:0];
    always @* case (n) 0: s = 63; 1: s = 6; 2: s = 91; 7: s = 7; endcase assign uo_out = s;`,
  ],
  [
    'a clock gate with a latch',
    `reg open = 0; reg [7:0] n = 0; always @* if (!clk) open = ui_in[0] & ena;
    wire gated = clk & open; always @(posedge gated) n <= n + 1; assign uo_out = n;`,
  ],
  [
    'a unique case that matches nothing',
    'logic [7:0] k; always @* begin k = 9; unique case (ui_in[1:0] & {2{ena}}) 0: k = 1; 1: k = 2; 3: k = 4; endcase end assign uo_out = k;',
  ],
  [
    'a carry into a part of a memory word',
    `reg [15:0] m[0:1]; initial {m[0], m[1]} = 0;
    always @(posedge clk) m[ui_in[0]][12:0] <= ui_in + ui_in; assign uo_out = m[ui_in[1]][11:4];`,
  ],
  [
    'a memory with an asynchronous reset',
    `reg [7:0] m[0:7]; integer n;
    always @(posedge clk or negedge rst_n) if (!rst_n) for (n = 0; n < 8; n = n + 1) m[n] <= n; else m[ui_in[2:0]] <= m[ui_in[5:3]] + 1;
    assign uo_out = m[ui_in[7:5]];`,
  ],
  [
    'a write past the end of a memory with an asynchronous reset',
    `reg [7:0] m[0:3]; integer n;
    always @(posedge clk or negedge rst_n) if (!rst_n) for (n = 0; n < 4; n = n + 1) m[n] <= n; else m[ui_in[2:0]] <= ui_in;
    assign uo_out = m[ui_in[7:6]];`,
  ],
  [
    'a memory with an asynchronous reset that is read just after a write with =',
    `reg [7:0] m[0:1]; reg [7:0] r = 0;
    always @(posedge clk or negedge rst_n) if (!rst_n) {m[0], m[1]} = 0; else begin m[ui_in[0]] = ui_in; r <= m[ui_in[1]]; end
    assign uo_out = r;`,
  ],
  [
    'a loop counter that two blocks share',
    `reg [3:0] a = 0, b = 0; integer n;
    always @(posedge clk) for (n = 0; n < 4; n = n + 1) a[n] <= ui_in[3-n];
    always @(posedge clk) for (n = 0; n < 4; n = n + 1) b[n] <= a[n] ^ b[3-n]; assign uo_out = {a, b};`,
  ],
  [
    'a vector that is part register and part logic',
    'reg [7:0] v; always @(posedge clk) v[3:0] <= ui_in; always @* v[7:4] = ~v[3:0]; assign uo_out = v;',
  ],
  [
    'a part that starts below bit 0',
    'wire signed [3:0] at = -ui_in[1:0]; wire [7:0] w = ui_in[at +: 8]; assign uo_out = w[7:3];',
  ],
  [
    'a casez of a thousand wide patterns',
    `reg [19:0] n = 0; assign uo_out = n; always @(posedge clk) casez (n)
    ${Array.from({ length: 1000 }, (_, k) => `20'b${k.toString(2).padStart(10, '0')}??????????: n <= n + ${k * 977 + 1999};`).join(' ')} endcase`,
  ],
  ['a negative power', 'wire signed [7:0] a = $signed(ui_in[1:0]) | 1, b = ui_in; assign uo_out = a ** b;'],
  [
    'a real parameter',
    'localparam real HERTZ = 10e6; localparam integer STEP = HERTZ / 3e6; assign uo_out = ui_in + STEP;',
  ],
])('%s runs as in Icarus', ([, body]) => expectAsInIcarus(withPins(body)));

async function afterOneCycle(body, name, files) {
  const simulator = simulatorOf(await read(withPins(body), files));
  simulator.run(1);
  return simulator.peekBigInt(name);
}

test.for([
  ['a wide division by 1', "wire [99:0] w = {ui_in, 92'd5} / ui_in[0];", (255n << 92n) + 5n],
  ['a division by zero', 'wire [7:0] w = 9 / uio_in + 9 % uio_in;', 0n],
  ['an index that is wider than its memory needs', 'reg [7:0] m[0:3]; initial m[3] = 7; wire [7:0] w = m[ui_in];', 7n],
  [
    'an index past a memory of five words',
    'reg [7:0] m[0:4]; always @(posedge clk) m[ui_in[2:0]] <= 1; wire [7:0] w = m[ui_in[2:0]] + m[3] + m[4];',
    0n,
  ],
  ['nine cycles of reset', 'reg [7:0] w; always @(posedge clk) w <= w + !rst_n;', 9n],
  [
    'an initial value that is worked out',
    'reg [7:0] w; initial begin w = 1; if (w) w = w + 2; end always @(posedge clk) if (!ena) w <= 0;',
    3n,
  ],
  ['two drivers of a wire that nothing reads', 'wire a = 0, w = 1; assign a = 1;', 1n],
])('%s', async ([, body, expected]) => {
  expect(await afterOneCycle(`${body} assign uo_out = w;`, 'w')).toBe(expected);
});

test('$readmemh fills a ROM from a path that goes up a folder', async () => {
  const body =
    'reg [39:0] rom[0:299]; initial $readmemh("../data/rom.hex", rom); wire [39:0] w = rom[ui_in + 2]; assign uo_out = w;';
  expect(await afterOneCycle(body, 'w', { '../data/rom.hex': '// words\n@100 1\n12_3456_789a\n' })).toBe(0x123456789an);
});

test.for([
  [
    'a loop',
    'wire a, b = !a;\nassign a = b & ui_in[0];\nassign uo_out = a;',
    /^top\.sv:[34]: combinational loop: (a reads b reads a|b reads a reads b)/,
  ],
  [
    'two drivers',
    'reg r;\nalways @(posedge clk) r <= 0;\nalways @(posedge clk) r <= 1;\nassign uo_out = r;',
    /^top\.sv:[45]: r has two drivers/,
  ],
  ['a tri-state', "wire w;\nassign w = ui_in[0] ? 1'bz : 1'b1;\nassign uo_out = w;", /^top\.sv:4: w is tri-state/],
  [
    '<= and then =',
    'reg [7:0] n;\nalways @(posedge clk) begin n <= n + 1; if (n == 9) n = 0; end\nassign uo_out = n;',
    /^top\.sv:4: n is set with <= and then with =/,
  ],
  [
    'a variable that was meant as a wire',
    'logic [7:0] w = ui_in;\nassign uo_out = w;',
    /^top\.sv:3: w is set only at power-up/,
  ],
  [
    '$random',
    'reg [7:0] n;\nalways @(posedge clk) n <= $random;\nassign uo_out = n;',
    /^top\.sv:4: Yosys cannot find \$random/,
  ],
  [
    'an array of structs',
    'typedef struct packed {logic [3:0] x, y;} cell_t;\ncell_t [3:0] body;\nassign body = ui_in; assign uo_out = body[2];',
    /^top\.sv:4: body is an array of structs/,
  ],
  [
    'a write to a part of a word whose bits are numbered upwards',
    'reg [0:7] m[0:3];\nalways @(posedge clk) m[ui_in[1:0]][0:2] <= ui_in; assign uo_out = m[0];',
    /^top\.sv:3: Yosys takes a part of a word of m from the wrong end/,
  ],
  [
    'a read from a part of such a word, in an array that is set with =',
    'reg [0:7] m[0:1];\nalways @* begin m[0] = ui_in; m[1] = 1; end assign uo_out = m[ui_in[0]][0:2];',
    /^top\.sv:3: Yosys takes a part of a word of m from the wrong end/,
  ],
  ['an unknown module', '\nforgotten inner (.a(clk));', /^top\.sv:4: unknown module forgotten, used as inner in top/],
  ['a missing include', '\n`include "gone.vh"', /^top\.sv:4: there is no file gone\.vh/],
  [
    'a missing semicolon',
    'assign uo_out = ui_in\nwire w;',
    /^top\.sv:4: syntax error: unexpected 'wire'; is a ; missing/,
  ],
  ['SystemVerilog that Yosys lacks', 'assign uo_out = ui_in inside {1, 2};', /^top\.sv:3: Yosys cannot read inside/],
  [
    "a foundry cell's timing",
    'specify ifnone (posedge clk => (uo_out : ui_in)) = (0.0, 0.0); endspecify',
    /^top\.sv:3: Yosys cannot read this timing path; .* with cosim/,
  ],
  ['too wide a signal', 'reg [70000:0] r;', /^top\.sv:3: r has 70001 bits/],
  ['too large a memory', 'reg [7:0] m[0:9999999]; assign uo_out = m[ui_in];', /^top\.sv:3: m has 10000000 words/],
  [
    'too deep a row of ifs',
    `reg [9:0] n;\nalways @(posedge clk) ${'if (n == ui_in) n <= 1; else '.repeat(401)};`,
    /^top\.sv:4: .* 400 deep/,
  ],
])('%s is refused', async ([, body, message]) => {
  await expect(read(withPins(body))).rejects.toThrow(message);
});

test.for([
  ['an undriven wire', 'wire [7:0] w; assign w[3:0] = 1; assign uo_out = w;', ['nothing drives bits 7 to 4 of w']],
  ['an implicit wire', 'assign typo = 1; assign uo_out = typo;', ["`typo' is implicitly declared"]],
  ['a latch', 'reg k; always @* if (ui_in[0]) k = ui_in[1]; assign uo_out = k;', ['k is a latch']],
  [
    'a short sensitivity list',
    'reg k; always @(ui_in) k = ui_in[1] & rst_n; assign uo_out = k;',
    ['reads rst_n but does not wait on it'],
  ],
  [
    'ifs that cover every case',
    'reg k; wire [1:0] s = ui_in; always @* if (s == 0) k = 1; else if (s < 3) k = 0; else if (s == 3) k = ena; assign uo_out = k;',
    [],
  ],
])('the warnings for %s', async ([, body, messages]) => {
  const { warnings } = await read(withPins(body));
  expect(warnings).toEqual(
    messages.map((message) => ({ file: 'top.sv', line: 3, message: expect.stringContaining(message) })),
  );
});

test.for([
  [
    'an enum',
    'typedef enum logic [1:0] {IDLE, RUN, DONE} state_t; state_t state; always @(posedge clk) state <= DONE;',
  ],
  [
    'two processes',
    `localparam IDLE = 1, DONE = 4; reg [2:0] state, next; always @(posedge clk) state <= next;
    always @* if (ui_in[0]) next = DONE; else next = IDLE;`,
  ],
  [
    'macros',
    "`define IDLE 2'd0\n`define DONE 2'b10\nreg [1:0] state; always @(posedge clk) state <= ui_in[0] ? `DONE : `IDLE;",
  ],
])('a state has its name from %s', async ([, body]) => {
  const simulator = simulatorOf(await read(withPins(`${body} assign uo_out = state;`)));
  expect(labelOf(simulator.design.signal('state'), simulator.peek('state'))).toBe('DONE');
});

test("clocks that make each other's edges for ever stop the run", async () => {
  const body = `reg a = 0, b = 0; wire go = (a == b) & !ui_in[0], back = a != b;
    always @(posedge go) a <= !a; always @(posedge back) b <= !b; assign uo_out = a;`;
  const simulator = simulatorOf(await read(withPins(body)));
  simulator.poke('ui_in', 0);
  expect(() => simulator.run(1)).toThrow(/top oscillates.*back, go/);
});

test.for([
  ['its top bit', 'reg [26:0] n; always @(posedge clk) n <= n + 1; assign uo_out = n[26];'],
  [
    'low bits that come round',
    'reg [26:0] n; reg k; always @(posedge clk) begin n <= n + 1; k <= &n[2:0]; end assign uo_out = n[26];',
  ],
  ['an enable that is added', 'reg [39:0] n; always @(posedge clk) n <= n + ui_in[0]; assign uo_out = n > 70_000_000;'],
  [
    'an integer in a block of its own',
    `integer n, next; always @* begin next = n; if (ui_in[1]) next = n + 1; if (n >= 70_000_000) next = n; end
    always @(posedge clk) n <= next; assign uo_out = n == 70_000_000;`,
  ],
])('a timer that is read by %s is skipped', async ([, body]) => {
  const reading = await read(withPins(body));
  const [slow, fast] = [false, true].map((skip) => simulatorOf(reading, skip));
  const lines = [slow, fast].map((simulator) => ourLines(simulator, ['n'], [{ cycles: 80e6, ui_in: 255 }]));
  expect(lines[1]).toEqual(lines[0]);
  expect(lines[0]).toHaveLength(3);
  expect(fast.skippedCycles).toBeGreaterThan(75e6);
});
