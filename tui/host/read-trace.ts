// Opens a trace in any of the formats that people have. The format is told by the contents, not by the file's name.

import { createReadStream, statSync } from 'node:fs';
import { InputError, printable } from '../../model/errors.ts';
import { shellWord } from '../../model/formats/shell-word.ts';
import type { Trace, TraceReader } from '../../model/formats/trace/trace.ts';
import { VcdReader } from '../../model/formats/vcd/reader.ts';
import { fileError } from './file-errors.ts';

const CHUNK_BYTES = 2 ** 18;
/** Enough to get past a title or comments, to the first `$` command of a VCD or the first rows of a CSV. */
const HEAD_BYTES = 4096;

const SIGNATURES = {
  gzip: /^1f8b/,
  fst: /^(000000000000000149|fe000000)/,
  zip: /^504b0304/,
  utf16: /^(fffe|feff)/,
};

type Format = keyof typeof SIGNATURES | 'csv' | 'vcd';

interface Source {
  readonly format: Format;
  readonly head: Buffer;
  /** The whole file, `head` included. */
  readonly chunks: AsyncIterable<Buffer>;
}

/**
 * Streams the trace at `path`, or standard input for `-`. `subscribe` is called once its signals are known, and what
 * it returns is the result, when the file is over or the trace has been stopped.
 */
export async function readTrace<Result>(path: string, subscribe: (trace: Trace) => Result): Promise<Result> {
  const file = path === '-' ? 'standard input' : path;
  let result: Result | undefined;
  const onTrace = (trace: Trace): void => {
    result = subscribe(trace);
  };
  const outer = await identify(chunksOf(path));
  const { format, head, chunks } =
    outer.format === 'gzip' ? await identify((await import('./traces/gzip.ts')).gunzip(file, outer.chunks)) : outer;

  if (format === 'vcd') await feed(new VcdReader(file, onTrace), chunks);
  else if (format === 'csv') await (await import('./traces/csv.ts')).readCsv(file, head, chunks, onTrace);
  else if (format === 'zip') {
    const { SigrokReader } = await import('./traces/sigrok.ts');
    await feed(new SigrokReader(file, onTrace), chunks);
  } else if (format === 'fst') {
    const { fstAsVcd } = await import('./traces/fst.ts');
    const isPlainFile = outer.format === 'fst' && path !== '-' && statSync(path).isFile();
    await feed(new VcdReader(file, onTrace), fstAsVcd(file, isPlainFile ? path : chunks));
  } else if (format === 'utf16') {
    const extension = /\.(csv|tsv|txt)$/i.test(path) ? 'csv' : 'vcd';
    const command = `iconv -f UTF-16 -t UTF-8 ${path === '-' ? 'FILE' : shellWord(path)} > trace.${extension}`;
    throw new InputError(printable(`${file} is UTF-16 text; save it as UTF-8, or convert it with: ${command}`));
  } else throw new InputError(`${printable(file)} is compressed twice; unpack it once with gunzip`);
  return result as Result;
}

async function feed(reader: TraceReader, chunks: AsyncIterable<Buffer>): Promise<void> {
  for await (const chunk of chunks) if (!reader.write(chunk)) break;
  reader.end();
}

async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  } catch (error) {
    throw fileError('read', path, error);
  }
}

async function identify(stream: AsyncGenerator<Buffer>): Promise<Source> {
  let head = Buffer.alloc(0);
  while (head.length < HEAD_BYTES) {
    const { done, value } = await stream.next();
    if (done) break;
    head = Buffer.concat([head, value]);
  }
  async function* whole(): AsyncGenerator<Buffer> {
    try {
      yield head;
      yield* stream;
    } finally {
      await stream.return(undefined);
    }
  }
  return { format: formatOf(head), head, chunks: whole() };
}

function formatOf(head: Buffer): Format {
  const [binary] = Object.entries(SIGNATURES).find(([, start]) => start.test(head.toString('hex', 0, 16))) ?? [];
  if (binary) return binary as Format;
  const text = head.toString('utf8', 0, HEAD_BYTES);
  const isTable = /[,;\t][ "]*[-\d]|^\W*(CSV|Time)\b/m.test(text) && !text.includes('\0');
  return isTable && !/(^|\s)\$[a-z]{3}/.test(text) ? 'csv' : 'vcd';
}
