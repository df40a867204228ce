// Yosys keeps an array whole as a memory, or turns it into separate registers. Each way has faults, which are avoided or
// found here.

import { arraysOf, DECLARATION, type DeclaredArray, INDEX } from './declarations.ts';
import type { Files } from './project.ts';
import { type Edit, edited, mapFiles, sizeOfRange, withoutComments } from './source-text.ts';

const BLOCK_HEAD = String.raw`\b(always\w*(?:\s*@\s*\([^)]*)?|(?:initial|task|function|assign)\b)`;
/** With more words than this to reset, Yosys is quicker with registers. */
const MOST_WORDS_KEPT_WHOLE = 512;

/**
 * In a block with an asynchronous reset, Yosys splits an array, and then drops the top bits of each index. So such an
 * array is marked to be left whole, where that changes nothing else. Only Yosys knows a size that depends on a parameter,
 * so the mark is a condition; `isAnySize` leaves that out, for where Yosys cannot work it out.
 */
export function withWholeArrays(files: Files, isAnySize = false): Files {
  return mapFiles(files, (text) => marked(text, isAnySize));
}

/** The arrays with words like `[0:7]`, each with how parts of its words are used. Yosys may take them from the wrong end. */
export function ascendingArraysIn(code: string): [name: string, uses: ('read' | 'write')[]][] {
  return [...code.matchAll(DECLARATION)].flatMap(arraysOf).map((array) => [array.name, ascendingPartsOf(array, code)]);
}

function marked(text: string, isAnySize: boolean): string {
  const edits: Edit[] = [];
  let start = 0;
  for (const code of withoutComments(text).split(/(?<=\bendmodule\b)/)) {
    // A write that is hidden in a macro or in another file cannot be judged.
    const isHidden = /\bmodule\b.*`(include|\w+\s*\()/s.test(code);
    for (const declaration of isHidden ? [] : code.matchAll(DECLARATION)) {
      const arrays = arraysOf(declaration);
      const canBeWhole = (array: DeclaredArray): boolean =>
        isSplitOnlyForReset(array.name, code) && !ascendingPartsOf(array, code).includes('write');
      if (arrays.length === 0 || !arrays.every(canBeWhole)) continue;
      const isSmall = arrays.map(
        ({ dimensions }) => `${dimensions.map(sizeOf).join(' * ')} <= ${MOST_WORDS_KEPT_WHOLE}`,
      );
      const place = start + declaration.index;
      edits.push([place, place, `(* nomem2reg = ${isAnySize ? 1 : isSmall.join(' && ')} *) `]);
    }
    start += code.length;
  }
  return edited(text, edits);
}

/** An expression for the number of words in a range such as `0:N-1` or `N`. */
function sizeOf(range: string): string {
  const [left, right, more] = range.split(/(?<!:):(?!:)/).map((bound) => `(${bound.replace(/\s+/g, ' ')})`);
  if (more || range.includes('?')) return '1';
  return right ? sizeOfRange(left, right) : left;
}

/** With `=`, or outside a clocked block, a write takes effect at once. Yosys gets that right only with registers. */
function isSplitOnlyForReset(name: string, code: string): boolean {
  const write = String.raw`${useOf(name)}(?:${INDEX})+(?:[^;={]*\})?\s*(<=|(?:[-+*/%&|^]|<<+|>>+)?=(?!=)|\+\+|--)(?=([^;]*\b${name}\b)?)`;
  let [block, isReset] = ['', false];
  for (const [, head, startsStatement, operator, readsItself] of code.matchAll(
    new RegExp(`${BLOCK_HEAD}|${write}`, 'g'),
  )) {
    block = head ?? block;
    if (head || (block === 'initial' && !readsItself)) continue;
    const edges = block.match(/\b(pos|neg)edge\b/g)?.length ?? 0;
    if (operator !== '<=' || edges === 0) return false;
    isReset ||= edges > 1 && startsStatement !== undefined;
  }
  return isReset;
}

/** How parts of the words are used, if their bits are numbered upwards. */
function ascendingPartsOf({ name, bits, dimensions }: DeclaredArray, code: string): ('read' | 'write')[] {
  const [, left, right] = /^\s*\[\s*(\d+)\s*:([^\]]*)\]\s*$/.exec(bits) ?? [];
  const isAscending = Number.isNaN(Number(right)) ? Number(left) <= 1 : Number(left) < Number(right);
  if (!isAscending) return [];
  const parts = code.matchAll(
    new RegExp(String.raw`${useOf(name)}(?:${INDEX}){${dimensions.length + 1}}\s*(<?=(?!=))?`, 'g'),
  );
  return [...parts].map(([, startsStatement, operator]) => (startsStatement && operator ? 'write' : 'read'));
}

/** A pattern for a name, with a group that matches if it starts a statement. */
function useOf(name: string): string {
  return String.raw`\b${name}(?<=([;:)]|begin|else|assign|initial)?\s*${name})`;
}
