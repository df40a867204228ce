// Searching and editing Verilog's text.

import type { Files } from './project.ts';
import type { Source } from './rtlil/syntax.ts';

export const COMMENT_OR_STRING = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|"(?:[^"\\\n]|\\.)*"/g;

/** Within a macro, it follows a backslash. */
const LINE_BREAK = /\\?\r?\n/g;

/** The name of a module or an interface, and all that follows it. */
export const MODULE = /\b(?:module|interface)\s+(\w+)(.*?)\bend(?:module|interface)\b/gs;

/** A statement that sets a whole variable: its name, `<` if it does not block, and the value. */
export const ASSIGNMENT = /(?:^|[;:)]|\bbegin|\belse|\bassign)\s*(\w+)\s*(<?)=(?!=)([^;]*)/gm;

/** The text with spaces for its comments and for what is in its strings. */
export function withoutComments(text: string): string {
  return text.replace(COMMENT_OR_STRING, (found) => (found[0] === '"' ? `"${blank(found.slice(2))}"` : blank(found)));
}

/** All the files as one text, with spaces for comments and for what is in strings. */
export function allCodeOf(files: Files): string {
  return Object.values(files).map(withoutComments).join('\n');
}

/** So that a copy of `text` moves nothing to another line. */
export function onOneLine(text: string): string {
  return text.replace(LINE_BREAK, ' ');
}

/** They are kept, so that all which follows stays on its line. */
export function lineBreaksIn(code: string): string {
  return code.match(LINE_BREAK)?.join('') ?? '';
}

/** Spaces in place of `text`, on the same lines. */
export function blank(text: string): string {
  return text.replace(/.+/g, (line) => ' '.repeat(line.length));
}

/** Gives a way to get the code at a place, with no comments or strings. */
export function codeFinder(files: Files): (source: Source | undefined) => string {
  const linesOf = new Map(Object.entries(files).map(([name, text]) => [name, withoutComments(text).split('\n')]));
  return (source = '') => {
    const [, name = '', ...numbers] = /^(.*):(\d+)\.(\d+)-(\d+)\.\d+$/.exec(source) ?? [];
    const [first, column, last] = numbers.map(Number);
    const lines = linesOf.get(name)?.slice(first - 1, last) ?? [];
    return lines.join('\n').slice(column - 1);
  };
}

/** What stands between the commas of a list. `start` is just after the opening bracket, and `end` just after the closing one. */
export function argumentsAt(code: string, start: number): { values: string[]; end: number } {
  const values = [''];
  let end = start;
  for (let depth = 1; end < code.length; end++) {
    depth += Number('([{'.includes(code[end])) - Number(')]}'.includes(code[end]));
    if (depth === 0) break;
    if (depth === 1 && code[end] === ',') values.push('');
    else values[values.length - 1] += code[end];
  }
  return { values, end: end + 1 };
}

export type Edit = [start: number, end: number, text: string];

/** A stretch of `text`, with `edits` made. An edit that starts inside another is left out. */
export function edited(text: string, edits: readonly Edit[], from = 0, to = text.length): string {
  let [result, done] = ['', from];
  for (const [start, end, replacement] of edits.toSorted(([one], [other]) => one - other)) {
    if (start < done) continue;
    result += text.slice(done, start) + replacement;
    done = end;
  }
  return result + text.slice(done, to);
}

/** The same files, each with the text that `reword` gives for it. */
export function mapFiles(files: Files, reword: (text: string, path: string) => string): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, reword(text, path)]));
}

/** The same files, each with the edits that `editsIn` finds in its code, where comments and strings are blank. */
export function editFiles(files: Files, editsIn: (code: string) => Edit[]): Files {
  return mapFiles(files, (text) => edited(text, editsIn(withoutComments(text))));
}

/** The items of the list that begins at `start`, each with its place. */
export function itemsAt(code: string, start: number): [item: string, at: number][] {
  let next = start;
  return argumentsAt(code, start).values.map((item) => {
    next += item.length + 1;
    return [item, next - item.length - 1];
  });
}

/** The edits that put `before` and `after` round a stretch of text. */
export function wrapping(start: number, end: number, before: string, after: string): Edit[] {
  return [
    [start, start, before],
    [end, end, after],
  ];
}

/** The number of the line that holds a place in `text`. */
export function lineAt(text: string, place: number): number {
  return text.slice(0, place).split('\n').length;
}

/** An expression for how many numbers lie from one bound to the other, whichever is greater. */
export function sizeOfRange(left: string, right: string): string {
  // Adding 0 makes the difference of two narrow bounds wide enough to have a sign.
  const span = `$signed((${left}) - (${right}) + 0)`.replace(/\s+/g, ' ');
  return `(1 + (${span} < 0 ? -${span} : ${span}))`;
}

/** A constant that is 1 if `expression` is signed, since only beside a signed operand does −1 stay negative. */
export function signTestOf(expression: string): string {
  return `(1 ? -1 : (${expression})) < 0`;
}
