// The comment that says which chip a script is for, `# chip: NAME`, in the ways that people type it.

import { InputError, quote, suggest } from '../errors.ts';

/** What comes before the word "chip", the sign after it, and the rest. */
const CHIP_COMMENT = /^[\s#*=-]*chip(?:[ _-]?name)?\b\s*([:：=→–—]+>?|-+>|-+\s|is\s)?\s*(.*)$/is;
/** A remark after the name starts with a bracket, a comma or the like. */
const REMARK = /[#([,;]|\/\/|\s[-–—]/;
const WORD = /[\w$]+(?:-[\w$]+)*/g;
/** Without this remark, a word that is nothing like a chip's name is only a comment. */
export const OWN_DESIGN = '(own design)';

/**
 * The chip that `comment`, the text after a `#`, names: one of `known`, a slip for one, or the top module of a
 * user's design. Any other comment names none. One that may or may not mean a known chip is refused.
 */
export function chipNamedBy(comment: string, known: readonly string[], isWholeLine: boolean): string | undefined {
  const [, sign, rest] = CHIP_COMMENT.exec(comment) ?? [];
  if (rest === undefined) return undefined;
  const words = rest.replace(/^\W+/, '').split(REMARK, 1)[0].match(WORD) ?? [];
  const [first = '', ...others] = words.map((word) => word.toLowerCase()).filter((word) => word !== 'the');
  const isKnown = (word: string): boolean => known.includes(word.toLowerCase());

  // With no colon, or after an action, it is likelier to be a sentence about the chip, so only a bare name counts.
  if (!isWholeLine || !/[:：=]/.test(sign ?? '')) return isKnown(first) && others.length === 0 ? first : undefined;
  if (isKnown(first) && !others.some(isKnown)) return first;
  if (words.length === 1 && (rest.includes(OWN_DESIGN) || suggest(first, known, ''))) return words[0];
  if (rest.match(WORD)?.some(isKnown) || suggest(first, known, '')) {
    throw new InputError(`${quote(rest.trim())} is not plainly one chip; write only its name: ${known.join(', ')}`);
  }
  return undefined;
}
