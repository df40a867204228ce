// Tells of changes to a set of files and folders, which need not exist yet.
// It is their folders that are watched, because many editors save by putting a new file in the place of the old.

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { watch } from 'chokidar';

export interface WatchedPaths {
  readonly paths: ReadonlySet<string>;
  /** A file that is added to one of these counts as a change. */
  readonly folders: ReadonlySet<string>;
}

/** Settles once the watch has begun, with the way to end it. */
export async function watchPaths(
  watched: WatchedPaths,
  onChange: () => void,
  onError: (error: unknown) => void,
): Promise<() => Promise<void>> {
  const folders = new Set([...watched.folders].map((folder) => resolve(folder)));
  const paths = new Set([...watched.paths, ...folders].map((path) => firstMissing(resolve(path))));
  const roots = new Set([...[...paths].filter((path) => !folders.has(path)).map(dirname), ...folders]);
  // Editors keep their swap files and half-written copies under hidden names.
  const matters = (path: string): boolean =>
    paths.has(path) || roots.has(path) || (folders.has(dirname(path)) && !basename(path).startsWith('.'));
  const watcher = watch([...roots], {
    depth: 0,
    atomic: false,
    ignoreInitial: true,
    ignorePermissionErrors: true,
    ignored: (path) => !matters(resolve(path)),
  });
  watcher.on('all', (event, path) => (event !== 'change' || paths.has(resolve(path))) && onChange());
  watcher.on('error', onError);
  await once(watcher, 'ready').catch(() => {});
  return () => watcher.close();
}

/** `path` itself or, if its folder is missing too, the first folder on the way to it that would have to be made. */
function firstMissing(path: string): string {
  return existsSync(dirname(path)) ? path : firstMissing(dirname(path));
}
