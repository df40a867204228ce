// csv-parse needs Node's streams, so it is called here, and the model is given the rows.

import { pipeline } from 'node:stream';
import { CsvError, type Options, parse } from 'csv-parse';
import { parse as parseAtOnce } from 'csv-parse/sync';
import { InputError, printable } from '../../../model/errors.ts';
import { CsvCapture, separatorOf } from '../../../model/formats/captures/csv-capture.ts';
import { isDataRow, type Row } from '../../../model/formats/captures/csv-columns.ts';
import type { Trace } from '../../../model/formats/trace/trace.ts';

const LONGEST_ROW = 2 ** 16;
/** The rows of one piece are held together, and a piece this small keeps them few. */
const PIECE_BYTES = 2 ** 14;

/** `head` is the start of `chunks`. */
export async function readCsv(
  file: string,
  head: Buffer,
  chunks: AsyncIterable<Buffer>,
  subscribe: (trace: Trace) => void,
): Promise<void> {
  const capture = new CsvCapture(file, subscribe);
  const start = head.subarray(0, PIECE_BYTES);
  const options: Options = {
    bom: true,
    delimiter: separatorOf(start.toString()),
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: LONGEST_ROW,
  };
  try {
    const parser = parse({ ...options, from_line: 1 + readPreamble(start, options, capture) });
    // Waiting once for each row would take longer than parsing it.
    for await (const first of pipeline(inPieces(chunks), parser, () => {})) {
      for (let row = first; row !== null; row = parser.read()) capture.addRow(row);
      if (capture.isStopped) break;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(printable(`${file} cannot be read as CSV: ${error.message}; export it again`));
  }
  capture.end();
}

/**
 * Reads the titles, comments and headings by themselves, and returns how many lines they took. csv-parse is twenty
 * times slower on rows that have another length than its first.
 */
function readPreamble(start: Buffer, options: Options, capture: CsvCapture): number {
  const rows: { row: Row; lines: number }[] = [];
  parseAtOnce(start, {
    ...options,
    skip_records_with_error: true,
    on_record: (row, { lines }) => void rows.push({ row, lines }),
  });
  // The last row may be cut short.
  const preamble = rows.slice(
    0,
    rows.findIndex(({ row }, n) => isDataRow(row) || n === rows.length - 1),
  );
  for (const { row } of preamble) capture.addRow(row);
  return preamble.at(-1)?.lines ?? 0;
}

async function* inPieces(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) yield chunk.subarray(at, at + PIECE_BYTES);
  }
}
