// Which bits of an input a design's logic uses, so that a viewer offers a button only for a pin that does something.

import { postOrder } from '../graph.ts';
import type { Design } from '../kit/design.ts';
import { operandsOf } from '../kit/signal.ts';
import { expressionsIn, expressionsOf, flatten } from '../kit/statement.ts';
import { BITWISE, Constant, Operation, type Value } from '../kit/value.ts';

const ALL_BITS = -1n;

/** As a mask. A bit that goes only into a wire which nothing reads, such as Tiny Tapeout's `_unused`, is not in it. */
export function bitsRead({ outputs, blocks, triggered }: Design, input: Value): number {
  const roots = [...outputs, ...flatten(blocks.flat()).flatMap(expressionsOf), ...triggered.flatMap(expressionsIn)];
  const needed = new Map<Value, bigint>(roots.map((root) => [root, ALL_BITS]));
  // In this order, all that reads a value comes before it.
  for (const value of postOrder(roots, operandsOf).reverse()) {
    const masks = masksOfOperands(value, BigInt.asUintN(value.width, needed.get(value) ?? 0n));
    for (const [n, operand] of operandsOf(value).entries()) needed.set(operand, (needed.get(operand) ?? 0n) | masks[n]);
  }
  return Number(BigInt.asUintN(input.width, needed.get(input) ?? 0n));
}

/** The bits of each operand that the bits `mask` of `value` depend on. Arithmetic is taken to need them all. */
function masksOfOperands(value: Value, mask: bigint): bigint[] {
  const operands = operandsOf(value);
  if (mask === 0n || !(value instanceof Operation) || BITWISE.includes(value.operator)) return operands.map(() => mask);
  const { operator } = value;
  if (operator === 'shr' && operands[1] instanceof Constant) {
    return [mask << BigInt(Math.min(operands[1].value, operands[0].width)), 0n];
  }
  if (operator !== 'concat') return operands.map(() => ALL_BITS);
  let low = value.width;
  return operands.map(({ width }) => {
    low -= width;
    return mask >> BigInt(low);
  });
}
