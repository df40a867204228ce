import { rmSync, writeFileSync } from 'node:fs';
import { extname } from 'node:path';
import { fileError } from './file-errors.ts';

/** Writes to `path` or, if that is taken, to the first free one of `NAME-2.EXT`, `NAME-3.EXT`, … Returns which. */
export function saveNew(path: string, text: string): string {
  const stem = path.slice(0, path.length - extname(path).length);
  for (let n = 1; ; n++) {
    const free = n === 1 ? path : `${stem}-${n}${extname(path)}`;
    try {
      writeFileSync(free, text, { flag: 'wx' });
      return free;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'EEXIST') continue;
      // On a full disk the file has been made, but is empty or cut short.
      if ((error as NodeJS.ErrnoException).syscall !== 'open') rmSync(free, { force: true });
      throw fileError('write', free, error);
    }
  }
}
