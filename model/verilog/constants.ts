// Yosys gives some constants another sign than a simulator does, so they are reworded:
//
// - An enum with no type is an `int`, and so signed.
// - A `parameter signed` with no range is signed, whatever its value is.

import type { Files } from './project.ts';
import { type Edit, editFiles, itemsAt, wrapping } from './source-text.ts';

const UNTYPED_ENUM = /\benum(?=\s*\{)/g;
const SIGNED_WITHOUT_RANGE = /\b(?:parameter|localparam)\s+signed(?=\s+\w+\s*=)/g;

/** Everything stays on the line that it was on. */
export function withConstantsSigned(files: Files): Files {
  return editFiles(files, (code) => [...untypedEnumsIn(code), ...signedValuesIn(code)]);
}

function untypedEnumsIn(code: string): Edit[] {
  return [...code.matchAll(UNTYPED_ENUM)].map(({ index }) => [index, index + 'enum'.length, 'enum int']);
}

function signedValuesIn(code: string): Edit[] {
  return [...code.matchAll(SIGNED_WITHOUT_RANGE)].flatMap(({ 0: keywords, index }) => {
    const start = index + keywords.length;
    const items = itemsAt(code.slice(0, code.indexOf(';', start)), start);
    const next = items.findIndex(([item]) => !/^\s*\w+\s*=/.test(item));
    return items
      .slice(0, next < 0 ? undefined : next)
      .flatMap(([item, at]) => wrapping(at + item.indexOf('=') + 1, at + item.trimEnd().length, '$signed(', ')'));
  });
}
