import { closest, distance } from 'fastest-levenshtein';

/** A fault in what the user gave us. The message is one line: the cause, then the cure. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** A mistake in a circuit's description, found while it is being built. */
export class DesignError extends Error {
  override readonly name = 'DesignError';
}

/** Text from outside with its control characters spelled out, so that a terminal only shows it. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, (control) => `\\u{${control.codePointAt(0)?.toString(16)}}`);
}

const LONGEST_QUOTE = 60;

/** A user's word, fit for an error message. */
export function quote(text: string): string {
  return `"${printable(text.slice(0, LONGEST_QUOTE))}${text.length > LONGEST_QUOTE ? '…' : ''}"`;
}

/** The cure for an unknown word: the nearest known one if it is near, else `otherwise`. */
export function suggest(word: string, known: readonly string[], otherwise = `use ${known.join(', ')}`): string {
  const typed = word.slice(0, LONGEST_QUOTE);
  const nearest = known.length > 0 ? closest(typed, known) : undefined;
  const isNear =
    nearest !== undefined && distance(typed, nearest) <= Math.max(Math.min(2, typed.length - 1), typed.length / 3);
  return isNear ? `did you mean ${quote(nearest)}?` : otherwise;
}
