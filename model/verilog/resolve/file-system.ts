// What the resolver needs of a disk, so that it also runs on the texts in a browser's editor.

import type { Files } from '../project.ts';
import { joinPath } from './paths.ts';

export interface FileSystem {
  /** It is undefined for anything that is neither a plain file nor a folder. */
  kindOf(path: string): 'file' | 'folder' | undefined;
  /** The names of what is directly in a folder. */
  list(folder: string): string[];
  sizeOf(file: string): number;
  read(file: string): string;
  /** The same for any two paths that lead to one file or folder. */
  identityOf(path: string): string;
}

export function memoryFileSystem(files: Files): FileSystem {
  const texts = new Map(Object.entries(files).map(([path, text]) => [joinPath('.', path), text]));
  const list = (folder: string): string[] => {
    const prefix = folder === '.' ? '' : `${folder}/`;
    const below = [...texts.keys()].filter((path) => path.startsWith(prefix));
    return [...new Set(below.map((path) => path.slice(prefix.length).split('/')[0]))];
  };
  const read = (file: string): string => texts.get(file) as string;
  return {
    kindOf: (path) => (texts.has(path) ? 'file' : list(path).length > 0 ? 'folder' : undefined),
    list,
    sizeOf: (file) => read(file).length,
    read,
    identityOf: (path) => path,
  };
}
