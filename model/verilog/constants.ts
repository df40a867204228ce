// Yosys gives some constants another sign or width than a simulator does, so they are reworded:
//
// - An enum with no type is an `int`, and so signed.
// - A `parameter signed` with no range is signed, whatever its value is.
// - A value that overrides a parameter is worked out at that parameter's width, so `1'b1 << 3` can be 8.

import type { Files } from './project.ts';
import { type Edit, edited, itemsAt, withoutComments, wrapping } from './source-text.ts';

const UNTYPED_ENUM = /\benum(?=\s*\{)/g;
const SIGNED_WITHOUT_RANGE = /\b(?:parameter|localparam)\s+signed(?=\s+\w+\s*=)/g;
const PARAMETER = /\bparameter\b([^=;]*?)\b(\w+)\s*=/g;
/** `.name(value)`, where the value has an operator that can carry into more bits. */
const GROWING_OVERRIDE = /^(\s*\.\s*(\w+)\s*\().*(?:[-+*~]|<<).*(?=\)\s*$)/s;

/** Everything stays on the line that it was on. */
export function withConstantsSized(files: Files): Files {
  const codes = Object.values(files).map(withoutComments);
  const widths = parameterWidthsIn(codes.join('\n'));
  return Object.fromEntries(
    Object.entries(files).map(([path, text], n) => {
      const code = codes[n];
      const enums = [...code.matchAll(UNTYPED_ENUM)].map(
        ({ index }): Edit => [index, index + 'enum'.length, 'enum int'],
      );
      return [path, edited(text, [...enums, ...signedValuesIn(code), ...overridesIn(code, widths)])];
    }),
  );
}

/** By name. A width is 0 unless it is written as a number, and is the same in every module. */
function parameterWidthsIn(code: string): Map<string, number> {
  const widths = new Map<string, number>();
  for (const [, type, name] of code.matchAll(PARAMETER)) {
    const [, high] = /^[\s\w]*\[\s*(\d+)\s*:\s*0\s*\]\s*$/.exec(type) ?? [];
    const width = high ? Number(high) + 1 : /\bint(eger)?\b/.test(type) ? 32 : 0;
    widths.set(name, (widths.get(name) ?? width) === width ? width : 0);
  }
  return widths;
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

function overridesIn(code: string, widths: ReadonlyMap<string, number>): Edit[] {
  const items = [...code.matchAll(/#\s*\(/g)].flatMap(({ 0: opening, index }) => itemsAt(code, index + opening.length));
  return items.flatMap(([item, at]) => {
    const [whole, opening, name] = GROWING_OVERRIDE.exec(item) ?? [];
    const width = whole && widths.get(name);
    return width ? wrapping(at + opening.length, at + whole.length, '(', `) + ${width}'sd0`) : [];
  });
}
