// Paths with `/` between their parts. A browser has no `node:path`.

/** `path` as seen from `folder`, with no `.` in it and no `..` that can be cancelled. */
export function joinPath(folder: string, path: string): string {
  const whole = path.startsWith('/') ? path : `${folder}/${path}`;
  const parts: string[] = [];
  for (const part of whole.split('/')) {
    if (part === '..' && parts.length > 0 && parts.at(-1) !== '..') parts.pop();
    else if (part !== '' && part !== '.') parts.push(part);
  }
  return whole.startsWith('/') ? `/${parts.join('/')}` : parts.join('/') || '.';
}

export function folderOf(path: string): string {
  return joinPath(path, '..');
}

/** Where `name` may be when the file `from` includes or reads it, in the order in which to look. */
export function placesFor(name: string, from: string, searchFolders: readonly string[]): string[] {
  return [...new Set([folderOf(from), ...searchFolders].map((folder) => joinPath(folder, name)))];
}
