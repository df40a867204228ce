// Casts, in words that Yosys reads as a simulator does. Left alone, Yosys takes `4'(x)` to be as wide as `x` when it sizes
// the expression around it, reads `|4'(x)` as `(|4)'(x)`, and ignores the sign of a type. So a cast becomes a call of a
// function that has the right width and sign.
//
// `4'(x)` is signed if `x` is, which only Yosys can tell for sure. So the sign is guessed, and the function makes Yosys
// fail if the guess is wrong. The text is then made again with the other sign.

import { VerilogError } from '../diagnostic.ts';
import type { Files } from '../project.ts';
import { lineAt, withoutComments } from '../source-text.ts';
import { withCastMacrosExpanded } from './macros.ts';
import { type Cast, withCastsReworded } from './rewording.ts';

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
    this.files = withCastMacrosExpanded(files);
    const codes = Object.entries(this.files).map(([path, text]) => [path, withoutComments(text)]);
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
      withCastsReworded(this.files[path], code, casts),
    ]);
    return { ...this.files, ...Object.fromEntries(changed) };
  }

  /** Whether Yosys failed for a wrong guess, which is now put right. It throws if a cast cannot be made to work. */
  correct(log: string): boolean {
    const [, name, isWrongSign] = /ERROR: .*?(snake_asic_cast_\d+)(_sign)?/.exec(log) ?? [];
    for (const [file, { code, casts }] of this.found) {
      // Of a type that is local, Yosys does not say which it is.
      const isSuspect = (cast: Cast): boolean =>
        cast.isToType && !cast.isSizeLocal && log.includes('Static cast with non constant');
      const cast = casts.find((cast) => cast.name === name || isSuspect(cast));
      if (!cast) continue;
      if (!isWrongSign && cast.isSizeLocal) {
        const message = `Yosys reads the cast ${cast.size}'(…) wrongly here; assign it to a variable, and use that`;
        throw new VerilogError({ file, line: lineAt(code, cast.start), message });
      }
      // Each try costs a run of Yosys, so casts of the same thing, or to the same size, are put right together.
      const operandOf = ({ open, close }: Cast): string => code.slice(open, close);
      const isSigned = !cast.isSigned;
      for (const other of casts) {
        if (!isWrongSign) other.isSizeLocal ||= other.size === cast.size;
        else if (
          !other.isToType &&
          (other === cast || other.wrongGuesses === 0) &&
          operandOf(other) === operandOf(cast)
        )
          other.isSigned = isSigned;
      }
      if (isWrongSign) cast.wrongGuesses++;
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
        wrongGuesses: 0,
        isSizeLocal: false,
      });
    }
    return casts;
  }
}

function textBefore(code: string, place: number): string {
  return code.slice(Math.max(0, place - LOOKED_BACK), place);
}
