// Creates a set of files: all of them or none, and never in the place of one that exists.

import { existsSync, mkdirSync, rmdirSync, unlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, printable } from '../../../model/errors.ts';
import type { Files } from '../../../model/verilog/project.ts';
import { fileError } from '../../host/file-errors.ts';
import { tidyOnInterrupt } from '../../host/interrupts.ts';
import { createFile } from '../../host/new-file.ts';

type Undo = () => void;

export function createFiles(folder: string, files: Files): void {
  const undos: Undo[] = [];
  // A listener makes an interrupt wait for this synchronous work, so the work is never cut off half way.
  const stopListening = tidyOnInterrupt(() => {});
  try {
    for (const [name, text] of Object.entries(files)) {
      const file = join(folder, name);
      createFolder(dirname(file), undos);
      if (!createFile(file, text)) {
        throw new InputError(`${printable(file)} is there already, so nothing was written; choose another folder`);
      }
      undos.push(() => unlinkSync(file));
    }
  } catch (error) {
    for (const undo of undos.reverse()) undo();
    throw fileError('write', folder, error);
  } finally {
    stopListening();
  }
}

function createFolder(path: string, undos: Undo[]): void {
  if (existsSync(path)) return;
  createFolder(dirname(path), undos);
  mkdirSync(path);
  undos.push(() => rmdirSync(path));
}
