// Each memory as a grid of words, with the registers that point into it. A large one is shown a page at a time.

import { counted } from '../../../model/counted.ts';
import type { Inspection, MemoryView } from '../../../model/session/protocol.ts';
import { MEMORY_WINDOW } from '../../../model/session/protocol-constants.ts';
import { formatMemoryWord } from '../../../model/session/wording.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, element, fill, setText } from '../app/dom.ts';

/** inspector.css has this many. */
const POINTER_COLOURS = 4;

export function showMemories(board: BoardClient, { memories }: Inspection, before: Inspection | undefined): void {
  const make = () =>
    element(
      'section',
      { className: 'memory' },
      element('h3'),
      element('div', { className: 'row' }),
      element('ol'),
      element('label', { className: 'faint' }, 'From address ', element('input', { type: 'number', min: '0' })),
    );
  byId('memories-card').hidden = memories.length === 0;
  fill(byId('memories'), memories, make, ({ children: [title, legend, grid, paging] }, memory, m) => {
    const { path, depth, width } = memory;
    setText(title, `${path}: ${depth} words of ${counted(width, 'bit')}`);
    showPointers(legend, memory);
    showMemoryWords(grid as HTMLElement, memory, before?.memories[m]);
    const address = paging.lastElementChild as HTMLInputElement;
    (paging as HTMLElement).hidden = depth <= MEMORY_WINDOW;
    address.placeholder = String(memory.start);
    address.onchange = () =>
      board.send({ type: 'memory', path, start: Math.max(0, Math.floor(Number(address.value))) });
  });
}

function showPointers(legend: Element, { pointers }: MemoryView): void {
  const make = () => element('span');
  fill(legend, pointers, make, (label, { name, value }, n) => {
    label.dataset.pointer = String(n % POINTER_COLOURS);
    setText(label, `${name} → ${value}`);
  });
}

function showMemoryWords(grid: HTMLElement, memory: MemoryView, before: MemoryView | undefined): void {
  const { words, start, width, pointers } = memory;
  const make = () => element('li');
  grid.style.setProperty('--digits', String(Math.ceil(width / 4)));
  fill(grid, words, make, (cell, word, n) => {
    const pointer = pointers.findLastIndex(({ value }) => value === start + n);
    setText(cell, formatMemoryWord(word, width));
    cell.dataset.address = String(start + n);
    cell.dataset.pointer = pointer < 0 ? '' : String(pointer % POINTER_COLOURS);
    cell.classList.toggle('changed', before?.start === start && before.words[n] !== word);
  });
}
