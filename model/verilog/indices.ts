// In Verilog an index has its own width and sign, so `grid[y][x + 1'b1]` wraps round with `x`. Yosys works out an array's
// index at the width of the whole address, and takes a narrow −1 for the last word. So such indices are reworded.

import { arraysOf, DECLARATION, INDEX, INDICES } from './declarations.ts';
import type { Files } from './project.ts';
import { allCodeOf, mapFiles, onOneLine, signTestOf } from './source-text.ts';

/** The declaration of a vector that has several dimensions, as in `logic [3:0][7:0] a, b`. */
const PACKED = new RegExp(String.raw`\b(?:reg|logic|bit|wire|input|output|signed)(?:${INDEX}){2,}([\w\s,]*)`, 'g');
const SIGNED_TYPEDEF = /\btypedef\b[^;]*\b(?:signed|byte|shortint)\b[^;]*\b(\w+)\s*;/g;
const NAME = /(?<![\w'])[a-z_]\w*/gi;
const WORD = new RegExp(String.raw`\b(\w+)((?:${INDEX})+)`, 'g');

/** Everything stays on the line that it was on. */
export function withSelfSizedIndices(files: Files): Files {
  const code = allCodeOf(files);
  const arrays = [...code.matchAll(DECLARATION)].flatMap(arraysOf).map(({ name }) => name);
  const indexed = new Set([...arrays, ...[...code.matchAll(PACKED)].flatMap(([, names]) => names.match(NAME) ?? [])]);
  if (indexed.size === 0) return files;
  const signed = namesThatMayBeSigned(code);

  const selfSized = (bracketed: string): string => {
    const index = reworded(bracketed.trim().slice(1, -1));
    const outermost = index.replace(INDICES, '');
    const isRange = outermost.replaceAll('::', '').split(':').length > outermost.split('?').length;
    if (isRange || /\/[/*]/.test(index)) return bracketed;
    const space = bracketed.slice(0, bracketed.indexOf('['));
    if (!outermost.match(NAME)?.some((name) => signed.has(name)))
      return /[-+*~]|<<|>>/.test(outermost) ? `${space}[$unsigned(${index})]` : `${space}[${index}]`;
    const line = onOneLine(index);
    return `${space}[${signTestOf(line)} ? {$signed(${line}) + 0} : {${index}}]`;
  };
  const reworded = (text: string): string =>
    text.replace(
      WORD,
      (_, name, indices) => name + (indexed.has(name) ? indices.replace(INDICES, selfSized) : reworded(indices)),
    );
  return mapFiles(files, reworded);
}

/** One name too many does no harm. An `integer` is wide enough as it is. */
function namesThatMayBeSigned(code: string): Set<string> {
  const types = ['signed', 'byte', 'shortint', ...[...code.matchAll(SIGNED_TYPEDEF)].map(([, name]) => name)];
  const declaration = new RegExp(String.raw`(?<![\w$])(?:${types.join('|')})\b(?:(?!\b(?:in|out)put\b)[^;])*`, 'g');
  return new Set(['signed', ...((code.match(declaration) ?? []).join().replace(INDICES, ' ').match(NAME) ?? [])]);
}
