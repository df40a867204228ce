// Yosys gives each variable of a block a temporary wire for each `if` or `case` that sets it, and one for its final value.

import { cached } from '../../cached.ts';
import type { Wire } from './syntax.ts';

/** `$1\count[7:4]` stands for bits 4 and up of `count`. The final value has the number 0. */
const TEMPORARY = /^\$\d+\\(.*)\[\d+:(\d+)\](\$\d+)?$/;

/** The variable that a wire stands for, from which bit up. Any other wire stands for itself. */
export const variableOf = cached((wire: Wire): { name: string; low: number } => {
  const [, name = wire.name, low = 0] = TEMPORARY.exec(wire.name) ?? [];
  return { name, low: Number(low) };
});
