// Files that must never take the place of one that exists.

import { rmSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { fileError } from './file-errors.ts';

/** Writes the whole file or nothing. Returns false if `path` is taken. */
export function createFile(path: string, text: string): boolean {
  try {
    writeFileSync(path, text, { flag: 'wx' });
    return true;
  } catch (error) {
    const { code, syscall } = error as NodeJS.ErrnoException;
    if (code === 'EEXIST') return false;
    // On a full disk the file has been made, but is empty or cut short.
    if (syscall !== 'open') rmSync(path, { force: true });
    throw fileError('write', path, error);
  }
}

/** Writes to `path` or, if that is taken, to the first free one of `NAME-2.EXT`, `NAME-3.EXT`, … Returns which. */
export function saveNew(path: string, text: string): string {
  const stem = path.slice(0, path.length - extname(path).length);
  let free = path;
  for (let n = 2; !createFile(free, text); n++) free = `${stem}-${n}${extname(path)}`;
  return free;
}
