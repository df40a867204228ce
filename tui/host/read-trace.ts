import { createReadStream } from 'node:fs';
import { InputError, printable } from '../../model/errors.ts';
import type { Trace } from '../../model/formats/trace/trace.ts';
import { VcdReader } from '../../model/formats/vcd/reader.ts';
import { fileError } from './file-errors.ts';
import { shellWord } from './shell-word.ts';

const CHUNK_BYTES = 2 ** 18;

/** Files that people take for VCD, by their first bytes, and the command that makes a VCD of each. */
const OTHER_FORMATS: readonly { start: RegExp; name: string; convert: (file: string) => string }[] = [
  { start: /^(000000000000000149|fe00000000)/, name: 'an FST file', convert: (file) => `fst2vcd ${file} > trace.vcd` },
  { start: /^504b0304/, name: 'a sigrok session', convert: (file) => `sigrok-cli -i ${file} -O vcd -o trace.vcd` },
  { start: /^1f8b/, name: 'compressed', convert: (file) => `gunzip < ${file} > trace.vcd` },
  { start: /^(fffe|feff)/, name: 'UTF-16 text', convert: (file) => `iconv -f UTF-16 -t UTF-8 ${file} > trace.vcd` },
];

/**
 * Streams the VCD file at `path`, or standard input for `-`. `subscribe` is called once its header has been read, and
 * what it returns is the result, when the file is over or the trace has been stopped.
 */
export async function readTrace<Result>(path: string, subscribe: (trace: Trace) => Result): Promise<Result> {
  let result: Result | undefined;
  const reader = new VcdReader(path === '-' ? 'standard input' : path, (trace) => {
    result = subscribe(trace);
  });
  let isFirst = true;
  for await (const chunk of chunksOf(path)) {
    if (isFirst) refuseOtherFormats(path, chunk);
    isFirst = false;
    if (!reader.write(chunk)) break;
  }
  reader.end();
  return result as Result;
}

async function* chunksOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* path === '-' ? process.stdin : createReadStream(path, { highWaterMark: CHUNK_BYTES });
  } catch (error) {
    throw fileError('read', path, error);
  }
}

function refuseOtherFormats(path: string, chunk: Buffer): void {
  const format = OTHER_FORMATS.find(({ start }) => start.test(chunk.toString('hex', 0, 16)));
  if (!format) return;
  const [name, file] = path === '-' ? ['standard input', 'FILE'] : [path, shellWord(path)];
  throw new InputError(
    printable(`${name} is ${format.name}, not a plain VCD; convert it with: ${format.convert(file)}`),
  );
}
