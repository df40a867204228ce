// The chip's memories, with their pointers marked. Of one that is too large, the rows about the pointers are shown.

import type { Command, MemoryView } from '../../model/session/protocol.ts';
import { MEMORY_WINDOW } from '../../model/session/protocol-constants.ts';
import { formatMemoryWord } from '../../model/session/wording.ts';
import { type Area, flow, gap, keyHint, type Line, type TextGrid } from './text-grid.ts';
import type { Ink } from './theme.ts';
import type { MemoryPlace, ViewerState } from './viewer-state.ts';

const POINTER_INKS: readonly Ink[] = ['pointer0', 'pointer1', 'pointer2'];
const LONGEST_ROW = 32;
/** So many long jumps cross a memory of any size. */
const JUMPS = 32;

/** Draws the chosen memory, and those after it that fit whole. */
export function drawMemories(grid: TextGrid, area: Area, memories: readonly MemoryView[], place: MemoryPlace): void {
  let used = 0;
  for (let n = 0; n < memories.length; n++) {
    const memory = memories[(place.index + n) % memories.length];
    const { lines, drawn } = layOut(memory, area.width, area.height - 1, n === 0 ? place.top : 0);
    const isWhole = drawn.rows * drawn.perRow >= memory.depth;
    if (n > 0 && (!isWhole || used + 1 + lines.length > area.height)) return;
    if (n === 0) place.drawn = drawn;
    const hints = [
      ...(isWhole ? [] : [keyHint('[ ]', 'scroll')]),
      ...(memories.length > 1 ? [keyHint('m', 'next')] : []),
    ];
    const aside = n === 0 ? (flow(hints, area.width - memory.path.length - 3, 1).at(-1) ?? []) : [];
    grid.putSection({ ...area, y: area.y + used, height: area.height - used }, memory.path, lines, aside);
    used += 1 + lines.length;
  }
}

/** Moves by `rows`, and has the board send that part of the memory. */
export function scrollMemory(
  { view, memory: place }: ViewerState,
  rows: number,
  send: (command: Command) => void,
): void {
  const memories = view.inspection?.memories ?? [];
  if (memories.length === 0 || !place.drawn) return;
  const { path, depth } = memories[place.index % memories.length];
  const { perRow, top, rows: shown } = place.drawn;
  const allRows = Math.ceil(depth / perRow);
  const stride = Math.abs(rows) > 1 ? Math.max(Math.abs(rows), Math.floor(allRows / JUMPS)) : 1;
  const row = Math.floor((place.top ?? top) / perRow) + Math.sign(rows) * stride;
  place.top = perRow * Math.max(0, Math.min(row, allRows - shown));
  if (depth > MEMORY_WINDOW) send({ type: 'memory', path, start: place.top });
}

function layOut(memory: MemoryView, width: number, height: number, top: number | undefined) {
  const { depth, start, words, pointers } = memory;
  const inkOf = (pointer: number): Ink => POINTER_INKS[pointer % POINTER_INKS.length];
  const names = pointers.map(({ name, value }, n): Line => [[`${name} ${value}`, inkOf(n)]]);
  const legend = flow(names, width, 1);
  const digits = Math.ceil(memory.width / 4);
  const addressWidth = String(depth - 1).length;
  const perRow = Math.min(LONGEST_ROW, 2 ** Math.floor(Math.log2(Math.max(1, (width - addressWidth) / (digits + 1)))));
  const cell = (address: number): Line => {
    const word = words[address - start];
    if (word === undefined) return [gap(1 + digits)];
    const text = formatMemoryWord(word, memory.width);
    const pointer = pointers.findLastIndex(({ value }) => value === address);
    return [gap(1), [text, pointer >= 0 ? inkOf(pointer) : Number(word) === 0 ? 'faint' : 'text']];
  };
  const distance = (first: number): number => {
    if (top !== undefined) return first >= top ? first - top : depth + top - first;
    return Math.min(depth, ...pointers.map(({ value }) => Math.abs(value - (value % perRow) - first)));
  };
  const skew = start % perRow;
  const firsts = Array.from({ length: Math.ceil((skew + words.length) / perRow) }, (_, n) => start - skew + n * perRow)
    .sort((one, other) => distance(one) - distance(other))
    .slice(0, Math.max(1, height - legend.length))
    .sort((one, other) => one - other);
  const rows = firsts.map(
    (first): Line => [
      [String(first).padStart(addressWidth), 'wave'],
      ...Array.from({ length: perRow }, (_, n) => cell(first + n)).flat(),
    ],
  );
  return { lines: [...rows, ...legend], drawn: { top: firsts[0] ?? 0, perRow, rows: rows.length } };
}
