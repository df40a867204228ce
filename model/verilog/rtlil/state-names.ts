// Names for the values of registers. An `enum` has them already. Plain Verilog names its states with parameters or
// macros, which Yosys replaces by numbers; so the source is searched for the register that they belong to.

import { addTo } from '../../grouped.ts';
import { ASSIGNMENT } from '../source-text.ts';
import { digitsOf, type Module, numberOf } from './syntax.ts';

const MACRO = /`define[ \t]+(\w+)[ \t]+(?:\d*'([bodh]))?([\da-f_]+)[ \t]*(?=\/[/*]|$)/gim;
const COMPARISON = /\b(\w+)\s*[!=]=\s*(`?\w+)/g;
const CASE_PART = /\bcase[xz]?\s*\(\s*(\w+(?=\s*\)))?|\bendcase\b|(`?\w+)\s*(?=[,:])/g;
const RADIXES: Record<string, number> = { b: 2, o: 8, d: 10, h: 16 };

/** The macros in `texts` that stand for a plain number, each under its name with the backtick. */
export function numberMacros(texts: readonly string[]): Map<string, number> {
  const definitions = texts.flatMap((text) => [...text.matchAll(MACRO)]);
  return new Map(
    definitions.map(([, name, radix = 'd', digits]) => [
      `\`${name}`,
      Number.parseInt(digits.replaceAll('_', ''), RADIXES[radix.toLowerCase()]),
    ]),
  );
}

/** Sets `labels` on the module's wires. `code` is the module's source. */
export function nameStates({ wires, connections }: Module, code: string, macros: ReadonlyMap<string, number>): void {
  const constants = new Map<string, number>();
  for (const [[target], value] of connections) {
    const [wire, digits] = [typeof target === 'object' ? wires[target[0]] : undefined, digitsOf(value)];
    if (wire?.isParameter && digits) constants.set(wire.name, Number(numberOf(digits)));
  }
  const valueOfName = (name: string): number | undefined => constants.get(name) ?? macros.get(name);
  const isConstant = (name: string): boolean => valueOfName(name) !== undefined;
  const { assigned, compared, cased } = usesIn(code);

  for (const wire of wires) {
    // With two processes, the names are given to `next_state`, and that to `state`.
    const given = (assigned.get(wire.name) ?? []).flatMap((value) =>
      value === wire.name ? [] : (assigned.get(value) ?? [value]),
    );
    const arms = new Set(cased.get(wire.name)?.filter(isConstant));
    const names = [...arms, ...given, ...(compared.get(wire.name) ?? [])].filter(isConstant);
    const isNeverComputed = given.some(isConstant) && given.every((value) => /^(`?\w+|\d*'[bdh]?0+)$/.test(value));
    if (wire.labels || !(arms.size > 1 || (isNeverComputed && new Set(names).size > 1))) continue;
    wire.labels = Object.fromEntries(names.reverse().map((name) => [valueOfName(name), name.replace('`', '')]));
  }
}

type Uses = Map<string, string[]>;

/** For each name, what is assigned to it, what it is compared with, and the labels of the cases on it. */
function usesIn(code: string): { assigned: Uses; compared: Uses; cased: Uses } {
  const [assigned, compared, cased]: Uses[] = [new Map(), new Map(), new Map()];
  for (const [, name, , expression] of code.matchAll(ASSIGNMENT)) {
    const results = expression.replace(/\[[^[\]]*\]/g, '[]').split(':');
    for (const result of results)
      addTo(assigned, name, result.slice(result.lastIndexOf('?') + 1).replace(/[\s()]/g, ''));
  }
  for (const [, name, word] of code.matchAll(COMPARISON)) addTo(compared, name, word);
  const subjects: string[] = [];
  for (const { 0: part, 1: subject = '', 2: label, index } of code.matchAll(CASE_PART)) {
    if (label === undefined && part === 'endcase') subjects.pop();
    else if (label === undefined) subjects.push(subject);
    else if (subjects.length > 0 && /([;,)]|end(case)?)\s*$/.test(code.slice(Math.max(0, index - 200), index))) {
      addTo(cased, subjects[subjects.length - 1], label);
    }
  }
  return { assigned, compared, cased };
}
