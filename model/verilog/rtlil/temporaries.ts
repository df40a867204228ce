// Yosys gives each variable of a block a temporary wire for each `if` or `case` that sets it, and one for its final value.

import { cached } from '../../cached.ts';
import type { Chunk, Wire } from './syntax.ts';

/** `$1\count[7:4]` stands for bits 4 and up of `count`. The final value has the number 0. */
const TEMPORARY = /^\$\d+\\(.*)\[\d+:(\d+)\](\$\d+)?$/;

/** The variable that a wire stands for, from which bit up. Any other wire stands for itself. */
export const variableOf = cached((wire: Wire): { name: string; low: number } => {
  const [, name = wire.name, low = 0] = TEMPORARY.exec(wire.name) ?? [];
  return { name, low: Number(low) };
});

/** Whether `chunk`, given to the bits of a temporary from `low` up, is just the same bits of the same variable. */
export function passesOn(wires: readonly Wire[], temporary: number, low: number, chunk: Chunk): boolean {
  if (typeof chunk === 'string') return false;
  const [to, from] = [variableOf(wires[temporary]), variableOf(wires[chunk[0]])];
  return to.name === from.name && to.low + low === from.low + chunk[1];
}

export function isFinalValueOf(variable: string, wire: Wire): boolean {
  return wire.name.startsWith('$0\\') && variableOf(wire).name === variable;
}
