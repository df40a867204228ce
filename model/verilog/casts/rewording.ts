// A cast as a call of a function that has the right width and sign.

import { cached } from '../../cached.ts';
import { type Edit, edited, lineBreaksIn, signTestOf } from '../source-text.ts';

export interface Cast {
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
  /** After two wrong guesses it is clear that the sign differs between instances, as an untyped parameter's can. */
  wrongGuesses: number;
  /** Whether its size means nothing where the function is declared, as with a parameter of a `generate` block. */
  isSizeLocal: boolean;
}

/** A cast with a local size is put together from those of these widths that add up to it. */
const PIECES = [64, 32, 16, 8, 4, 2, 1];

/** `code` is `text` without its comments. Everything stays on the line that it was on. */
export function withCastsReworded(text: string, code: string, casts: readonly Cast[]): string {
  const between = (from: number, to: number, editsFor: (cast: Cast) => Edit): string => {
    const edits = casts.filter(({ start }) => start >= from && start < to).map(editsFor);
    return edited(text, edits, from, to).replace(/\/\/.*|\/\*[\s\S]*?\*\/|\\?\r?\n/g, ' ');
  };
  const replacementOf: (cast: Cast) => Edit = cached((cast) => {
    const { start, open, close, isToType, isSigned } = cast;
    const signTest =
      isToType || hasEitherSign(cast) ? `${Number(isSigned)}` : signTestOf(between(open, close, signOnly));
    const call = callOf(cast, between(open, close, replacementOf), signTest);
    // An OR is signed only if both sides are, and the zero has the operand's sign.
    return [start, close + 1, hasEitherSign(cast) ? `(${cast.name}_zero | $signed(${call}))` : call];
  });
  const calls = casts
    .map(replacementOf)
    .map(([start, end, call]): Edit => [start, end, call + lineBreaksIn(code.slice(start, end))]);
  const declarations = casts.map((cast): Edit => {
    // The function goes at the end of the cast's module. For a cast outside any, as in a macro, it goes before the next.
    const ending = /\b(end)?(module|package|interface)\b|$/g;
    ending.lastIndex = cast.close;
    const { index } = ending.exec(code) as RegExpExecArray;
    const zero = hasEitherSign(cast)
      ? `localparam ${cast.name}_zero = 1'(1 ? 1'sb0 : (${between(cast.open, cast.close, signOnly)}));`
      : '';
    return [index, index, `${index === code.length ? '\n' : ''}${functionsOf(cast)} ${zero}`];
  });
  return edited(text, [...calls, ...declarations]);
}

function hasEitherSign({ wrongGuesses }: Cast): boolean {
  return wrongGuesses > 1;
}

function signOnly({ start, open, isToType, isSigned }: Cast): Edit {
  return [start, open, isToType ? (isSigned ? '$signed(' : '$unsigned(') : '('];
}

function widthOf({ size, isToType }: Cast): string {
  return isToType ? `$bits(${size}'(1'b0))` : `(${size.replace(/\s+/g, ' ')})`;
}

function callOf(cast: Cast, operand: string, signTest: string): string {
  const [{ name, isSigned }, width] = [cast, widthOf(cast)];
  if (!cast.isSizeLocal) return `${name}(${operand}, ${signTest})`;
  const pieces = PIECES.map(
    (bits) =>
      `{(${width} & ${bits}) / ${bits}{${name}_${bits}((${width}'(${operand})) >> (${width} & ${bits - 1}), ${signTest}, ${width})}}`,
  );
  return `${isSigned ? '$signed' : ''}({${pieces.join(', ')}})`;
}

function functionsOf(cast: Cast): string {
  const { name, size, isSigned } = cast;
  // There are no tasks of these names, so Yosys fails if it comes to a call.
  const signCheck = `if (is_signed != ${Number(isSigned)}) ${name}_sign;`;
  const declare = (own: string, width: string | number, inputs: string, checks: string): string =>
    `function automatic ${isSigned ? 'signed ' : ''}[${width} - 1:0] ${own}(input [${width} - 1:0] ${own}_in, ${inputs}); ` +
    `begin ${checks} ${own} = ${own}_in; end endfunction`;
  if (cast.isSizeLocal) {
    const checks = `${signCheck} if (size >= ${2 * PIECES[0]}) ${name}_size;`;
    return PIECES.map((bits) => declare(`${name}_${bits}`, bits, 'input is_signed, input [31:0] size', checks)).join(
      ' ',
    );
  }
  // A cast in a branch of an `ifdef that is left out may use a macro that does not exist.
  const macros: string[] = size.match(/(?<=`)\w+/g) ?? [];
  const declaration = declare(name, widthOf(cast), 'input is_signed', signCheck);
  return macros.reduce((inner, macro) => `\`ifdef ${macro} ${inner} \`endif`, declaration);
}
