// A cast in a macro can have another size and sign at each use. So such macros are written out where they are used.

import { groupedBy } from '../../grouped.ts';
import type { Files } from '../project.ts';
import { argumentsAt, type Edit, edited, lineBreaksIn, mapFiles, onOneLine, withoutComments } from '../source-text.ts';

const DEFINITION = /`define[ \t]+(\w+)(?:\(([^)]*)\))?((?:\\\r?\n|.)*)/g;
/** A cast in a macro that is nested deeper is still reworded, but once for all its uses. */
const DEEPEST = 4;

/** Macros that are defined twice, or that use defaults, strings or pasting, are left to Yosys. */
export function withCastMacrosExpanded(files: Files): Files {
  const definitions = Object.values(files).flatMap((text) => [...withoutComments(text).matchAll(DEFINITION)]);
  const macros = new Map<string, RegExpExecArray>();
  for (const [name, [definition, another]] of groupedBy(definitions, ([, name]) => name)) {
    const [, , parameters, body] = definition;
    if (!another && parameters && /'\s*\(/.test(body) && !/["]|``/.test(body) && !parameters.includes('='))
      macros.set(name, definition);
  }
  const expand = (text: string, depth: number): string => {
    const code = withoutComments(text);
    const edits: Edit[] = [];
    for (const { 0: head, 1: name, index } of code.matchAll(/`(\w+)\s*\(/g)) {
      const [, , parameters, body] = macros.get(name) ?? [];
      if (parameters === undefined || body === undefined) continue;
      const { values, end } = argumentsAt(code, index + head.length);
      if (code.slice(index, end).includes('"')) continue;
      const names = parameters.split(',').map((parameter) => parameter.trim());
      const line = body.replace(/(?<![`'$])\b\w+/g, (word) => values[names.indexOf(word)]?.trim() ?? word);
      edits.push([index, end, onOneLine(line) + lineBreaksIn(code.slice(index, end))]);
    }
    const expanded = edited(text, edits);
    return edits.length > 0 && depth < DEEPEST ? expand(expanded, depth + 1) : expanded;
  };
  return mapFiles(files, (text) => expand(text, 1));
}
