// A simulator works out the value for an instance's parameter at that parameter's width, so `1'b1 << 3` can be 8 and
// `'1` sets every bit. Yosys uses the value's own width, so the value is added to a zero that is as wide as the parameter.

import { type Parameter, parametersIn } from './parameters.ts';
import type { Files } from './project.ts';
import { allCodeOf, type Edit, editFiles, itemsAt, sizeOfRange, wrapping } from './source-text.ts';

const INSTANCE = /\b(\w+)\s*#\s*\(/g;
const BY_NAME = /^(\s*\.\s*(\w+)\s*\()(.*)\)\s*$/s;
/** A macro that stands alone may hold several items, and an `ifdef` may choose between them. */
const NOT_ONE_VALUE = /^\s*(?:\.|`\w+\s*(?:$|[.(]))|`(?:ifn?def|elsif|else|endif)\b/;
/** What can give another result when it has more bits. A macro may hold any of these. */
const GROWING = /[-+*/~`]|<<|>>|'1\b/;
const NO_FIXED_WIDTH = /^(?:signed|unsigned|real|realtime|shortreal|string|type)?$/;
const ONE_RANGE = /^[\w\s]*\[([^[\]:?]*):([^[\]:?]*)\]$/;
const WIDTH_OF_TYPE = new Map(
  Object.entries({ bit: 1, logic: 1, reg: 1, byte: 8, shortint: 16, int: 32, integer: 32, longint: 64 }),
);
/** A name or a macro, but not a system function or the digits of a number. */
const NAME = /(?<![\w$']|'s?[bodh]\s+)`?[a-z_]\w*/gi;
/** For a width that cannot be written outside its module. The parameter keeps only the bits that it has. */
const AMPLE_WIDTH = 1024;
const MOST_SUBSTITUTIONS = 64;

interface Override {
  readonly name: string | undefined;
  readonly value: string;
  readonly at: number;
}

/** Everything stays on the line that it was on. */
export function withOverridesSized(files: Files): Files {
  const parametersOf = parametersIn(allCodeOf(files));
  const editsIn = (code: string): Edit[] =>
    [...code.matchAll(INSTANCE)].flatMap(({ 0: opening, 1: module, index }) => {
      const parameters = parametersOf.get(module);
      if (!parameters || /\b(module|interface)\s+$/.test(code.slice(Math.max(0, index - 80), index))) return [];
      const overrides = overridesAt(code, index + opening.length, parameters);
      return overrides.flatMap((override) => sized(override, overrides, parameters));
    });
  return editFiles(files, editsIn);
}

function overridesAt(code: string, start: number, parameters: readonly Parameter[]): Override[] {
  const inOrder = parameters.filter(({ isLocal }) => !isLocal);
  return itemsAt(code, start).flatMap(([item, at], n): Override | [] => {
    const [, opening, name, value] = BY_NAME.exec(item) ?? [];
    if (name) return { name, value, at: at + opening.length };
    return NOT_ONE_VALUE.test(item) ? [] : { name: inOrder[n]?.name, value: item, at };
  });
}

function sized(
  { name, value, at }: Override,
  overrides: readonly Override[],
  parameters: readonly Parameter[],
): Edit[] {
  const [type, otherType] = distinct(parameters, name, 'type');
  if (!GROWING.test(value) || type === undefined || NO_FIXED_WIDTH.test(type)) return [];
  const width = (otherType === undefined && widthOf(type, overrides, parameters)) || AMPLE_WIDTH;
  return wrapping(at, at + value.length, '(', `) + $signed({${width}{1'b0}})`);
}

/** As an expression that can stand beside the instance, if there is one. */
function widthOf(type: string, overrides: readonly Override[], parameters: readonly Parameter[]): string | undefined {
  let substitutions = 0;
  let isKnown = true;
  const spelledOut = (text: string): string =>
    text.replace(NAME, (name) => {
      const given = overrides.find((override) => override.name === name && override.value.trim());
      const defaults = distinct(parameters, name, 'value');
      isKnown &&= defaults.length === 1 && ++substitutions <= MOST_SUBSTITUTIONS;
      return isKnown ? `(${given?.value ?? spelledOut(defaults[0])})` : '';
    });
  const [, left, right] = ONE_RANGE.exec(type) ?? [];
  if (!left) return WIDTH_OF_TYPE.get(type.replace(/\s+(un)?signed$/, ''))?.toString();
  const width = sizeOfRange(spelledOut(left), spelledOut(right));
  return isKnown ? width : undefined;
}

function distinct(parameters: readonly Parameter[], name: string | undefined, part: 'type' | 'value'): string[] {
  return [...new Set(parameters.filter((parameter) => parameter.name === name).map((parameter) => parameter[part]))];
}
