// FST is read through GTKWave's fst2vcd, as npm has no reader for it.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { InputError, printable } from '../../../model/errors.ts';
import { fileError } from '../file-errors.ts';
import { tidyOnInterrupt } from '../interrupts.ts';

const INSTALL = 'install GTKWave: "sudo apt install gtkwave" on Debian or Ubuntu, "brew install gtkwave" on macOS';

/** The text of an FST file as VCD. `source` is the file's path, or its bytes if it has none. */
export function fstAsVcd(file: string, source: string | AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  return typeof source === 'string' ? convert(printable(file), source) : convertCopy(printable(file), source);
}

/** fst2vcd moves about in its file, so it cannot read from a pipe. */
async function* convertCopy(file: string, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let folder: string | undefined;
  const tidy = (): void => {
    if (folder) rmSync(folder, { recursive: true, force: true });
  };
  const stopTidying = tidyOnInterrupt(tidy);
  try {
    folder = mkdtempSync(join(tmpdir(), 'snake-asic-'));
    await writeFile(join(folder, 'trace.fst'), chunks);
    yield* convert(file, join(folder, 'trace.fst'));
  } catch (error) {
    throw fileError('write', tmpdir(), error);
  } finally {
    tidy();
    stopTidying();
  }
}

async function* convert(file: string, path: string): AsyncGenerator<Buffer> {
  // Without this, glibc keeps the memory of earlier blocks of the file, which can be half as much again.
  const env = { ...process.env, MALLOC_MMAP_THRESHOLD_: String(2 ** 17) };
  const child = spawn('fst2vcd', ['-f', resolve(path)], { env, stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    await once(child, 'spawn');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'ENOENT' ? 'is not installed' : `cannot be run (${code})`;
    throw new InputError(`${file} is an FST file, and fst2vcd, which reads those, ${cause}; ${INSTALL}`);
  }
  const closed = once(child, 'close');
  try {
    yield* child.stdout;
    const [status] = await closed;
    if (status === 0) return;
    throw new InputError(`fst2vcd cannot read ${file}, which is cut off or damaged; let the simulation finish first`);
  } finally {
    child.kill();
  }
}
