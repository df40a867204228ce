// Shapes of terms for which there is quicker code. None of them may hide a counter from the idle skip.

import { hasConstant, isConstant, type Term, upTo } from './term.ts';

/** A condition of at most this size is worth testing first, if that may spare one of more than twice the size. */
const SMALL_CONDITION = 4;
const LONGEST_MERGED_TABLE = 512;

export function unevenConditions(a: Term, b: Term): [small: Term, large: Term] | [undefined, never] {
  const [small, large] = a.size <= b.size ? [a, b] : [b, a];
  const isUneven = a.ones === 1 && b.ones === 1 && small.size <= SMALL_CONDITION && large.size > 2 * SMALL_CONDITION;
  return (isUneven ? [small, large] : []) as [Term, Term];
}

/** If the two conditions are `value >= low` and `value < high`, for one register and two constants. */
export function asRange(atLeast: Term, below: Term): { value: Term; low: Term; high: Term } | undefined {
  if (!hasConstant(atLeast, 'xor') || atLeast.args[1].ones !== 1) return undefined;
  if (!hasConstant(atLeast.args[0], 'lt') || !hasConstant(below, 'lt')) return undefined;
  const [[value, low], [other, high]] = [atLeast.args[0].args, below.args];
  return value === other && value.size === 0 && low.ones < high.ones ? { value, low, high } : undefined;
}

/** Whether `term` is a sum cut to its low bits, where a further sum that keeps only `bits` would not notice the rest. */
export function hasUnneededCut(term: Term, bits: number): boolean {
  return hasConstant(term, 'and') && isSum(term.args[0]) && (upTo(bits) & ~term.args[1].ones) === 0;
}

export function isSum(term: Term): term is Term & { op: 'add' | 'sub' } {
  return term.op === 'add' || term.op === 'sub';
}

/**
 * What is computed only from constants, and from tables that share an index, is one more such table. So the decoding
 * of a processor's instructions from a ROM is done beforehand. Some of `args` must not be constant.
 */
export function asOneTable(
  args: readonly Term[],
  compute: (values: readonly number[]) => number,
): [index: Term, entries: number[]] | undefined {
  const { table, args: indices } = args.find((arg) => !isConstant(arg)) as Term;
  if (!table || table.length > LONGEST_MERGED_TABLE) return undefined;
  const isAlike = (arg: Term): boolean => arg.table?.length === table.length && arg.args[0] === indices[0];
  if (!args.every((arg) => isConstant(arg) || isAlike(arg))) return undefined;
  return [indices[0], table.map((_, n) => compute(args.map((arg) => arg.table?.[n] ?? arg.ones)))];
}
