import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { execute, ROOT, scratch } from './cli.ts';

/** A copy of the working tree as a fresh clone would have it: nothing installed and nothing built. */
export async function copyOfCheckout() {
  const folder = scratch();
  const { stdout } = await execute('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    cwd: ROOT,
  });
  for (const file of stdout.split('\0').filter(Boolean)) cpSync(join(ROOT, file), join(folder, file));
  return folder;
}
