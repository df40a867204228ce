// A value of any width, as runs of bits taken from terms. Cutting and joining these costs nothing at run time;
// they are packed into words only where something is computed from them.

import { WORD_BITS, wordWidths } from '../layout.ts';
import { isConstant, lowBits, type Term } from './term.ts';
import type { Terms } from './terms.ts';

interface Field {
  readonly term: Term;
  readonly low: number;
  readonly width: number;
  /** Every bit of the field is bit `low`, as in a sign extension. */
  readonly repeats: boolean;
}

/** Lowest first. */
export type Fields = readonly Field[];

/** The low `width` bits of `words`, which come lowest first. */
export function fieldsOf(words: readonly Term[], width: number): Fields {
  if (width <= WORD_BITS) return [{ term: words[0], low: 0, width, repeats: false }];
  return wordWidths(width).map((width, n) => ({ term: words[n], low: 0, width, repeats: false }));
}

export function slice(fields: Fields, from: number, count: number): Fields {
  const cut: Field[] = [];
  for (let n = 0, start = 0; n < fields.length && start < from + count; start += fields[n++].width) {
    const { term, low, width, repeats } = fields[n];
    const skipped = Math.max(0, from - start);
    const kept = Math.min(width, from + count - start) - skipped;
    if (kept > 0) cut.push({ term, low: repeats ? low : low + skipped, width: kept, repeats });
  }
  return cut;
}

/** `parts` come lowest first. */
export function join(parts: readonly Fields[]): Fields {
  const joined: Field[] = [];
  for (const part of parts) {
    for (const field of part) {
      const merged = joined.length > 0 && merge(joined[joined.length - 1], field);
      if (merged) joined[joined.length - 1] = merged;
      else joined.push(field);
    }
  }
  return joined;
}

function merge(lower: Field, upper: Field): Field | undefined {
  if (lower.term !== upper.term) return undefined;
  const { term, low } = lower;
  const width = lower.width + upper.width;
  if (!lower.repeats && !upper.repeats && upper.low === low + lower.width) return { term, low, width, repeats: false };
  const isOneBit = (field: Field): boolean => field.repeats || field.width === 1;
  return upper.low === low && isOneBit(lower) && isOneBit(upper) ? { term, low, width, repeats: true } : undefined;
}

/** The words of a value of `width` bits, lowest first, with zeros above its fields. */
export function pack(terms: Terms, fields: Fields, width: number): Term[] {
  if (width <= WORD_BITS) return [packWord(terms, fields)];
  return wordWidths(width).map((count, n) => packWord(terms, slice(fields, n * WORD_BITS, count)));
}

function packWord(terms: Terms, fields: Fields): Term {
  if (fields.length === 1 && fields[0].low === 0 && !fields[0].repeats) {
    return terms.mask(fields[0].term, lowBits(fields[0].width));
  }
  // Fields that come from one term and move by the same distance share one shift.
  const moves: { term: Term; distance: number; mask: number }[] = [];
  let position = 0;
  for (const field of fields) {
    const term = field.repeats ? terms.sub(terms.zero, terms.mask(move(terms, field.term, -field.low), 1)) : field.term;
    const distance = field.repeats ? 0 : position - field.low;
    const mask = lowBits(field.width) << position;
    const alike = moves.find((other) => other.term === term && other.distance === distance);
    if (alike) alike.mask |= mask;
    else moves.push({ term, distance, mask });
    position += field.width;
  }
  const parts = moves.map(({ term, distance, mask }) => terms.mask(move(terms, term, distance), mask));
  const constantsFirst = [...parts.filter(isConstant), ...parts.filter((part) => !isConstant(part))];
  return constantsFirst.reduce((word, part) => terms.or(word, part), terms.zero);
}

function move(terms: Terms, term: Term, distance: number): Term {
  return distance < 0 ? terms.shr(term, terms.constant(-distance)) : terms.shl(term, terms.constant(distance));
}
