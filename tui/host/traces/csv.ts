// csv-parse needs Node's streams, so it is called here, and the model is given the rows.

import { pipeline } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { InputError, printable } from '../../../model/errors.ts';
import { CsvCapture, separatorOf } from '../../../model/formats/captures/csv-capture.ts';
import type { Trace } from '../../../model/formats/trace/trace.ts';

const LONGEST_ROW = 2 ** 16;

/** `head` is the start of `chunks`. */
export async function readCsv(
  file: string,
  head: Buffer,
  chunks: AsyncIterable<Buffer>,
  subscribe: (trace: Trace) => void,
): Promise<void> {
  const capture = new CsvCapture(file, subscribe);
  const parser = parse({
    bom: true,
    delimiter: separatorOf(head.toString()),
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: LONGEST_ROW,
  });
  try {
    for await (const row of pipeline(chunks, parser, () => {})) {
      capture.addRow(row);
      if (capture.isStopped) break;
    }
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw new InputError(printable(`${file} cannot be read as CSV: ${error.message}; export it again`));
  }
  capture.end();
}
