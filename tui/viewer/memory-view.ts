// One of the chip's memories, with its pointers marked. If it is too large, the rows about the pointers are shown.

import { hex } from '../../model/formats/recordings.ts';
import type { MemoryView } from '../session/protocol.ts';
import { type Area, type Canvas, flow, gap, type Line, type Span } from './canvas.ts';

const POINTER_INKS = ['pointer0', 'pointer1', 'pointer2'] as const;

export function drawMemory(canvas: Canvas, area: Area, memories: readonly MemoryView[], choice: number): void {
  const { path, width, words, pointers } = memories[choice % memories.length];
  const inkOf = (pointer: number) => POINTER_INKS[pointer % POINTER_INKS.length];
  const legend = flow(
    pointers.map(({ name, value }, n): Line => [[`${name} ${value}`, inkOf(n)]]),
    area.width,
    1,
  );
  const digits = Math.ceil(width / 4);
  const addressWidth = String(words.length - 1).length;
  const perRow = 2 ** Math.floor(Math.log2(Math.max(1, (area.width - addressWidth) / (digits + 1))));
  const cell = (address: number): Span[] => {
    const pointer = pointers.findLastIndex(({ value }) => value === address);
    return [gap(1), [hex(words[address], digits), pointer >= 0 ? inkOf(pointer) : words[address] ? 'text' : 'rule']];
  };
  const pointedRows = pointers.map(({ value }) => Math.floor(value / perRow));
  const distance = (row: number): number => Math.min(words.length, ...pointedRows.map((at) => Math.abs(at - row)));
  const rows = Array.from({ length: Math.ceil(words.length / perRow) }, (_, row) => row)
    .sort((one, other) => distance(one) - distance(other))
    .slice(0, Math.max(0, area.height - 1 - legend.length))
    .sort((one, other) => one - other)
    .map((row): Line => {
      const addresses = [...words.keys()].slice(row * perRow, (row + 1) * perRow);
      return [[String(addresses[0]).padStart(addressWidth), 'faint'], ...addresses.flatMap(cell)];
    });
  const aside: Line = [
    ['m ', 'key'],
    ['next', 'faint'],
  ];
  canvas.putSection(area, path, [...rows, ...legend], memories.length > 1 ? aside : []);
}
