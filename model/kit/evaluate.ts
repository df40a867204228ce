// Works out an expression's value directly. It is far slower than the simulator, and is for what is worked out once.

import { bottomUp } from '../graph.ts';
import { MemoryRead, operandsOf } from './signal.ts';
import { type Case, Constant, Operation, type Operator, type Value } from './value.ts';

/** What each operator computes, before the result is cut to its width. */
export const OPERATORS: Record<
  Exclude<Operator, 'concat' | 'select' | 'case'>,
  (a: bigint, b: bigint) => bigint | boolean
> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div: (a, b) => b && a / b,
  mod: (a, b) => b && a % b,
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  not: (a) => ~a,
  parity: (a) => a.toString(2).replaceAll('0', '').length % 2 === 1,
  shl: (a, b) => a << b,
  shr: (a, b) => a >> b,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt: (a, b) => a < b,
  le: (a, b) => a <= b,
  gt: (a, b) => a > b,
  ge: (a, b) => a >= b,
};

/** `given` has the value of each register and input, and of any other value that is not to be looked into. */
export function evaluator(given: (value: Value) => bigint | undefined): (value: Value) => bigint {
  const compute = (value: Value): bigint => {
    if (value instanceof Constant) return BigInt(value.value);
    const operands = operandsOf(value).map(evaluate);
    if (!(value instanceof Operation)) return operands[0] ?? 0n;
    const [first, second] = operands;
    switch (value.operator) {
      case 'concat':
        return value.operands.reduce((bits, { width }, n) => (bits << BigInt(width)) | operands[n], 0n);
      case 'case':
        return operands[2 + (value as Case).keys.indexOf(Number(first))];
      case 'select': {
        const word = value instanceof MemoryRead ? value.memory.words[Number(first)] : undefined;
        return word ? evaluate(word) : (operands[1 + Number(first)] ?? 0n);
      }
      default:
        if (value.operator === 'shl' && second >= value.width) return 0n;
        return BigInt.asUintN(value.width, BigInt(OPERATORS[value.operator](first, second)));
    }
  };
  const evaluate = bottomUp<Value, bigint>(
    (value) => (given(value) === undefined ? operandsOf(value) : []),
    (value) => given(value) ?? compute(value),
  );
  return evaluate;
}
