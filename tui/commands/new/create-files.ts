// Creates a set of files: all of them or none, and never in the place of one that exists.

import { closeSync, existsSync, lstatSync, mkdirSync, openSync, rmdirSync, unlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, printable } from '../../../model/errors.ts';
import type { Files } from '../../../model/verilog/project.ts';
import { fileError } from '../../host/file-errors.ts';
import { tidyOnInterrupt } from '../../host/interrupts.ts';

type Undo = () => void;

export function createFiles(folder: string, files: Files): void {
  const undos: Undo[] = [];
  // A listener makes an interrupt wait for this synchronous work, so the work is never cut off half way.
  const stopListening = tidyOnInterrupt(() => {});
  let path = folder;
  try {
    for (const name of Object.keys(files)) {
      path = join(folder, name);
      if (lstatSync(path, { throwIfNoEntry: false })) {
        throw new InputError(`${printable(path)} is there already, so nothing was written; choose another folder`);
      }
    }
    for (const [name, text] of Object.entries(files)) {
      path = join(folder, name);
      createFile(path, text, undos);
    }
  } catch (error) {
    for (const undo of undos.reverse()) undo();
    throw fileError('write', path, error);
  } finally {
    stopListening();
  }
}

function createFile(path: string, text: string, undos: Undo[]): void {
  createFolder(dirname(path), undos);
  const descriptor = openSync(path, 'wx');
  undos.push(() => unlinkSync(path));
  try {
    writeFileSync(descriptor, text);
  } finally {
    closeSync(descriptor);
  }
}

function createFolder(path: string, undos: Undo[]): void {
  if (existsSync(path)) return;
  createFolder(dirname(path), undos);
  mkdirSync(path);
  undos.push(() => rmdirSync(path));
}
