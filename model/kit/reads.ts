// What expressions read, with wires looked through.

import { bottomUp, postOrder } from '../graph.ts';
import { Input, MemoryRead, operandsOf, Register, source } from './signal.ts';
import { BITWISE, Constant, Operation, type Value, WIDEST } from './value.ts';

/** A signal that holds a value, rather than computing one. */
export type Stored = Register | Input;

export function isStored(value: Value): value is Stored {
  return value instanceof Register || value instanceof Input;
}

export function readsOf(values: readonly Value[]): Set<Stored> {
  const storedIn = (value: Value): readonly Value[] => (value instanceof MemoryRead ? value.memory.words : [value]);
  return new Set(postOrder(values, operandsOf).flatMap(storedIn).filter(isStored));
}

/** Gives, for a value, a 1 for each of its bits that is computed from a one-bit `input` with no register in between. */
export function bitsFollowing(input: Input): (value: Value) => bigint {
  const bitsOf: (value: Value) => bigint = bottomUp(operandsOf, (value) => {
    const bits = operandsOf(value).map(bitsOf);
    if (!bits.some(Boolean)) return value === input ? 1n : 0n;
    return value instanceof Operation ? BigInt.asUintN(value.width, spread(value, bits)) : bits[0];
  });
  return bitsOf;
}

/** The bits of a result that some bits of its operands can change. If in doubt it is all of them, which is −1. */
function spread({ operator, operands }: Operation, bits: readonly bigint[]): bigint {
  const fixed = operands.map(source).find((operand) => operand instanceof Constant);
  const either = bits.reduce((all, some) => all | some);
  if (operator === 'concat') return operands.reduce((all, { width }, n) => (all << BigInt(width)) | bits[n], 0n);
  if (operator === 'and' && fixed) return either & BigInt(fixed.value);
  if (BITWISE.includes(operator)) return either;
  if (operator === 'select' || operator === 'case') return bits[0] ? -1n : either;
  if (!fixed || bits[1] || fixed.value > WIDEST) return -1n;
  return operator === 'shl' ? either << BigInt(fixed.value) : operator === 'shr' ? either >> BigInt(fixed.value) : -1n;
}
