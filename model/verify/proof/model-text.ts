// A design as text for Yosys: one combinational Verilog module that is a single clock edge. It takes the inputs and
// each register's value before the edge, and gives the outputs and each register's value after it.

import type { Design } from '../../kit/design.ts';
import { Register, Signal, source } from '../../kit/signal.ts';
import type { Assignment, Statement } from '../../kit/statement.ts';
import { Operation, type Value } from '../../kit/value.ts';

const INFIX: Record<string, string> = {
  add: '+',
  sub: '-',
  and: '&',
  or: '|',
  xor: '^',
  shl: '<<',
  shr: '>>',
  eq: '==',
  ne: '!=',
  lt: '<',
  le: '<=',
  gt: '>',
  ge: '>=',
};

/** The port that has a register's value after the edge. */
export function nextName(register: Signal): string {
  return `${register}$next`;
}

/** Any name as a Verilog identifier. */
export function identifier(name: Signal | string): string {
  return `\\${name} `;
}

export function declaration(kind: string, { width }: Value, name: Signal | string): string {
  return `${kind} [${width - 1}:0] ${identifier(name)}`;
}

/** The outputs that are not themselves registers. */
export function computedOutputs({ outputs }: Design): Signal[] {
  return outputs.filter((output) => !(output instanceof Register));
}

export function modelText(design: Design, moduleName: string): string {
  const { inputs, registers, blocks, resetPin } = design;
  const wires = new Wires();
  const computed = computedOutputs(design);
  const ports = [
    ...[...inputs, ...registers].map((signal) => declaration('input', signal, signal)),
    ...computed.map((output) => declaration('output', output, output)),
    ...registers.map((register) => declaration('output reg', register, nextName(register))),
  ];
  const body = [
    ...computed.map((output) => `assign ${identifier(output)} = ${wires.nameOf(output)};`),
    'always @* begin',
    ...registers.map((register) => `${identifier(nextName(register))} = ${identifier(register)};`),
    `if (${identifier(resetPin)}) ${blockText(blocks.flat(), wires)}`,
    'end',
  ];
  return [`module ${moduleName} (`, ports.join(',\n'), ');', ...wires.lines, ...body, 'endmodule', ''].join('\n');
}

function blockText(block: readonly Statement[], wires: Wires): string {
  return ['begin', ...block.map((statement) => statementText(statement, wires)), 'end'].join('\n');
}

function statementText(statement: Statement, wires: Wires): string {
  if (statement.kind === 'assignment') return assignmentText(statement, wires);
  const { subject, arms, otherwise } = statement;
  return [
    `case (${wires.nameOf(subject)})`,
    ...[...arms].map(([code, arm]) => `${subject.width}'d${code}: ${blockText(arm, wires)}`),
    `default: ${blockText(otherwise, wires)}`,
    'endcase',
  ].join('\n');
}

function assignmentText({ targets, address, value }: Assignment, wires: Wires): string {
  const lines = targets.map((target, n) => {
    const write = `${identifier(nextName(target))} = ${wires.nameOf(value)};`;
    return address ? `if (${wires.nameOf(address)} == ${address.width}'d${n}) ${write}` : write;
  });
  return lines.join('\n');
}

/** Gives each constant and operation a wire of its own width, so that Verilog's rules for widening never come into play. */
class Wires {
  readonly lines: string[] = [];
  private readonly names = new Map<Value, string>();

  nameOf(value: Value): string {
    const origin = source(value);
    if (origin instanceof Signal) return identifier(origin);
    if (!this.names.has(origin)) {
      const expression = origin instanceof Operation ? this.expression(origin) : `${origin}`;
      const name = `op$${this.names.size}`;
      this.lines.push(`wire [${origin.width - 1}:0] ${name} = ${expression};`);
      this.names.set(origin, name);
    }
    return this.names.get(origin) as string;
  }

  private expression({ operator, operands }: Operation): string {
    const [first, ...rest] = operands.map((operand) => this.nameOf(operand));
    switch (operator) {
      case 'not':
        return `~${first}`;
      case 'parity':
        return `^${first}`;
      case 'concat':
        return `{${[first, ...rest].join(', ')}}`;
      case 'select':
        return muxTree(first, rest);
      default:
        return `${first} ${INFIX[operator]} ${rest[0]}`;
    }
  }
}

function muxTree(index: string, choices: readonly string[]): string {
  if (choices.every((choice) => choice === choices[0])) return choices[0];
  const half = choices.length / 2;
  const [lower, upper] = [muxTree(index, choices.slice(0, half)), muxTree(index, choices.slice(half))];
  return `(${index}[${Math.log2(half)}] ? ${upper} : ${lower})`;
}
