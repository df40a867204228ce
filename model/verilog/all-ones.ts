// `'1` sets every bit of what it is given to. But as the whole value of a parameter or of an enum's member, Yosys takes it for 1.

import { VerilogError } from './diagnostic.ts';
import type { Files } from './project.ts';
import { argumentsAt, type Edit, edited, lineAt, withoutComments } from './source-text.ts';

const DECLARING = /\b(?:parameter|localparam|enum)\b[^;]*/g;
const WHOLE_VALUE = /'1(?<=[^=!<>]=[\s(]*'1)(?=\s*(?:[,)}]|$))/g;
const OVERRIDE = /'1(?<=\.\s*(\w+)\s*\(\s*'1)(?=\s*\))/g;
/** The names that follow `parameter` with no type between. */
const UNTYPED = /\b(\w+)(?=\s*=)(?<=\bparameter\s+(?:\w+\s*=[^;,]*,\s*)*\w+)/g;

/** Everything stays on the line that it was on. */
export function withAllOnesSpelledOut(files: Files): Files {
  if (!Object.values(files).some((text) => text.includes("'1"))) return files;
  const codes = Object.values(files).map(withoutComments);
  // Such a parameter takes the width of its value, so for it `'1` does mean 1.
  const untyped = new Set(codes.flatMap((code) => code.match(UNTYPED) ?? []));
  const spelledOut = (file: string, code: string): string => {
    const edits: Edit[] = [];
    const respell = (place: number, text: string): void => void edits.push([place, place + "'1".length, text]);
    for (const { 0: declaration, index } of code.matchAll(DECLARING))
      for (const value of declaration.matchAll(WHOLE_VALUE)) respell(index + value.index, "~'0");
    for (const { 0: opening, index } of code.matchAll(/#\s*\(/g)) {
      const { values, end } = argumentsAt(code, index + opening.length);
      if (values.some((value) => value.trim() === "'1")) {
        const message = "Yosys takes this '1 for 1; name its parameter, as in #(.MASK('1))";
        throw new VerilogError({ file, line: lineAt(code, index), message });
      }
      for (const value of code.slice(index, end).matchAll(OVERRIDE))
        if (!untyped.has(value[1])) respell(index + value.index, '-1');
    }
    return edited(files[file], edits);
  };
  return Object.fromEntries(Object.keys(files).map((file, n) => [file, spelledOut(file, codes[n])]));
}
