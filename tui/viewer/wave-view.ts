// A text waveform of DIN, CLK, CS and the main state.

import { CLK, CS, DIN } from '../../model/board/chain.ts';
import type { Inspection, MachineView, View, WavePoint } from '../../model/session/protocol.ts';
import { formatCycle } from '../../model/session/wording.ts';
import { type Area, gap, keyHint, type Line, type Span, type TextGrid } from './text-grid.ts';

/** Cycles to a column. At 10, a column is one pulse of `slow_clk` and a word takes 65. */
const ZOOMS = [10, 1, 40];
const PINS = Object.entries({ DIN, CLK, CS });
const LABEL_WIDTH = 6;
/** Less of a state's name would only run into the next. */
const SHORTEST_NAME = 3;

/** With its heading. A tall waveform has two rows for each pin. */
export function wavesHeight(isTall: boolean): number {
  return 2 + PINS.length * (isTall ? 2 : 1);
}

export function drawWaves(grid: TextGrid, area: Area, view: View, inspection: Inspection, zoom: number): void {
  const { waves: points, machines } = inspection;
  const scale = ZOOMS[zoom % ZOOMS.length];
  const count = area.width - LABEL_WIDTH;
  // Like a triggered oscilloscope, it holds the last activity on screen while the pins are idle.
  const lastChange = points.at(-1)?.[0] ?? 0;
  const isHeld = view.cycle - lastChange > (count * scale) / 2;
  const end = isHeld ? lastChange + (count >> 3) * scale : view.cycle - 1;
  const columns = sample(points, end, count, scale);
  const isTall = area.height >= wavesHeight(true);
  const labelled = (name: string, line: Line): Line => [[name.padEnd(LABEL_WIDTH), 'faint'], ...line];
  const lines = PINS.flatMap(([name, pin]) => {
    const levels = columns.map((point) => point && Number((point[1] & pin) !== 0));
    return (isTall ? tallWave(levels) : [flatWave(levels)]).map((text, row) =>
      labelled(row === Number(isTall) ? name : '', [[text, 'wave']]),
    );
  });
  const ending = isHeld ? `${formatCycle(view.cycle - 1 - end)} cycles ago` : 'now';
  const aside = keyHint('z', `${scale} cycle${scale > 1 ? 's' : ''} a column, ending ${ending}`);
  grid.putSection(
    area,
    'Waves',
    [...lines, ...machines.slice(0, 1).map((main) => labelled('state', stateBands(columns, main)))],
    aside,
  );
}

/** The point in force at the end of each column, if any is known. */
function sample(points: readonly WavePoint[], end: number, count: number, scale: number): (WavePoint | undefined)[] {
  let passed = 0;
  return Array.from({ length: count }, (_, column) => {
    while (points[passed]?.[0] <= end - (count - 1 - column) * scale) passed++;
    return points[passed - 1];
  });
}

function flatWave(levels: readonly (number | undefined)[]): string {
  return levels.map((level) => (level === undefined ? ' ' : '▁▇'[level])).join('');
}

function tallWave(levels: readonly (number | undefined)[]): string[] {
  // By the level before and the level now: low, rising, falling, high.
  return [' ┌┐─', '─┘└ '].map((shapes) =>
    levels.map((level, n) => (level === undefined ? ' ' : shapes[2 * (levels[n - 1] ?? level) + level])).join(''),
  );
}

function stateBands(columns: readonly (WavePoint | undefined)[], { states, codes }: MachineView): Line {
  const bands: Span[] = [];
  for (let start = 0, end = 1; end <= columns.length; end++) {
    const state = columns[start]?.[2];
    if (end < columns.length && columns[end]?.[2] === state) continue;
    const width = end - start;
    const ink = bands.length % 2 === 0 ? 'band' : 'otherBand';
    const name = state !== undefined && width >= SHORTEST_NAME ? (states[codes.indexOf(state)] ?? String(state)) : '';
    bands.push(state === undefined ? gap(width) : [name.padEnd(width).slice(0, width), ink]);
    start = end;
  }
  return bands;
}
