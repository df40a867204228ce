// What Yosys made of each project, kept between runs. A cache that cannot be read or written only costs time.

import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import type { VerilogProject } from '../../model/verilog/project.ts';
import type { Reading } from '../../model/verilog/reading.ts';
import { packagePath } from './package-path.ts';

const ENTRIES_KEPT = 64;

/** The build writes here a digest of the reader's own code, so that no other version's entries are used. */
const READER_DIGEST = 'dist/bin/reader.sha256';

export function cacheEntry(project: VerilogProject): { load(): Reading | undefined; save(reading: Reading): void } {
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'snake-asic');
  const hash = createHash('sha256')
    .update(readFileSync(packagePath(READER_DIGEST)))
    .update(JSON.stringify(project));
  const path = join(folder, `${hash.digest('hex')}.json`);
  return {
    load: () => unlessItFails(() => JSON.parse(readFileSync(path, 'utf8'))),
    save: (reading) =>
      unlessItFails(() => {
        mkdirSync(folder, { recursive: true, mode: 0o700 });
        writeFileSync(`${path}.${process.pid}`, JSON.stringify(reading));
        renameSync(`${path}.${process.pid}`, path);
        const entries = readdirSync(folder).map((name) => ({ name, time: statSync(join(folder, name)).mtimeMs }));
        const stale = entries.sort((one, other) => other.time - one.time).slice(ENTRIES_KEPT);
        for (const { name } of stale) rmSync(join(folder, name));
      }),
  };
}

function unlessItFails<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}
