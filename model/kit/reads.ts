// What expressions read, with wires looked through.

import { postOrder } from '../graph.ts';
import { Input, MemoryRead, operandsOf, Register } from './signal.ts';
import type { Value } from './value.ts';

/** A signal that holds a value, rather than computing one. */
export type Stored = Register | Input;

export function isStored(value: Value): value is Stored {
  return value instanceof Register || value instanceof Input;
}

export function readsOf(values: readonly Value[]): Set<Stored> {
  const storedIn = (value: Value): readonly Value[] => (value instanceof MemoryRead ? value.memory.words : [value]);
  return new Set(postOrder(values, operandsOf).flatMap(storedIn).filter(isStored));
}
