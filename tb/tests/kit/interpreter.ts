// The kit's meaning, as plainly as it can be said: the oracle for the compiled simulator.

import { Wire } from '../../../model/kit/signal.ts';
import { Constant, Operation } from '../../../model/kit/value.ts';

const OPERATORS = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  div: (a, b) => (b === 0n ? 0n : a / b),
  mod: (a, b) => (b === 0n ? 0n : a % b),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  not: (a) => ~a,
  shl: (a, b) => a << b,
  shr: (a, b) => a >> b,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
  parity: (a) => a.toString(2).replaceAll('0', '').length % 2,
  select: (index, ...choices) => choices[Number(index)],
};

export class Interpreter {
  values = new Map();

  constructor(design) {
    this.design = design;
    for (const input of design.inputs) this.poke(input, input === design.resetPin ? 1 : 0);
    for (const register of design.registers) this.poke(register, register.reset ?? 0);
  }

  poke(signal, value) {
    this.values.set(signal, BigInt(value));
  }

  peek(signal) {
    return Number(this.evaluate(signal));
  }

  evaluate(value) {
    if (value instanceof Constant) return BigInt(value.value);
    if (value instanceof Wire) return this.evaluate(value.driver);
    if (!(value instanceof Operation)) return this.values.get(value);
    if (value.operator === 'concat') {
      return value.operands.reduce((bits, part) => (bits << BigInt(part.width)) | this.evaluate(part), 0n);
    }
    const operands = value.operands.map((operand) => this.evaluate(operand));
    return BigInt.asUintN(value.width, BigInt(OPERATORS[value.operator](...operands)));
  }

  edge() {
    const next = new Map(this.values);
    const execute = (statement) => {
      if (statement.kind === 'branch') {
        (statement.arms.get(this.peek(statement.subject)) ?? statement.otherwise).forEach(execute);
      } else {
        next.set(
          statement.targets[statement.address ? this.peek(statement.address) : 0],
          this.evaluate(statement.value),
        );
      }
    };
    if (this.peek(this.design.resetPin)) this.design.blocks.flat().forEach(execute);
    else for (const register of this.design.registers) next.set(register, BigInt(register.reset ?? next.get(register)));
    this.values = next;
  }
}
