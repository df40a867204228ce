// Works out what the columns of a logic analyser's CSV file hold, from its headings and its first rows.

import { InputError } from '../../errors.ts';
import { parseSampleRate } from './sigrok-text.ts';

export type Row = readonly string[];

export interface CsvColumns {
  readonly channels: readonly { readonly name: string; readonly column: number }[];
  readonly timeColumn: number | undefined;
  /** The nanoseconds in one unit of the time column, if the file says. */
  readonly unitNs: number | undefined;
  /** The nanoseconds from one row to the next, in a file that has no times and says its sample rate. */
  readonly rowNs: number | undefined;
}

const UNITS_NS: Record<string, number> = { s: 1e9, ms: 1e6, us: 1e3, µs: 1e3, μs: 1e3, ns: 1, ps: 1e-3 };
const UNIT_WORDS: Record<string, string> = { '': 's', milli: 'ms', micro: 'us', nano: 'ns', pico: 'ps' };
const TIME_HEADING =
  /^(?:time(?:stamp)?|t|samples?(?: number)?|(|milli|micro|nano|pico)seconds)(?:[ _]*[[(]? ?([mnpuµμ]?s) ?[\])]?)?$/;
/** Saleae Logic also exports what its analysers have decoded, and all channels as one number. */
const NOT_RAW_HEADING = /^(packet id|start_time|data ?\[(hex|dec|bin|ascii)\])$/;
/** A spreadsheet's `#VALUE!`, `#N/A` or `####` is a sample that has been lost, and no comment. */
export const COMMENT = /^\s*(;|#(?![^\sa-z]+\s*$))/;
const NUMBER = /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i;
const DATE = /^(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d)(\.\d+)?(Z|[-+]\d\d:\d\d)?$/;

/** A number with a decimal point or comma; NaN for anything else. */
export function parseNumber(cell: string): number {
  return NUMBER.test(cell) ? Number(cell.replace(',', '.')) : Number.NaN;
}

/** The whole seconds and the fraction of a date, as Logic 2 can write its times. One number cannot hold both. */
export function parseDate(cell: string): [seconds: number, fraction: number] | undefined {
  const [, whole, fraction = '0', zone = 'Z'] = DATE.exec(cell) ?? [];
  return whole === undefined ? undefined : [Date.parse(whole + zone) / 1000, Number(fraction)];
}

/** 0 or 1, however a spreadsheet has spelled it; undefined for anything else. */
export function parseLevel(cell = ''): number | undefined {
  if (cell === '0') return 0;
  if (cell === '1') return 1;
  const level = parseNumber(cell.trim());
  return level === 0 || level === 1 ? level : undefined;
}

/** Whether a row holds samples, unlike a title, a comment or the headings. */
export function isDataRow(row: Row): boolean {
  const cells = row.map((cell) => cell.trim()).filter(Boolean);
  const values = cells.filter((cell) => NUMBER.test(cell) || DATE.test(cell));
  return values.length > cells.length / 2 && !COMMENT.test(cells[0]) && !cells.some(isTimeHeading);
}

/** `preamble` is the rows above the data, and `rows` are the first rows of data. */
export function findColumns(file: string, preamble: readonly Row[], rows: readonly Row[]): CsvColumns {
  const width = filledWidth(rows[0] ?? []);
  const headings = headingsOf(preamble);
  const refuse = (cause: string): never => {
    throw new InputError(`${file} ${cause}; export the raw data, with one time column and a column for each channel`);
  };
  if (headings.some((heading) => NOT_RAW_HEADING.test(heading.toLowerCase()))) refuse('holds decoded values');
  if (headings.filter(isTimeHeading).length > 1) refuse('has several time columns');
  if (rows.length === 0) refuse('has no rows of numbers');
  if (headings.some(isTimeHeading) && width > filledWidth(headings)) {
    const cause = 'has more values in a row than headings, as when commas are both decimal marks and separators';
    throw new InputError(`${file} ${cause}; save it with semicolons between the values`);
  }

  const share = (column: number, test: (cell: string) => boolean): number =>
    rows.filter((row) => test(row[column]?.trim() ?? '')).length / rows.length;
  const used = Array.from({ length: Math.max(width, headings.length) }, (_, column) => column).filter(
    (column) => share(column, Boolean) > 0,
  );
  // Analog channels and notes are passed over.
  const isLogic = (column: number): boolean =>
    !/^m?V\b/.test(headings[column] ?? '') && share(column, (cell) => parseLevel(cell) !== undefined) > 0.5;
  const timeColumn =
    used.find((column) => isTimeHeading(headings[column] ?? '')) ??
    (headings.length === 0 && !isLogic(used[0]) ? used[0] : undefined);
  const sigrok = sigrokComments(preamble);
  // sigrok puts the time first. If it has been moved, the channels may no longer be in the order of their names.
  const names = (timeColumn ?? used[0]) === used[0] ? sigrok.names : [];
  const channels = used
    .filter((column) => column !== timeColumn)
    .map((column, n) => {
      const heading = /^logic$/i.test(headings[column]) ? '' : headings[column];
      return { name: heading || names[n] || `D${n}`, column };
    })
    .filter(({ column }) => isLogic(column));
  if (channels.length === 0) refuse('has no column of zeros and ones');
  const unitNs = timeColumn === undefined ? undefined : unitOf(headings[timeColumn] ?? 'time', sigrok.rate);
  // When it converts a file, sigrok-cli writes 0 for every time.
  const hasNoTimes = timeColumn === undefined || share(timeColumn, (cell) => cell === '0') === 1;
  const rate = hasNoTimes ? (sigrok.rate ?? sigrok.inputRate) : undefined;
  return { channels, timeColumn, unitNs, rowNs: rate && 1e9 / rate };
}

/** A title may stand above the headings, and a row of units below them. */
function headingsOf(preamble: readonly Row[]): Row {
  const rows = preamble
    .filter((row) => !isComment(row))
    .map((row) => row.map((cell) => cell.trim()))
    .filter((row) => row.filter(Boolean).length > 1);
  return rows.findLast((row) => row.some(isTimeHeading)) ?? rows.at(-1) ?? [];
}

function isTimeHeading(cell: string): boolean {
  return TIME_HEADING.test(cell.toLowerCase());
}

/** How many cells a row has, without the empty ones that a spreadsheet adds at its end. */
function filledWidth(row: Row): number {
  return row.findLastIndex((cell) => cell.trim() !== '') + 1;
}

/** Where semicolons separate the cells, that of a sigrok comment leaves an empty cell and a space. */
function isComment([first, second = '']: Row): boolean {
  return COMMENT.test(first) || (first === '' && /^ (CSV|from|Channels|Samplerate)\b/.test(second));
}

/** A spreadsheet splits these comments at their commas. `inputRate` is that of a file which sigrok-cli converted. */
function sigrokComments(preamble: readonly Row[]): { names: string[]; rate?: number; inputRate?: number } {
  const text = preamble.map((row) => row.filter(Boolean).join()).join('\n');
  return {
    names: /Channels \(\d+\/\d+\): (.*)/.exec(text)?.[1].split(/ *, */) ?? [],
    rate: parseSampleRate(/Samplerate: (.*)/.exec(text)?.[1]),
    inputRate: parseSampleRate(/META samplerate: (.*)/.exec(text)?.[1]),
  };
}

function unitOf(heading: string, rate: number | undefined): number | undefined {
  const [, word, symbol] = TIME_HEADING.exec(heading.toLowerCase()) as RegExpExecArray;
  const unit = symbol ?? UNIT_WORDS[word];
  if (unit || !rate) return UNITS_NS[unit];
  if (/^sample/i.test(heading)) return 1e9 / rate;
  // Under a plain "Time", sigrok counts in the largest unit that is no longer than a sample.
  return Object.values(UNITS_NS).find((nanoseconds) => nanoseconds <= 1e9 / rate);
}
