// Turns the rows of a logic analyser's CSV file into a trace. Each row is one moment, in the order of the file.

import { InputError, printable, quote } from '../../errors.ts';
import type { Trace } from '../trace/trace.ts';
import { ChannelTrace } from './channel-trace.ts';
import {
  COMMENT,
  type CsvColumns,
  findColumns,
  isDataRow,
  parseDate,
  parseLevel,
  parseNumber,
  type Row,
} from './csv-columns.ts';
import { SIGROK_READING } from './sigrok-text.ts';

/** So many rows of data are enough to tell logic channels from analog ones. */
const ROWS_TO_SURVEY = 100;
const LONGEST_PREAMBLE = 100_000;
/** Excel and LibreOffice drop the rows after this one. */
const LAST_SPREADSHEET_ROW = 2 ** 20;
const SIGROK_MARKER = /^(FRAME-|META )/;

/** The separator in a file that starts with `text`. A comma comes last, as it may be a decimal mark instead. */
export function separatorOf(text: string): string {
  const rows = text.split(/[\r\n]+/).filter((line) => /^\W*\d/.test(line));
  return ['\t', ';'].find((mark) => rows.filter((row) => row.includes(mark)).length > rows.length / 2) ?? ',';
}

export class CsvCapture {
  private readonly file: string;
  private readonly subscribe: (trace: Trace) => void;
  private readonly preamble: Row[] = [];
  /** The first rows of data wait here until the columns are known. */
  private readonly firstRows: Row[] = [];
  private reading: { readonly columns: CsvColumns; readonly trace: ChannelTrace } | undefined;
  private rowNumber = 0;
  private samples = 0;
  /** The latest row's time, in the file's unit and in the trace's ticks. */
  private time = Number.NEGATIVE_INFINITY;
  private ticks = 0;
  private isStepDue = false;
  private firstSecond: number | undefined;

  constructor(file: string, subscribe: (trace: Trace) => void) {
    this.file = printable(file);
    this.subscribe = subscribe;
  }

  get isStopped(): boolean {
    return this.reading?.trace.isStopped ?? false;
  }

  /** Takes every row of the file, the empty ones too, so that errors can say which it is. */
  addRow(row: Row): void {
    if (this.reading) this.read(row, this.reading.columns, this.reading.trace);
    else if (this.firstRows.length > 0 || isDataRow(row)) {
      if (this.firstRows.push(row) === ROWS_TO_SURVEY) this.start();
    } else if (this.preamble.push(row) === LONGEST_PREAMBLE) this.start();
  }

  end(): void {
    const trace = this.reading?.trace ?? this.start();
    if (trace.isStopped) return;
    if (this.rowNumber === LAST_SPREADSHEET_ROW && this.preamble.length > 0) {
      throw this.error(
        "this is the last row that a spreadsheet keeps, so the rest is lost; use the analyser's own file",
      );
    }
    if (this.isStepDue) trace.step(this.ticks);
  }

  private start(): ChannelTrace {
    const columns = findColumns(this.file, this.preamble, this.firstRows.filter(isDataRow));
    const names = columns.channels.map(({ name }) => name);
    const trace = new ChannelTrace(this.file, names, columns.unitNs === undefined ? columns.rowNs : 1);
    this.reading = { columns, trace };
    this.subscribe(trace);
    this.rowNumber = this.preamble.length;
    for (const row of this.firstRows) this.read(row, columns, trace);
    return trace;
  }

  private read(row: Row, { channels, timeColumn, unitNs }: CsvColumns, trace: ChannelTrace): void {
    this.rowNumber++;
    if (trace.isStopped) return;
    if (parseLevel(row[channels[0].column]) === undefined && isRemark(row)) return;
    const time = timeColumn === undefined ? this.samples : this.timeOf(row[timeColumn]?.trim() ?? '');
    let hasChanged = false;
    for (let n = 0; n < channels.length; n++) {
      const { name, column } = channels[n];
      const level = parseLevel(row[column]);
      if (level === undefined) throw this.notALevel(name, row[column]?.trim());
      hasChanged = trace.setLevel(n, level) || hasChanged;
    }
    if (time < this.time) throw this.error('time runs backwards; sort the rows by time, and use no thousands mark');
    // No analyser writes two levels for one time, so a spreadsheet has rounded them. Their order still holds.
    if (hasChanged && time === this.time && unitNs !== undefined) trace.hasTrueTimes = false;
    this.time = time;
    // Decimal seconds are not exact in binary, so they are rounded to the picosecond.
    this.ticks = unitNs === undefined ? this.samples : Math.round(time * unitNs * 1000) / 1000;
    this.samples++;
    if (hasChanged) trace.step(this.ticks);
    this.isStepDue = !hasChanged;
  }

  private timeOf(cell: string): number {
    const number = parseNumber(cell);
    if (Math.abs(number) <= Number.MAX_SAFE_INTEGER) return number;
    const date = parseDate(cell);
    if (!date || Number.isNaN(date[0])) {
      throw this.error(`${quote(cell)} is not a time; write a plain number, with no unit or thousands mark`);
    }
    this.firstSecond ??= date[0];
    return date[0] - this.firstSecond + date[1];
  }

  private notALevel(channel: string, cell: string | undefined): InputError {
    if (!cell) return this.error(`${quote(channel)} has no value; if the file is cut off, export or copy it again`);
    return this.error(
      `${quote(channel)} is ${quote(cell)}, not 0 or 1; correct the row, or export only logic channels`,
    );
  }

  private error(message: string): InputError {
    return new InputError(`${this.file}:${this.rowNumber}: ${message}`);
  }
}

function isRemark(row: Row): boolean {
  const first = row.find((cell) => cell.trim() !== '');
  return first === undefined || [COMMENT, SIGROK_READING, SIGROK_MARKER].some((remark) => remark.test(first));
}
