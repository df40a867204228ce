// Habits on which Yosys and simulators part ways. None leaves a trace in RTLIL, so the source is searched.

import { localNameOf } from '../../kit/paths.ts';
import { ascendingArraysIn } from '../arrays.ts';
import { INDEX, INDICES } from '../declarations.ts';
import { ASSIGNMENT } from '../source-text.ts';
import type { Module, Source, Wire } from './syntax.ts';

interface Habit {
  readonly message: string;
  /** Whether the result would be wrong, rather than merely the chip's and not a simulator's. */
  readonly isError: boolean;
}

export type Finding = Habit & { readonly source: Source | undefined };

const STRUCT_TYPE = /\btypedef\s+(?:struct|union)\b[^{]*\{(?:[^{}]|\{[^{}]*\})*\}\s*(\w+)/g;

/** A vector of vectors, such as `logic [3:0][7:0]`, or `word [3:0]` where `word` is a type. */
const NESTED_TYPE = new RegExp(
  String.raw`\btypedef\s+(?:(?:logic|reg|bit)(?:\s+signed)?${INDEX}|(?!(?:logic|reg|bit)\b)[\w:]+)(?:${INDEX})+\s*(\w+)\s*;`,
  'g',
);

/** The names of the types that Yosys may read wrongly. */
export interface SuspectTypes {
  readonly structs: readonly string[];
  readonly nested: readonly string[];
}

export function suspectTypesIn(code: string): SuspectTypes {
  const namesIn = (text: string, pattern: RegExp): string[] => [...text.matchAll(pattern)].map(([, name]) => name);
  const units = code.match(/\b(module|package)\b.*?\bend\1\b/gs) ?? [];
  return { structs: namesIn(code, STRUCT_TYPE), nested: namesIn(units.join('\n'), NESTED_TYPE) };
}

export function habitsIn(
  module: Module,
  codeAt: (source?: Source) => string,
  { structs, nested }: SuspectTypes,
): Finding[] {
  const inProcesses = [...new Set(module.processes.map(({ source }) => source))].flatMap((source) => {
    const block = codeAt(source).replace(/\bfor\s*\([^;]*;[^;]*;/g, 'for (');
    return [...mixedAssignments(block), ...missingFromList(block, module)].map((habit) => ({ ...habit, source }));
  });
  const code = codeAt(module.source);
  const ofStructs = structs.length > 0 ? arraysOfStructs(code, module, structs) : [];
  const ofNested = nested.flatMap((type) => partsOfNested(code, module, type));
  return [...inProcesses, ...ofStructs, ...ofNested, ...ascendingWords(code, module)];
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
function arraysOfStructs(code: string, { wires }: Module, structTypes: readonly string[]): Finding[] {
  const declarations = code.matchAll(
    new RegExp(`\\b(?:${structTypes.join('|')})\\b\\s*(\\[[^\\]]*\\]\\s*)?(\\w+)\\s*(\\[)?`, 'g'),
  );
  return [...declarations].flatMap(([, packed, name, unpacked]) => {
    const wire = (packed ?? unpacked) && wires.find((wire) => wire.name === name);
    const message = `${name} is an array of structs, which Yosys reads wrongly; make it an array of vectors, and copy a word into a struct`;
    return wire ? { message, isError: true, source: wire.source } : [];
  });
}

/** Yosys flattens such a type if a module or package declares it, so that `row[2]` is one bit. */
function partsOfNested(code: string, { wires, source }: Module, type: string): Finding[] {
  const named = String.raw`\w+\b(?:${INDEX})*`;
  const lists = code.matchAll(new RegExp(String.raw`\b${type}\s+(${named}(?:\s*,\s*${named}(?!\s*[\w:]))*)`, 'g'));
  const variables = [...lists].flatMap(([, list]) => list.replace(INDICES, '[]').split(','));
  return variables.flatMap((variable) => {
    const [name, ...dimensions] = variable.trim().split('[');
    if (!new RegExp(String.raw`\b${name}(?:${INDEX}){${dimensions.length + 1}}`).test(code)) return [];
    const message = `Yosys reads an index into ${name} wrongly; declare the type ${type} outside any module or package, or write it out`;
    return { message, isError: true, source: wires.find((wire) => wire.name === name)?.source ?? source };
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
