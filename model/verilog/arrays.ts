// Yosys keeps an array whole as a memory, or turns it into separate registers. Each way has faults, which are avoided or
// found here.

import type { Files } from './project.ts';
import { withoutComments } from './source-text.ts';

const INDEX = String.raw`\s*\[(?:[^[\];]|\[[^[\];]*\])*\]`;
/** The declaration of one array: the range of its words' bits, its name, and the range of its addresses. */
const DECLARATION = new RegExp(
  String.raw`\b(?:reg|logic|wire)(?<=(?:;|\bend\w*|\*\))\s*\w+)(?:\s+signed)?((?:${INDEX})+\s*|\s+)(\w+)((?:${INDEX})+)\s*;`,
  'g',
);
const BLOCK_HEAD = String.raw`\b(always\w*(?:\s*@\s*\([^)]*)?|(?:initial|task|function|assign)\b)`;
/** With more words than this to reset, Yosys is quicker with registers. */
const MOST_WORDS_KEPT_WHOLE = 512;

/**
 * In a block with an asynchronous reset, Yosys splits an array, and then drops the top bits of each index. So such an
 * array is marked to be left whole, where that changes nothing else.
 */
export function withWholeArrays(files: Files): Files {
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, marked(text)]));
}

/** The arrays with words like `[0:7]`, each with how parts of its words are used. Yosys may take them from the wrong end. */
export function ascendingArraysIn(code: string): [name: string, uses: ('read' | 'write')[]][] {
  return [...code.matchAll(DECLARATION)].map((declaration) => [declaration[2], ascendingPartsOf(declaration, code)]);
}

function marked(text: string): string {
  const code = withoutComments(text);
  // A write that is hidden in a macro or in another file cannot be judged.
  if (/`(include|define\s+\w+\()/.test(code)) return text;
  const arrays = [...code.matchAll(DECLARATION)].filter((declaration) => {
    const [, , name, addresses] = declaration;
    const isLarge = addresses.match(/\d+/g)?.some((number) => Number(number) > MOST_WORDS_KEPT_WHOLE);
    return !isLarge && isSplitOnlyForReset(name, code) && !ascendingPartsOf(declaration, code).includes('write');
  });
  return arrays.reduceRight((rest, { index }) => `${rest.slice(0, index)}(* nomem2reg *) ${rest.slice(index)}`, text);
}

/** With `=`, or outside a clocked block, a write takes effect at once. Yosys gets that right only with registers. */
function isSplitOnlyForReset(name: string, code: string): boolean {
  const write = String.raw`${useOf(name)}(?:${INDEX})+(?:[^;={]*\})?\s*(<=|(?:[-+*/%&|^]|<<+|>>+)?=(?!=)|\+\+|--)`;
  let [block, isReset] = ['', false];
  for (const [, head, startsStatement, operator] of code.matchAll(new RegExp(`${BLOCK_HEAD}|${write}`, 'g'))) {
    block = head ?? block;
    if (head || block === 'initial') continue;
    const edges = block.match(/\b(pos|neg)edge\b/g)?.length ?? 0;
    if (operator !== '<=' || edges === 0) return false;
    isReset ||= edges > 1 && startsStatement !== undefined;
  }
  return isReset;
}

/** How parts of the words are used, if their bits are numbered upwards. */
function ascendingPartsOf([, bits, name, addresses]: readonly string[], code: string): ('read' | 'write')[] {
  const [, left, right] = /^\s*\[\s*(\d+)\s*:([^\]]*)\]\s*$/.exec(bits) ?? [];
  const isAscending = Number.isNaN(Number(right)) ? Number(left) <= 1 : Number(left) < Number(right);
  if (!isAscending) return [];
  const dimensions = addresses.match(new RegExp(INDEX, 'g'))?.length ?? 1;
  const parts = code.matchAll(new RegExp(String.raw`${useOf(name)}(?:${INDEX}){${dimensions + 1}}\s*(<?=(?!=))?`, 'g'));
  return [...parts].map(([, startsStatement, operator]) => (startsStatement && operator ? 'write' : 'read'));
}

/** A pattern for a name, with a group that matches if it starts a statement. */
function useOf(name: string): string {
  return String.raw`\b${name}(?<=([;:)]|begin|else|assign|initial)?\s*${name})`;
}
