// The scripts that show the differences, as files.

import { existsSync, mkdirSync, mkdtempSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileError } from '../../host/file-errors.ts';
import { saveNew } from '../../host/new-file.ts';

export function makeFolder(folder: string): void {
  writingTo(folder, () => mkdirSync(folder, { recursive: true }));
}

/** Returns their paths. A script from an earlier run is never replaced, since it may be kept as a test. */
export function saveScripts(scripts: readonly string[], folder?: string): string[] {
  if (scripts.length === 0) return [];
  const place = folder ?? writingTo(tmpdir(), () => mkdtempSync(join(tmpdir(), 'snake-asic-')));
  return scripts.map((script, n) => {
    const path = join(place, `difference-${n + 1}.stim`);
    const isThere = existsSync(path) && writingTo(path, () => readFileSync(path, 'utf8')) === script;
    return isThere ? path : saveNew(path, script);
  });
}

function writingTo<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    throw fileError('write', path, error);
  }
}
