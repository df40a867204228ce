import { closeSync, openSync, readSync } from 'node:fs';
import type { ChipName } from '../../model/board/chips.ts';
import { InputError, printable } from '../../model/errors.ts';
import { parseScript, type Script } from '../../model/formats/script.ts';
import { fileError } from './file-errors.ts';

const LARGEST_SCRIPT_MB = 16;

/** A path of `-` is standard input. */
export function readScript(path: string, chip?: ChipName): Script {
  // Untouched pages cost no memory, and a pipe that never ends cannot fill more than this.
  const buffer = Buffer.allocUnsafeSlow(LARGEST_SCRIPT_MB * 2 ** 20 + 1);
  let length = 0;
  try {
    const file = path === '-' ? 0 : openSync(path, 'r');
    for (let read = 1; read > 0; length += read) read = readSync(file, buffer.subarray(length));
    if (path !== '-') closeSync(file);
  } catch (error) {
    throw fileError('read', path, error);
  }
  if (length === buffer.length) {
    throw new InputError(`${printable(path)} is larger than a script may be, ${LARGEST_SCRIPT_MB} MB; is it a script?`);
  }
  return parseScript(buffer.toString('utf8', 0, length), { file: path, chip });
}
