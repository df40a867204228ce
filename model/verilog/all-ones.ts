// `'1` sets every bit of what it is given to. But as the whole value of a parameter or of an enum's member, Yosys takes it for 1.

import type { Files } from './project.ts';
import { type Edit, editFiles } from './source-text.ts';

const DECLARING = /\b(?:parameter|localparam|enum)\b[^;]*/g;
const WHOLE_VALUE = /'1(?<=[^=!<>]=[\s(]*'1)(?=\s*(?:[,)}]|$))/g;

/** Everything stays on the line that it was on. */
export function withAllOnesSpelledOut(files: Files): Files {
  const editsIn = (code: string): Edit[] =>
    [...code.matchAll(DECLARING)].flatMap(({ 0: declaration, index: start }) =>
      [...declaration.matchAll(WHOLE_VALUE)].map(
        ({ index }): Edit => [start + index, start + index + "'1".length, "~'0"],
      ),
    );
  return editFiles(files, editsIn);
}
