import { closeSync, openSync, readSync } from 'node:fs';
import { InputError, printable } from '../../model/errors.ts';
import type { ChipName } from '../../model/game/chips.ts';
import { parseScript, type Script } from '../../model/script.ts';
import { fileError } from './file-errors.ts';
import { whenReady } from './when-ready.ts';

const LARGEST_SCRIPT_MB = 64;
const CHUNK_BYTES = 65_536;

/** A path of `-` is standard input. */
export function readScript(path: string, chip?: ChipName): Script {
  try {
    return parseScript(readBounded(path).toString(), { file: path, chip });
  } catch (error) {
    throw fileError('read', path, error);
  }
}

/** A pipe or a device has no size to check beforehand, and may never end. */
function readBounded(path: string): Buffer {
  const file = path === '-' ? 0 : openSync(path, 'r');
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const chunks: Buffer[] = [];
  for (let length = 0; length <= LARGEST_SCRIPT_MB * 2 ** 20; ) {
    const read = whenReady(() => readSync(file, chunk));
    if (read === 0) {
      if (path !== '-') closeSync(file);
      return Buffer.concat(chunks);
    }
    chunks.push(Buffer.from(chunk.subarray(0, read)));
    length += read;
  }
  throw new InputError(`${printable(path)} is larger than a script may be, ${LARGEST_SCRIPT_MB} MB; is it a script?`);
}
