import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { StringDecoder } from 'node:string_decoder';
import { InputError, printable } from '../../model/errors.ts';
import { LARGEST_SCRIPT_MB, ScriptText } from '../../model/formats/script.ts';
import { CHIP_NAMES, type Chip, type ChipName } from '../../model/game/chips.ts';
import { type Script, scriptFor } from '../../model/script.ts';
import { fileError } from './file-errors.ts';
import { whenReady } from './when-ready.ts';

const CHUNK_BYTES = 65_536;

/** A path of `-` is standard input. */
export function readScript(path: string, chip?: ChipName | Chip): Script {
  return scriptFor(readScriptText(path), chip);
}

/** For a command that must know which chip the script names before it can build the chip to run it on. */
export function readScriptText(path: string): ScriptText {
  try {
    return new ScriptText(piecesOf(path), path, CHIP_NAMES);
  } catch (error) {
    throw fileError('read', path, error);
  }
}

function* piecesOf(path: string): Generator<string> {
  const file = path === '-' ? 0 : openSync(path, 'r');
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  const decoder = new StringDecoder();
  try {
    checkSize(path, fstatSync(file).size);
    // A pipe or a device has no size to check beforehand, and may never end.
    for (let length = 0; ; ) {
      const read = whenReady(() => readSync(file, chunk));
      if (read === 0) break;
      length += read;
      checkSize(path, length);
      yield decoder.write(chunk.subarray(0, read));
    }
    yield decoder.end();
  } finally {
    if (path !== '-') closeSync(file);
  }
}

function checkSize(path: string, bytes: number): void {
  if (bytes <= LARGEST_SCRIPT_MB * 2 ** 20) return;
  throw new InputError(`${printable(path)} is larger than a script may be, ${LARGEST_SCRIPT_MB} MB; is it a script?`);
}
