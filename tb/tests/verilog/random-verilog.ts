// Random Verilog that has no x and no race, so that any right simulator gives one result.

import { chooser } from '../kit/random-design.ts';

const WIDTHS = [1, 1, 2, 3, 5, 8, 8, 16, 31, 32, 32, 33, 63, 64, 65, 100];
const BINARY = ['+', '-', '*', '&', '|', '^', '~^', '==', '!=', '<', '<=', '>', '>=', '&&', '||'];
const UNARY = ['-', '~', '!', '&', '|', '^', '~&', '~|', '~^'];

export const PORTS = `input wire clk, input wire rst_n, input wire ena, input wire [7:0] ui_in, input wire [7:0] uio_in,
  output wire [7:0] uo_out, output wire [7:0] uio_out, output wire [7:0] uio_oe`;

function expressionMaker({ below, pick }) {
  const literal = (width = pick(WIDTHS)) => {
    const digits = Array.from({ length: width }, pick([() => 0, () => 1, () => below(2), () => below(2)]));
    return `${width}'${pick(['', '', 's'])}b${digits.join('')}`;
  };
  /** `signals` may be read, and `memories` too. */
  const make = (signals, memories, depth) => {
    const signal = pick(signals);
    const low = below(signal.width);
    const leaves = [
      () => signal.name,
      () => signal.name,
      () => `${signal.name}[${low + below(signal.width - low)}:${low}]`,
    ];
    if (depth === 0) return pick([...leaves, ...leaves, literal, () => `$signed(${literal(4)})`])();
    const inner = () => make(signals, memories, below(depth));
    const narrow = () => {
      const { name, width } = pick(signals);
      // Without the braces, Icarus takes a part that is the whole of a signed signal for signed.
      return `{${name}[${Math.min(width - 1, below(7))}:0]}`;
    };
    const taken = 1 + below(signal.width);
    const memory = pick(memories);
    return pick([
      ...leaves,
      () => `(${inner()} ${pick(BINARY)} ${inner()})`,
      () => `(${inner()} ${pick(BINARY)} ${inner()})`,
      () => `($signed(${inner()}) ${pick(BINARY)} $signed(${inner()}))`,
      // The divisor is even, since Icarus gets a wide division by 1 wrong.
      () => `(${inner()} ${pick(['/', '%'])} (${inner()} << 1 | 3'sb010))`,
      () => `(${pick(UNARY)}(${inner()}))`,
      () =>
        `(${inner()} ${pick(['<<', '>>', '<<<', '>>>'])} ${pick([narrow, () => below(70), () => pick(signals).name])()})`,
      () => `(${pick(signals).name} ** ${pick([narrow, () => "2'd2"])()})`,
      () => `(${inner()} ? ${inner()} : ${inner()})`,
      () => `{${inner()}, ${inner()}}`,
      () => `{${1 + below(3)}{${pick(leaves)()}}}`,
      () => `${pick(['$signed', '$unsigned'])}(${inner()})`,
      () => `${signal.name}[${narrow()} % ${signal.width - taken + 1} +: ${taken}]`,
      () => `${signal.name}[${narrow()} % ${signal.width}]`,
      () => (memory ? `${memory.name}[${narrow()} % ${memory.depth} + ${memory.first}]` : inner()),
    ])();
  };
  return { make, literal };
}

/** With `isSleepy`, all happens on a rare tick of a timer, so that the idle skip has something to skip. */
export function randomVerilog(tape, isSleepy) {
  const choose = chooser(tape);
  const { below, pick } = choose;
  const { make, literal } = expressionMaker(choose);
  const lines = [];
  const declare = (kind, name, width = pick(WIDTHS)) => {
    const start = kind === 'reg' ? ` = ${literal(width)}` : '';
    lines.push(`${kind} ${pick(['', '', 'signed '])}[${width - 1}:0] ${name}${start};`);
    return { name, width };
  };

  const registers = Array.from({ length: 4 + below(8) }, (_, n) => declare('reg', `r${n}`));
  const memories = ['ram', 'rom'].map((name) => ({
    name,
    depth: pick([2, 5, 8]),
    first: pick([0, 0, 3]),
    width: pick(WIDTHS),
  }));
  for (const { name, depth, first, width } of memories) {
    lines.push(`reg [${width - 1}:0] ${name} [${first}:${first + depth - 1}];`);
    for (let n = 0; n < depth; n++) lines.push(`initial ${name}[${first + n}] = ${literal(width)};`);
  }
  const stored = [{ name: 'ui_in', width: 8 }, ...registers];
  const signals = [...stored];

  const block = (write, readable, depth) => {
    const inner = () => block(write, readable, depth - 1);
    const subject = () => `${make(readable, memories, 1)} & 3'd7`;
    const branches = [
      () => `if (${make(readable, memories, 2)}) ${inner()}`,
      () => `if (${pick(readable).name}) ${inner()} else ${inner()}`,
      () =>
        `case (${subject()}) 0, 5: ${inner()} 1: ${inner()} 2: ; ${below(8)}: ${inner()} default: ${inner()} endcase`,
      () => `casez (${subject()}) 3'b1?1: ${inner()} 3'b??1: ${inner()} ${pick(readable).name}: ${inner()} endcase`,
    ];
    const statements = Array.from({ length: 1 + below(2) }, () =>
      pick([write, write, write, ...(depth > 0 ? branches : [])])(),
    );
    return `begin ${statements.join('\n')} end`;
  };
  const partOf = ({ name, width }, readable) => {
    const low = below(width);
    const index = `${pick(readable).name}[0:0] + ui_in[5:0]`;
    return pick([name, name, name, `${name}[${low + below(width - low)}:${low}]`, `${name}[(${index}) % ${width}]`]);
  };

  // Each wire may read all before it, so terms are shared and deep.
  for (let n = 0, count = 3 + below(10); n < count; n++) {
    const readable = [...signals, ...signals.slice(-2), ...signals.slice(-2)];
    const wire = declare(n % 4 === 3 ? 'logic' : 'wire', `w${n}`);
    if (n % 4 === 3) {
      const write = () => `${partOf(wire, readable)} = ${make([...readable, wire], [], 2)};`;
      // It reads `ena`, whose rise at power-up is sure to make it run once.
      lines.push(`always @* begin ${wire.name} = ena ? ${make(readable, [], 1)} : 0; ${block(write, readable, 1)} end`);
    } else lines.push(`assign ${wire.name} = ${make(readable, memories, 4)};`);
    signals.push(wire);
  }

  const timerWidth = pick([16, 24, 32, 40]);
  const period = 20_000 + below(20_000);
  const tick = pick([
    `timer == ${period}`,
    `timer + 1'b1 == ${period}`,
    `$signed(timer) >= ${period % 32_000}`,
    'timer[14]',
    `timer > {ui_in[2:0] | 3'd4, 12'd0}`,
  ]);
  lines.push(`reg [${timerWidth - 1}:0] timer = 0; wire tick = ${isSleepy ? tick : 1};`);
  lines.push(`always @(posedge clk) if (ena) timer <= tick ? 0 : timer + 1;`);
  lines.push('reg half = 0, gate = 1, clear = 0;');
  lines.push(`always @(posedge clk) if (ena && tick) begin half <= !half; gate <= ^r0; clear <= r1[0] && !clear; end`);
  lines.push('wire gated = clk & gate;');

  // A block on a clock that a register or an input makes reads no wire, since that would race with it.
  const clocks = [
    ...['posedge clk', 'posedge clk', 'negedge clk'].map((edge) => ({ edge, readable: signals, enable: 'tick' })),
    ...['posedge half', 'negedge half', 'negedge ui_in[7]'].map((edge) => ({ edge, readable: stored, enable: 1 })),
    { edge: 'posedge gated', readable: stored, enable: isSleepy ? 'timer == 9' : 1 },
  ];
  const undriven = [...registers, memories[0]];
  while (undriven.length > 0) {
    const targets = undriven.splice(0, 1 + below(3));
    const { edge, readable, enable } = pick(below(2) ? clocks : clocks.slice(0, 1));
    const write = (target = pick(targets)) => {
      const value = make(readable, memories, 3);
      if (!target.depth)
        return pick([
          `${partOf(target, readable)} <= ${value};`,
          `${target.name} <= ${target.name} + 1;`,
          `${target.name} <= ${value};`,
        ]);
      // It may be out of range, but is no wider than the array needs: simulators differ on what happens then.
      const top = Math.ceil(Math.log2(target.first + target.depth)) - 1;
      return `${target.name}[${pick([`${pick(stored).name}[0:0] ^ ui_in[${top}:0]`, target.first])}]${pick(['', `[${below(target.width)}:0]`])} <= ${value};`;
    };
    const resets = targets.filter(({ depth }) => !depth).map(({ name, width }) => `${name} <= ${literal(width)};`);
    const [resetEdge, isReset] = pick([
      ['', '0'],
      ['', '!rst_n'],
      [' or negedge rst_n', '!rst_n'],
      [' or posedge clear', 'clear'],
    ]);
    lines.push(`always @(${edge}${resetEdge}) if (ena) begin if (${isReset}) begin ${resets.join(' ')} end`);
    lines.push(`else if (${enable}) begin ${block(write, readable, 2)} if (ui_in[1]) ${write(targets.at(-1))} end end`);
  }
  lines.push(
    `assign uo_out = ${make(signals, memories, 2)}; assign uio_out = ${signals.at(-1).name}; assign uio_oe = 0;`,
  );

  const { name, depth, first } = memories[0];
  const words = Array.from({ length: depth }, (_, n) => `${name}[${first + n}]`);
  return {
    text: `module top (${PORTS});\n${lines.join('\n')}\nendmodule\n`,
    names: [...signals.map(({ name }) => name), 'timer', ...words],
  };
}
