// The inspector: the panel, state machines, a memory, the last SPI words, every register, and the waves.

import { Address, addressOf, DIGITS } from '../../model/board/max7219.ts';
import { hex } from '../../model/formats/text-records.ts';
import type { Inspection, RegisterView } from '../../model/session/protocol.ts';
import { formatScore } from '../../model/session/wording.ts';
import { drawMemories } from './memory-view.ts';
import { drawPanel, panelSize } from './panel-view.ts';
import { type Area, field, flow, gap, keyHint, type Line, type Span, type TextGrid, widthOf } from './text-grid.ts';
import type { Look } from './theme.ts';
import type { ViewerState } from './viewer-state.ts';
import { drawWaves, wavesHeight } from './wave-view.ts';

const WORDS_WIDTH = 22;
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
  const used = drawMachines(grid, { ...side, height: side.height - LEAST_MEMORY_HEIGHT }, inspection);
  const lower = { ...side, y: side.y + used, height: side.height - used };
  drawMemories(grid, { ...lower, width: lower.width - WORDS_WIDTH - 2 }, inspection.memories, state.memory);
  const words = inspection.words.slice(1 - lower.height).map(wordLine);
  grid.putSection({ ...lower, x: lower.x + lower.width - WORDS_WIDTH, width: WORDS_WIDTH }, 'SPI words', words);

  const waves = wavesHeight(area.height >= TALL);
  const middle = { ...area, y: area.y + panel.height, height: area.height - panel.height - waves };
  drawRegisters(grid, middle, inspection, state);
  if (middle.height < 0) return;
  drawWaves(grid, { ...area, y: middle.y + middle.height, height: waves }, view, inspection.waves, state.zoom);
}

/** As many as fit, the main one first; the others are among the registers. Returns the rows used. */
function drawMachines(grid: TextGrid, area: Area, { machines }: Inspection): number {
  let used = 0;
  for (const { path, states, value } of machines) {
    const names = states.map((name, n): Line => [[` ${name} `, n === value ? 'current' : 'faint']]);
    const lines = flow(names, area.width, 0);
    if (used > 0 && used + 1 + lines.length > area.height) break;
    grid.putSection({ ...area, y: area.y + used, height: 1 + lines.length }, path, lines);
    used += 1 + lines.length + Number(area.height >= ROWS_FOR_A_SPACED_MACHINE * machines.length);
  }
  return used;
}

function wordLine(word: number): Line {
  const [address, data] = [addressOf(word), word & 0xff];
  const start: Span = [`${hex(word, 4)} `, 'text'];
  if (address >= 1 && address <= DIGITS) {
    const leds = Array.from({ length: 8 }, (_, x): Span => ((data >> x) & 1 ? ['●', 'warning'] : ['·', 'faint']));
    return [start, [`digit ${address}  `, 'faint'], ...leds];
  }
  const meanings: Record<number, string> = {
    [Address.decodeMode]: data === 0 ? 'no decoding' : `decode 0x${hex(data, 2)}`,
    [Address.intensity]: `intensity ${data & 15}`,
    [Address.scanLimit]: `scan ${(data & 7) + 1} digits`,
    [Address.shutdown]: data & 1 ? 'leave shutdown' : 'shut down',
    [Address.displayTest]: data & 1 ? 'display test on' : 'display test off',
  };
  return [start, [meanings[address] ?? 'no-op', 'faint']];
}

function drawRegisters(grid: TextGrid, area: Area, { modules }: Inspection, state: ViewerState): void {
  const gutter = Math.max(...modules.map(({ name }) => name.length)) + 1;
  const blocks = modules.map(({ name, registers }, m) => {
    const before = state.view.paused ? state.before?.modules[m]?.registers : undefined;
    const items = registers.map((register, n) => registerItem(register, before?.[n]));
    return flow(items, area.width - gutter, 2).map(
      (line, row): Line => [[(row === 0 ? name : '').padEnd(gutter), 'wave'], ...line],
    );
  });
  const lines = pack(blocks, area.width);
  const room = Math.max(0, area.height - 1);
  state.scroll = Math.max(0, Math.min(state.scroll, lines.length - room));
  const aside = keyHint('j k', `lines ${state.scroll + 1}-${state.scroll + room} of ${lines.length}`);
  grid.putSection(area, 'Registers', lines.slice(state.scroll), lines.length > room ? aside : []);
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

/** Each is as wide as its widest value, so that nothing moves as values change. */
function registerItem({ name, width, value, labels }: RegisterView, before: RegisterView | undefined): Line {
  const isHex = width >= 8 && width <= 16 && width % 4 === 0;
  const text = labels?.[value] ?? (isHex ? `0x${hex(value, width / 4)}` : String(value));
  const widest = Math.max(...(labels ?? [isHex ? text : String(2 ** width - 1)]).map(({ length }) => length));
  return [...field(name, text, before && before.value !== value ? 'changed' : 'strong'), gap(widest - text.length)];
}
