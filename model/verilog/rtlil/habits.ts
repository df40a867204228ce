// Habits on which Yosys and simulators part ways. None leaves a trace in RTLIL, so the source is searched.

import { localNameOf } from '../../kit/paths.ts';
import { ascendingArraysIn } from '../arrays.ts';
import { ASSIGNMENT } from '../source-text.ts';
import type { Module, Source, Wire } from './syntax.ts';

interface Habit {
  readonly message: string;
  /** Whether the result would be wrong, rather than merely the chip's and not a simulator's. */
  readonly isError: boolean;
}

export type Finding = Habit & { readonly source: Source | undefined };

const STRUCT_TYPE = /\btypedef\s+(?:struct|union)\b[^{]*\{(?:[^{}]|\{[^{}]*\})*\}\s*(\w+)/g;

export function structTypesIn(texts: readonly string[]): Set<string> {
  return new Set(texts.flatMap((text) => [...text.matchAll(STRUCT_TYPE)].map(([, name]) => name)));
}

export function habitsIn(
  module: Module,
  codeAt: (source?: Source) => string,
  structTypes: ReadonlySet<string>,
): Finding[] {
  const inProcesses = [...new Set(module.processes.map(({ source }) => source))].flatMap((source) => {
    const block = codeAt(source).replace(/\bfor\s*\([^;]*;[^;]*;/g, 'for (');
    return [...mixedAssignments(block), ...missingFromList(block, module)].map((habit) => ({ ...habit, source }));
  });
  const code = codeAt(module.source);
  const ofStructs = structTypes.size > 0 ? arraysOfStructs(code, module, structTypes) : [];
  return [...inProcesses, ...ofStructs, ...ascendingWords(code, module)];
}

/** Yosys errs when it writes to an array that is whole, and when it reads one that is split at an address that varies. */
function ascendingWords(code: string, { memories, wires }: Module): Finding[] {
  return ascendingArraysIn(code).flatMap(([name, uses]) => {
    const isRead = (wire: Wire): boolean => /^\$mem2reg_rd\$.*?(\w+)\$/.exec(wire.name)?.[1] === name;
    const isWord = (wire: Wire): boolean => localNameOf({ path: wire.name }).startsWith(`${name}[`);
    const array =
      (uses.includes('write') && memories.find((memory) => localNameOf({ path: memory.name }) === name)) ||
      (uses.includes('read') && wires.some(isRead) && wires.find(isWord));
    const message = `Yosys takes a part of a word of ${name} from the wrong end; number its bits downwards, as in [7:0]`;
    return array ? { message, isError: true, source: array.source } : [];
  });
}

/** Yosys drops the dimension, so that `body[2]` is one bit of one struct. */
function arraysOfStructs(code: string, { wires }: Module, structTypes: ReadonlySet<string>): Finding[] {
  const declarations = code.matchAll(
    new RegExp(`\\b(?:${[...structTypes].join('|')})\\b\\s*(\\[[^\\]]*\\]\\s*)?(\\w+)\\s*(\\[)?`, 'g'),
  );
  return [...declarations].flatMap(([, packed, name, unpacked]) => {
    const wire = (packed ?? unpacked) && wires.find((wire) => wire.name === name);
    const message = `${name} is an array of structs, which Yosys reads wrongly; make it an array of vectors, and copy a word into a struct`;
    return wire ? { message, isError: true, source: wire.source } : [];
  });
}

/** In Verilog a `<=` lands after a later `=`, but Yosys drops it. In different arms of an `if` or `case` both work. */
function mixedAssignments(code: string): Habit[] {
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

function missingFromList(code: string, { wires }: Module): Habit[] {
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
