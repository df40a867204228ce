// Casts, in words that Yosys reads as a simulator does. Left alone, Yosys takes `4'(x)` to be as wide as `x` when it sizes
// the expression around it, reads `|4'(x)` as `(|4)'(x)`, and ignores the sign of a type. So a cast becomes a call of a
// function that has the right width and sign.
//
// `4'(x)` is signed if `x` is, which only Yosys can tell for sure. So the sign is guessed, and the function makes Yosys
// fail if the guess is wrong. The text is then made again with the other sign.

import { VerilogError } from './diagnostic.ts';
import type { Files } from './project.ts';
import { withoutComments } from './rtlil/source-text.ts';

interface Cast {
  /** The name of its function. */
  readonly name: string;
  /** What stands before the apostrophe. */
  readonly size: string;
  /** Places in the file: of its first character, of the first of its operand, and of the closing bracket. */
  readonly start: number;
  readonly open: number;
  readonly close: number;
  readonly isToType: boolean;
  isSigned: boolean;
  wasCorrected: boolean;
}

type Edit = [start: number, end: number, text: string];

const SIGNED_TYPE = /\b(signed|integer|int|shortint|longint|byte)\b(?!\s+unsigned)|^enum\s*\{/;
const TYPEDEF = /\btypedef\s+([^;{]*\{?)(?:(?<=\{)(?:[^{}]|\{[^{}]*\})*\}[^;]*?)?\b(\w+)\s*;/g;
const SIGNED_NAME = /\b(?:signed|integer|int|genvar|parameter|localparam)\s+(?:\[[^\]]*\]\s*(?<=signed.*))?(\w+)/g;
/** `target = ` or `target <= `. Alone after that, a cast has no expression around it to spoil. */
const ASSIGNING = /(?:[\w\]}]\s*|(?:[;:)]|\bbegin|\belse)\s*\w+\s*(?:\[[^\]]*\]\s*)*<)=\s*$/;
/** How far back from a cast its size and an assignment's target are looked for. */
const LOOKED_BACK = 200;

export class Casts {
  private readonly files: Files;
  private readonly found = new Map<string, { code: string; casts: Cast[] }>();
  private count = 0;

  constructor(files: Files) {
    this.files = files;
    if (!Object.values(files).some((text) => /'\s*\(/.test(text))) return;
    const codes = Object.entries(files).map(([path, text]) => [path, withoutComments(text)]);
    const all = codes.map(([, code]) => code).join('\n');
    const types = new Map(['integer', 'int', 'shortint', 'longint', 'byte'].map((type) => [type, true]));
    for (const [, type, name] of all.matchAll(TYPEDEF))
      types.set(name, types.get(type.trim()) ?? SIGNED_TYPE.test(type));
    const signedNames = new Set([...all.matchAll(SIGNED_NAME)].map(([, name]) => name));
    for (const [path, code] of codes) this.found.set(path, { code, casts: this.castsIn(code, types, signedNames) });
  }

  /** The files, with everything on the line that it was on. */
  reworded(): Files {
    const changed = [...this.found].map(([path, { code, casts }]) => [
      path,
      edited(
        this.files[path],
        casts.flatMap((cast) => editsFor(cast, casts, code)),
      ),
    ]);
    return { ...this.files, ...Object.fromEntries(changed) };
  }

  /** Whether Yosys failed for a wrong guess, which is now put right. It throws if a cast cannot be made to work. */
  correct(log: string): boolean {
    const [, name, isWrongSign] = /ERROR: .*?(snake_asic_cast_\d+)(_sign)?/.exec(log) ?? [];
    for (const [file, { code, casts }] of this.found) {
      const cast = casts.find((cast) => cast.name === name);
      if (!cast) continue;
      if (!isWrongSign || cast.wasCorrected) {
        const message = `Yosys reads the cast ${cast.size}'(…) wrongly here; assign it to a variable, and use that`;
        throw new VerilogError({ file, line: code.slice(0, cast.start).split('\n').length, message });
      }
      // Each try costs a run of Yosys, and other casts of the same thing most likely have the same sign.
      const operandOf = ({ open, close }: Cast): string => code.slice(open, close);
      const alike = casts.filter(
        (other) => !other.isToType && !other.wasCorrected && operandOf(other) === operandOf(cast),
      );
      const isSigned = !cast.isSigned;
      for (const other of alike) other.isSigned = isSigned;
      cast.wasCorrected = true;
      return true;
    }
    return false;
  }

  /** `types` says of each type whether it is signed. */
  private castsIn(code: string, types: ReadonlyMap<string, boolean>, signedNames: ReadonlySet<string>): Cast[] {
    const casts: Cast[] = [];
    const brackets: { at: number; isCast: boolean }[] = [];
    const openings = new Map<number, number>();
    for (const { 0: token, index } of code.matchAll(/'\s*\(|[()]/g)) {
      if (token !== ')') {
        brackets.push({ at: index, isCast: token !== '(' });
        continue;
      }
      const { at = 0, isCast } = brackets.pop() ?? {};
      openings.set(index, at);
      if (!isCast) continue;
      const sizeEnd = at - (/\s*$/.exec(textBefore(code, at)) as string[])[0].length;
      const nameEnd = openings.get(sizeEnd - 1) ?? sizeEnd;
      const start = nameEnd - (/[\w$`]*(::\w+)?$/.exec(textBefore(code, nameEnd)) as string[])[0].length;
      const [size, open] = [code.slice(start, sizeEnd), code.indexOf('(', at) + 1];
      const isTypeSigned = types.get(size.replace(/^\w+::/, ''));
      const isAlone = ASSIGNING.test(textBefore(code, start)) && /^\s*;/.test(code.slice(index + 1, index + 9));
      if (/^((un)?signed|void|const|logic|bit|reg|real|)$/.test(size) || (isAlone && isTypeSigned === undefined))
        continue;
      const words = code.slice(open, index).match(/\$signed.*|[a-z_$]\w*|[[{]/gi) ?? [];
      casts.push({
        name: `snake_asic_cast_${this.count++}`,
        size,
        start,
        open,
        close: index,
        isToType: isTypeSigned !== undefined,
        isSigned: isTypeSigned ?? words.every((word) => signedNames.has(word) || /^\$(signed|clog2)/.test(word)),
        wasCorrected: false,
      });
    }
    return casts;
  }
}

function textBefore(code: string, place: number): string {
  return code.slice(Math.max(0, place - LOOKED_BACK), place);
}

function editsFor(cast: Cast, all: readonly Cast[], code: string): Edit[] {
  const { name, size, start, open, close, isToType, isSigned } = cast;
  const range = `[${isToType ? `$bits(${size}'(1'b0))` : `(${size.replace(/\s+/g, ' ')})`} - 1:0]`;
  // There is no task of this name, so Yosys fails if it comes to the call.
  const check = `if (is_signed != ${Number(isSigned)}) ${name}_sign;`;
  const text =
    `function automatic ${isSigned ? 'signed ' : ''}${range} ${name}(input ${range} ${name}_in, input is_signed);
    begin ${check} ${name} = ${name}_in; end endfunction`.replace('\n', '');
  // A cast in a branch of an `ifdef that is left out may use a macro that does not exist.
  const declaration = (size.match(/(?<=`)\w+/g) ?? []).reduce(
    (inner, macro) => `\`ifdef ${macro} ${inner} \`endif`,
    text,
  );
  // The function goes at the end of the cast's module. For a cast outside any, as in a macro, it goes before the next.
  const ending = /\b(end)?(module|package|interface)\b|$/g;
  ending.lastIndex = close;
  const { index: end } = ending.exec(code) as RegExpExecArray;
  return [
    [start, open, `${name}(${code.slice(start, open).replace(/[^\n]/g, '')}`],
    [close, close, `, ${isToType ? Number(isSigned) : signTestOf(cast, all, code)}`],
    [end, end, `${end === code.length ? '\n' : ''}${declaration} `],
  ];
}

/** A constant that is 1 if the operand is signed, since only then does −1 stay negative beside it. */
function signTestOf({ open, close }: Cast, all: readonly Cast[], code: string): string {
  const types = all.filter(({ start, isToType }) => isToType && start >= open && start < close);
  const operand = edited(
    code.slice(open, close),
    types.map((type) => [type.start - open, type.open - open, type.isSigned ? '$signed(' : '$unsigned(']),
  );
  return `(1 ? -1 : (${operand.replace(/\\?\r?\n/g, ' ')})) < 0`;
}

/** An edit that starts inside another is left out. */
function edited(text: string, edits: readonly Edit[]): string {
  let [result, done] = ['', 0];
  for (const [start, end, replacement] of edits.toSorted(([one], [other]) => one - other)) {
    if (start < done) continue;
    result += text.slice(done, start) + replacement;
    done = end;
  }
  return result + text.slice(done);
}
