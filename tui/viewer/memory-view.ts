// The chip's memories, with their pointers marked. Of one that is too large, the rows about the pointers are shown.

import { hex } from '../../model/formats/text-records.ts';
import type { MemoryView } from '../../model/session/protocol.ts';
import { type Area, flow, gap, keyHint, type Line, type TextGrid } from './text-grid.ts';
import type { Ink } from './theme.ts';

const POINTER_INKS: readonly Ink[] = ['pointer0', 'pointer1', 'pointer2'];

/** The `first`-th, and those after it that fit whole. */
export function drawMemories(grid: TextGrid, area: Area, memories: readonly MemoryView[], first: number): void {
  let used = 0;
  for (let n = 0; n < memories.length; n++) {
    const memory = memories[(first + n) % memories.length];
    const lines = memoryLines(memory, area.width, n === 0 ? area.height - 1 : memory.words.length);
    if (n > 0 && used + 1 + lines.length > area.height) return;
    const aside = n === 0 && memories.length > 1 ? keyHint('m', 'next') : [];
    grid.putSection({ ...area, y: area.y + used, height: area.height - used }, memory.path, lines, aside);
    used += 1 + lines.length;
  }
}

function memoryLines({ width: bits, words, pointers }: MemoryView, width: number, height: number): Line[] {
  const inkOf = (pointer: number): Ink => POINTER_INKS[pointer % POINTER_INKS.length];
  const names = pointers.map(({ name, value }, n): Line => [[`${name} ${value}`, inkOf(n)]]);
  const legend = flow(names, width, 1);
  const digits = Math.ceil(bits / 4);
  const addressWidth = String(words.length - 1).length;
  const perRow = 2 ** Math.floor(Math.log2(Math.max(1, (width - addressWidth) / (digits + 1))));
  const cell = (address: number): Line => {
    const pointer = pointers.findLastIndex(({ value }) => value === address);
    return [gap(1), [hex(words[address], digits), pointer >= 0 ? inkOf(pointer) : words[address] ? 'text' : 'faint']];
  };
  const pointedRows = pointers.map(({ value }) => Math.floor(value / perRow));
  const distance = (row: number): number => Math.min(words.length, ...pointedRows.map((at) => Math.abs(at - row)));
  const rows = Array.from({ length: Math.ceil(words.length / perRow) }, (_, row) => row)
    .sort((one, other) => distance(one) - distance(other))
    .slice(0, Math.max(0, height - legend.length))
    .sort((one, other) => one - other)
    .map((row): Line => {
      const addresses = [...words.keys()].slice(row * perRow, (row + 1) * perRow);
      return [[String(addresses[0]).padStart(addressWidth), 'wave'], ...addresses.flatMap(cell)];
    });
  return [...rows, ...legend];
}
