// The inspector: the panel, state machines, a memory, the last SPI words, every register, and the waves.

import { describeWord } from '../../model/formats/spi-word.ts';
import { hex } from '../../model/formats/text-records.ts';
import { rowSetBy } from '../../model/session/leds.ts';
import type { Inspection, RegisterView } from '../../model/session/protocol.ts';
import { formatScore, formatValue } from '../../model/session/wording.ts';
import { drawMemories } from './memory-view.ts';
import { drawPanel, panelSize } from './panel-view.ts';
import {
  type Area,
  field,
  flow,
  gap,
  keyHint,
  type Line,
  type Span,
  type TextGrid,
  widthOf,
  wrap,
} from './text-grid.ts';
import type { Look } from './theme.ts';
import type { ViewerState } from './viewer-state.ts';
import { drawWaves, wavesHeight } from './wave-view.ts';

const WORDS_WIDTH = 22;
/** A module with a longer name has a line to itself. */
const LONGEST_GUTTER = 20;
const LEAST_MEMORY_HEIGHT = 6;
const ROWS_FOR_A_SPACED_MACHINE = 4;
/** The area from which the panel is drawn full size, and that from which the waves are too. */
const ROOMY = { width: 100, height: 29 };
const TALL = 36;

export function drawInspector(grid: TextGrid, area: Area, state: ViewerState, look: Look): void {
  const { view } = state;
  const { inspection } = view;
  const scale = area.width >= ROOMY.width && area.height >= ROOMY.height ? 1 : 0.5;
  const panel = panelSize(scale);
  drawPanel(grid, area.x, area.y, scale, state, look);
  grid.put(area.x + 2, area.y + panel.height - 1, [[` score ${formatScore(view)} `, 'digit']]);
  if (!inspection) return;

  const side = { x: area.x + panel.width + 1, y: area.y, width: area.width - panel.width - 1, height: panel.height };
  // A design that has no memory, or sends the panel nothing, leaves the room to what it does have.
  const hasWords = view.game !== undefined || inspection.words.length > 0;
  const reserved = hasWords || inspection.memories.length > 0 ? LEAST_MEMORY_HEIGHT : 0;
  const used = drawMachines(grid, { ...side, height: side.height - reserved }, inspection);
  const lower = { ...side, y: side.y + used, height: side.height - used };
  const words = inspection.words.slice(1 - lower.height).map(wordLine);
  const memoryWidth = hasWords ? lower.width - WORDS_WIDTH - 2 : lower.width;
  drawMemories(grid, { ...lower, width: memoryWidth }, inspection.memories, state.memory);
  if (hasWords) grid.putSection({ ...lower, x: lower.x + memoryWidth + 2, width: WORDS_WIDTH }, 'SPI words', words);

  const waves = wavesHeight(area.height >= TALL);
  const middle = { ...area, y: area.y + panel.height, height: area.height - panel.height - waves };
  drawRegisters(grid, middle, inspection, state);
  if (middle.height < 0) return;
  drawWaves(grid, { ...area, y: middle.y + middle.height, height: waves }, state, inspection);
}

/** As many as fit, the main one first; the others are among the registers. Returns the rows used. */
function drawMachines(grid: TextGrid, area: Area, { machines }: Inspection): number {
  let used = 0;
  for (const { path, states, codes, value } of machines) {
    const names = states.map((name, n): Line => [[` ${name} `, codes[n] === value ? 'current' : 'faint']]);
    const all = flow(names, area.width, 0);
    if (used > 0 && used + 1 + all.length > area.height) break;
    // Of a machine with too many states, the lines about the present one are shown.
    const room = Math.max(2, area.height - 1);
    const present = all.findIndex((line) => line.some(([, ink]) => ink === 'current'));
    const lines = all.slice(Math.max(0, Math.min(present, all.length - room))).slice(0, room);
    grid.putSection({ ...area, y: area.y + used, height: 1 + lines.length }, path, lines);
    used += 1 + lines.length + Number(area.height >= ROWS_FOR_A_SPACED_MACHINE * machines.length);
  }
  return used;
}

function wordLine(word: number): Line {
  const leds = rowSetBy(word).map((led): Span => (led === 'lit' ? ['●', 'warning'] : ['·', 'faint']));
  return [[`${hex(word, 4)} `, 'text'], [describeWord(word), 'faint'], gap(2), ...leds];
}

function drawRegisters(grid: TextGrid, area: Area, { modules, omitted }: Inspection, state: ViewerState): void {
  const { view, sought } = state;
  const isSought = (name: string): boolean =>
    sought.length === 0 || sought.some((word) => name.toLowerCase().includes(word));
  const gutter = Math.max(4, ...modules.map(({ name }) => name.length).filter((length) => length < LONGEST_GUTTER)) + 1;
  const block = (name: string, items: readonly Line[]): Line[] => {
    const lines = [...(name.length < gutter ? [] : [[]]), ...flow(items, area.width - gutter, 2)];
    return lines.map((line, row): Line => [[(row === 0 ? name : '').padEnd(gutter), 'wave'], ...line]);
  };
  const pins = Object.entries(view.pins).map(([name, value]) => field(name, value.toString(2).padStart(8, '0')));
  const blocks = modules.map(({ name, registers }, m) => {
    const before = state.before?.modules[m]?.registers;
    const items = registers.flatMap((register, n) =>
      isSought(`${name}.${register.name}`) ? registerItems(register, before?.[n], area.width - gutter) : [],
    );
    return items.length > 0 ? block(name, items) : [];
  });
  const lines = pack([...(view.game || sought.length > 0 ? [] : [block('pins', pins)]), ...blocks], area.width);
  if (modules.length === 0) lines.push([['This design has no registers.', 'faint']]);
  else if (lines.length === 0) lines.push([['No register has that in its name. / and Enter lists them all.', 'faint']]);
  if (omitted > 0) lines.push([[`${omitted} more registers and memories are not shown.`, 'faint']]);
  const room = Math.max(0, area.height - 1);
  state.scroll = Math.max(0, Math.min(state.scroll, lines.length - room));
  const place = keyHint('j k', `lines ${state.scroll + 1}-${state.scroll + room} of ${lines.length}`);
  const aside = [...keyHint('/', sought.join(' ') || 'find'), ...(lines.length > room ? [gap(2), ...place] : [])];
  grid.putSection(area, 'Registers', lines.slice(state.scroll), aside);
}

/** One block after another, except that those no wider than half a line go in pairs. */
function pack(blocks: readonly Line[][], width: number): Line[] {
  const half = width >> 1;
  const lines: Line[] = [];
  let single: number | undefined;
  for (const block of blocks) {
    const isNarrow = block.length === 1 && widthOf(block[0]) < half;
    if (isNarrow && single !== undefined) {
      lines[single] = [...lines[single], gap(half - widthOf(lines[single])), ...block[0]];
      single = undefined;
    } else {
      if (isNarrow) single = lines.length;
      lines.push(...block);
    }
  }
  return lines;
}

/** A register takes the room of its widest value, so that nothing moves. One too wide for a line comes in pieces. */
function registerItems(register: RegisterView, before: RegisterView | undefined, room: number): Line[] {
  const { name, width, value, labels } = register;
  const text = formatValue(register);
  const ink = before && before.value !== value ? 'changed' : 'strong';
  if (name.length + 1 + text.length > room) return [[[name, 'faint']], ...wrap(text, ink, room)];
  const greatest = typeof value === 'number' ? formatValue({ width, value: 2 ** Math.min(32, width) - 1 }) : text;
  const widest = Math.max(...(labels ?? [greatest]).map(({ length }) => length));
  return [[...field(name, text, ink), gap(widest - text.length)]];
}
