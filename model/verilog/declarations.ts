// Finds the declarations of arrays in Verilog's text, which must have no comments.

/** A pattern for one index or range, with its brackets. */
export const INDEX = String.raw`\s*\[(?:[^[\];]|\[[^[\];]*\])*\]`;
export const INDICES = new RegExp(INDEX, 'g');

const BEFORE_ITEM = String.raw`;|\bend\w*|\*\)|\bbegin(?:\s*:\s*\w+)?|\x60(?:else|ifn?def\s+\w+)`;
const NAMED = String.raw`\s*\b\w+\b(?:${INDEX})*\s*`;
/** A declaration of any type: the range of its words' bits, and its list of names as far as the first value. */
export const DECLARATION = new RegExp(
  String.raw`\b\w+\b(?<=(?:${BEFORE_ITEM})\s*\w+)(?<!\bend\w*|\bbegin|\belse)(?:::\w+)?(?:\s+(?:un)?signed)?((?:${INDEX})*)((?:${NAMED},)*${NAMED}[;=])`,
  'g',
);
const ARRAY_IN_LIST = new RegExp(String.raw`(?:^|,)\s*(\w+)((?:${INDEX})+)(?=\s*[,;])`, 'g');

export interface DeclaredArray {
  readonly name: string;
  /** The range of a word's bits, as it is written. */
  readonly bits: string;
  /** The range of each dimension, without its brackets. */
  readonly dimensions: readonly string[];
}

/** The arrays among the names of a match of `DECLARATION`. */
export function arraysOf([, bits, list]: readonly string[]): DeclaredArray[] {
  return [...list.matchAll(ARRAY_IN_LIST)].map(([, name, ranges]) => ({
    name,
    bits,
    dimensions: [...ranges.matchAll(INDICES)].map(([range]) => range.trim().slice(1, -1)),
  }));
}
