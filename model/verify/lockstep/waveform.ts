// Values and waveforms as text.

import { hex } from '../../formats/text-records.ts';
import { UNKNOWN } from './columns.ts';
import type { Mismatch, Wave } from './mismatch.ts';

export type Format = Pick<Wave, 'width' | 'labels'>;

const MOST_SIGNALS = 4;
const LEVELS = ['_', '‾'];

function digitsOf({ width, labels }: Format, value: number): string {
  return value === UNKNOWN ? 'x' : (labels?.[value] ?? hex(value, Math.ceil(width / 4)));
}

/** A label, a bit, or a sized literal of Verilog. */
export function formatValue(format: Format, value: number): string {
  const isBare = value === UNKNOWN || format.width === 1 || format.labels?.[value] !== undefined;
  return `${isBare ? '' : `${format.width}'h`}${digitsOf(format, value)}`;
}

/** The last two parts of a path, such as `game_core.state`. */
export function shortName(path: string): string {
  return path.split('.').slice(-2).join('.');
}

interface Row {
  readonly title: string;
  readonly side: string;
  readonly format: Format;
  readonly values: readonly number[];
}

/** The state machines, then both sides of each signal that differs. `side` names the side that is not the model. */
export function drawWaveform({ cycle, from, differences, states }: Mismatch, side: string): string[] {
  const shown = differences.slice(0, MOST_SIGNALS);
  const rows: Row[] = [
    ...states
      .filter((state) => !shown.some(({ name }) => name === state.name))
      .map((state) => ({ title: shortName(state.name), side: 'model', format: state, values: state.model })),
    ...shown.flatMap((signal) => [
      { title: shortName(signal.name), side: 'model', format: signal, values: signal.model },
      { title: '', side, format: signal, values: signal.trace },
    ]),
  ];
  const headings = shown[0].model.map((_, n) => {
    const offset = from + n - cycle;
    return offset === 0 ? String(cycle) : `${offset > 0 ? '+' : ''}${offset}`;
  });
  const widths = headings.map(
    (heading, n) => 2 + Math.max(heading.length, ...rows.map((row) => labelAt(row, n).length)),
  );
  const titleWidth = Math.max(...rows.map(({ title }) => title.length));
  const line = (title: string, sideName: string, cells: readonly string[]): string =>
    `${title.padEnd(titleWidth)}  ${sideName.padEnd(side.length)}  ${cells.join('')}`.trimEnd();
  const marks = widths.map((width, n) => ` ${(from + n === cycle ? '^' : ' ').repeat(width - 2)} `);
  return [
    line(
      '',
      'cycle',
      headings.map((heading, n) => ` ${heading}`.padEnd(widths[n])),
    ),
    ...rows.map((row) =>
      line(
        row.title,
        row.side,
        widths.map((width, n) => cellAt(row, n, width)),
      ),
    ),
    line('', '', marks),
  ];
}

function isLevel({ width, labels }: Format): boolean {
  return width === 1 && labels === undefined;
}

/** A value is written where it begins. */
function labelAt({ format, values }: Row, n: number): string {
  return values[n] === values[n - 1] ? '' : digitsOf(format, values[n]);
}

function cellAt(row: Row, n: number, width: number): string {
  const { format, values } = row;
  const isChange = n > 0 && values[n] !== values[n - 1];
  if (!isLevel(format)) return `${isChange ? '|' : n > 0 ? '.' : ' '}${labelAt(row, n)}`.padEnd(width, '.');
  const level = LEVELS[values[n]] ?? 'x';
  return (isChange ? (['\\', '/'][values[n]] ?? 'x') : level).padEnd(width, level);
}
