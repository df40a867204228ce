// A text waveform: of DIN, CLK, CS and the main state, or of the signals that the user follows.

import { CLK, CS, DIN } from '../../model/board/chain.ts';
import { counted } from '../../model/counted.ts';
import type { Inspection, View, WaveChange, WaveRequest, Waves } from '../../model/session/protocol.ts';
import { formatCycle, formatValue } from '../../model/session/wording.ts';
import { type Area, gap, keyHint, type Line, type Span, type TextGrid } from './text-grid.ts';
import type { ViewerState } from './viewer-state.ts';

/** Cycles to a column. At 10, a column is one pulse of `slow_clk` and a word takes 65. */
const SPI_ZOOMS = [10, 1, 40];
const FOLLOWED_ZOOMS = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000];
const PINS = Object.entries({ DIN, CLK, CS });
export const MOST_FOLLOWED = 4;
const LONGEST_LABEL = 20;
/** A followed signal's last value is written after its wave, where a change of a moment ago has no room yet. */
const VALUE_WIDTH = 11;
/** It stands for a column in which a signal changes more often than can be drawn. */
const BUSY = '▒';

type Row = { readonly name: string; readonly width: number; readonly changes: readonly WaveChange[] };

/** It includes the heading. A tall waveform has two rows for each pin. */
export function wavesHeight(isTall: boolean): number {
  return 2 + PINS.length * (isTall ? 2 : 1);
}

/** What must be asked of the board to draw the followed signals up to now, `width` characters wide. */
export function waveRequest({ view, followed, zoom }: ViewerState, width: number): WaveRequest {
  const columns = columnCount(followed, width);
  const from = view.cycle - columns * FOLLOWED_ZOOMS[zoom % FOLLOWED_ZOOMS.length];
  return { type: 'waves', signals: followed, from, to: view.cycle, columns };
}

export function drawWaves(grid: TextGrid, area: Area, state: ViewerState, inspection: Inspection): void {
  const { view, followed, zoom, waves } = state;
  const zooms = followed.length > 0 ? FOLLOWED_ZOOMS : SPI_ZOOMS;
  const scale = zooms[zoom % zooms.length];
  const labels = labelWidth(followed);
  const count = columnCount(followed, area.width);
  const { rows, end } = followed.length > 0 ? followedRows(view, waves) : spiRows(view, inspection, count, scale);
  const isTall = area.height >= 1 + rows.length + rows.filter(({ width }) => width === 1).length;
  const lines = rows.flatMap((row) => {
    const columns = sample(row.changes, end, count, scale, followed.length > 0);
    const drawn = row.width === 1 ? levelLines(columns, isTall) : [bands(columns, row.width)];
    return drawn.map((line, n): Line => {
      if (n < drawn.length - 1) return [gap(labels), ...line];
      const name: Span = [row.name.slice(1 - labels).padEnd(labels), 'faint'];
      return [name, ...line, ...(followed.length > 0 ? [lastValue(row)] : [])];
    });
  });
  const ago = view.cycle - 1 - end;
  const ending = ago > 0 ? `${formatCycle(ago)} cycles ago` : 'now';
  const step = scale === 1 ? counted(1, 'cycle') : `${formatCycle(scale)} cycles`;
  const aside = [...keyHint('f', 'signals'), gap(2), ...keyHint('z', `${step} a column, ending ${ending}`)];
  grid.putSection(area, 'Waves', lines, aside);
}

function columnCount(followed: readonly string[], width: number): number {
  return Math.max(1, width - labelWidth(followed) - (followed.length > 0 ? VALUE_WIDTH : 0));
}

function lastValue({ width, changes }: Row): Span {
  const [, value = null, label] = changes.at(-1) ?? [];
  const text = value === null ? '' : formatValue({ width, value, label });
  return [` ${text.length < VALUE_WIDTH ? text : `…${text.slice(2 - VALUE_WIDTH)}`}`, 'strong'];
}

function labelWidth(followed: readonly string[]): number {
  return 1 + Math.min(LONGEST_LABEL, Math.max('state'.length, ...followed.map(({ length }) => length)));
}

function followedRows(view: View, waves: Waves | undefined): { rows: readonly Row[]; end: number } {
  return { rows: waves?.waves ?? [], end: (waves?.to ?? view.cycle) - 1 };
}

/** Like a triggered oscilloscope, it holds the last activity on screen while the pins are idle. */
function spiRows(view: View, { waves: points, machines }: Inspection, count: number, scale: number) {
  const lastChange = points.at(-1)?.[0] ?? 0;
  const isHeld = view.cycle - lastChange > (count * scale) / 2;
  const pinRow = ([name, pin]: [string, number]): Row => ({
    name,
    width: 1,
    changes: points.map(([cycle, pins]) => [cycle, Number((pins & pin) !== 0)]),
  });
  const stateRows = machines.slice(0, 1).map(
    ({ states, codes }): Row => ({
      name: 'state',
      width: 2,
      changes: points.map(([cycle, , state]) => [cycle, state, states[codes.indexOf(state)]]),
    }),
  );
  return {
    rows: [...PINS.map(pinRow), ...stateRows],
    end: isHeld ? lastChange + (count >> 3) * scale : view.cycle - 1,
  };
}

/** The change in force at the end of each column, if any is known. With `marksPulses`, two in a column make it busy. */
function sample(changes: readonly WaveChange[], end: number, count: number, scale: number, marksPulses: boolean) {
  let passed = 0;
  return Array.from({ length: count }, (_, column): WaveChange | undefined => {
    const last = end - (count - 1 - column) * scale;
    while (changes[passed]?.[0] <= last) passed++;
    return marksPulses && changes[passed - 2]?.[0] > last - scale ? [last, null] : changes[passed - 1];
  });
}

function levelLines(columns: readonly (WaveChange | undefined)[], isTall: boolean): Line[] {
  // The shapes are by the level before and the level now: low, rising, falling, high.
  return (isTall ? [' ┌┐─', '─┘└ '] : ['▁▇▁▇']).map((shapes) => {
    const symbols = columns.map((change, n) => {
      if (!change || change[1] === null) return change ? BUSY : ' ';
      return shapes[2 * Number(columns[n - 1]?.[1] ?? change[1]) + Number(change[1])];
    });
    return [[symbols.join(''), 'wave']];
  });
}

/** A name may be cut short, but half a number would mislead. */
function bands(columns: readonly (WaveChange | undefined)[], width: number): Line {
  const spans: Span[] = [];
  for (let start = 0, end = 1; end <= columns.length; end++) {
    const [, value, label] = columns[start] ?? [];
    if (end < columns.length && columns[end]?.[1] === value) continue;
    const room = end - start;
    if (value === undefined) spans.push(gap(room));
    else if (value === null) spans.push([BUSY.repeat(room), 'wave']);
    else {
      const text = formatValue({ width, value, label });
      const fits = room >= (label ? Math.min(3, text.length) : text.length);
      spans.push([(fits ? text : '').padEnd(room).slice(0, room), spans.length % 2 === 0 ? 'band' : 'otherBand']);
    }
    start = end;
  }
  return spans;
}
