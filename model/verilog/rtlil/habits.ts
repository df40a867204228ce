// Two habits on which synthesis and simulators part ways. Neither leaves a trace in RTLIL, so the source is searched.

import { ASSIGNMENT } from './source-text.ts';
import type { Module } from './syntax.ts';

export interface Finding {
  readonly message: string;
  /** Whether the result would be wrong, rather than merely the chip's and not a simulator's. */
  readonly isError: boolean;
}

/** `code` is the source of one process of `module`. */
export function habitsIn(code: string, module: Module): Finding[] {
  const block = code.replace(/\bfor\s*\([^;]*;[^;]*;/g, 'for (');
  return [...mixedAssignments(block), ...missingFromList(block, module)];
}

/** In Verilog a `<=` lands after a later `=`, but Yosys drops it. In different arms of an `if` or `case` both work. */
function mixedAssignments(code: string): Finding[] {
  const lastDeferred = new Map<string, number>();
  return [...code.matchAll(ASSIGNMENT)].flatMap(({ 0: whole, 1: name, 2: defers, index }) => {
    const earlier = lastDeferred.get(name);
    if (defers) lastDeferred.set(name, index + whole.length);
    if (defers || earlier === undefined) return [];
    const between = code.slice(earlier, index + whole.indexOf('=')).replace(/\[[^\]]*\]/g, '');
    return {
      message: `${name} is set with <= and then with = in one block; use <= for both`,
      isError: !/\belse\b|:/.test(between),
    };
  });
}

function missingFromList(code: string, { wires }: Module): Finding[] {
  const [head, list] = /^always\s*@\s*\(([^*)]*)\)/.exec(code) ?? [];
  if (head === undefined || /\b(pos|neg)edge\b/.test(list)) return [];
  const body = code.slice(head.length);
  const set = body.match(/\w+(?=\s*(\[[^;]*?\]\s*)?<?=(?!=))/g) ?? [];
  const [known, used] = [new Set([...(list.match(/\w+/g) ?? []), ...set]), new Set(body.match(/(?<![\w'])\w+/g))];
  const missing = wires.filter(({ name, isParameter }) => used.has(name) && !known.has(name) && !isParameter);
  if (missing.length === 0) return [];
  const names = missing.map(({ name }) => name).join(', ');
  return [
    {
      message: `this block reads ${names} but does not wait on it; it is run as on the chip, as if it said @*`,
      isError: false,
    },
  ];
}
