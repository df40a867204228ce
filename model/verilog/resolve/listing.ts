// The Verilog files that the user's paths stand for, before anything is known of what is in them.

import { InputError, printable } from '../../errors.ts';
import type { FileSystem } from './file-system.ts';
import { readInfo } from './info-yaml.ts';
import { folderOf, joinPath } from './paths.ts';
import type { SourceFile, SourceFiles } from './source-files.ts';

export const VERILOG_FILE = /\.s?v$/i;
const HEADER_FILE = /\.s?vh$/i;
const MOST_ENTRIES = 20_000;

/** How a file came to be a candidate: an info.yaml lists it, the user named it, or it was found in a folder. */
export type Origin = 'listed' | 'named' | 'found';

export interface Listing {
  /** In the order given. */
  readonly origins: ReadonlyMap<SourceFile, Origin>;
  /** What each came with: the folder or info.yaml that was given or, for files that were named, their folder. */
  readonly groups: ReadonlyMap<SourceFile, string>;
  readonly searchFolders: readonly string[];
  /** The first info.yaml, and the top module that it names. */
  readonly info: { readonly path: string; readonly top: string } | undefined;
}

export async function listSources(files: SourceFiles, paths: readonly string[]): Promise<Listing> {
  const { fileSystem } = files;
  const origins = new Map<SourceFile, Origin>();
  const groups = new Map<SourceFile, string>();
  const [sourceFolders, otherFolders] = [new Set<string>(), new Set<string>()];
  let info: Listing['info'];
  const add = (path: string, origin: Origin, group: string): void => {
    const file = files.open(path);
    if ((origins.get(file) ?? 'found') === 'found') origins.set(file, origin);
    if (origin !== 'found' || !groups.has(file)) groups.set(file, `${origin} ${group}`);
    sourceFolders.add(folderOf(path));
  };

  for (const typed of paths) {
    const path = tidied(fileSystem, typed);
    if (/\.stim$/i.test(typed))
      throw new InputError(`${printable(typed)} is a script, not Verilog; leave it out of the Verilog's paths`);
    const kind = typed === '' ? undefined : fileSystem.kindOf(path);
    if (!kind) throw new InputError(`there is no ${printable(typed)}; give Verilog files, a folder, or an info.yaml`);
    const infoPath = kind === 'folder' ? infoFor(fileSystem, path) : /\.ya?ml$/i.test(path) ? path : undefined;
    if (infoPath) {
      const { top, sources } = await readInfo(files, infoPath);
      info ??= { path: infoPath, top };
      for (const source of sources) add(source, 'listed', infoPath);
      for (const name of ['src', '.', 'test']) otherFolders.add(joinPath(folderOf(infoPath), name));
    } else if (kind === 'file') add(path, 'named', folderOf(path));
    else {
      const below = filesBelow(fileSystem, path);
      const sources = below.filter((file) => VERILOG_FILE.test(file));
      if (sources.length === 0) {
        throw new InputError(`${printable(typed)} has no .v or .sv file; give a folder of Verilog`);
      }
      for (const source of sources) add(source, 'found', path);
      otherFolders.add(path);
      for (const file of below) if (HEADER_FILE.test(file)) otherFolders.add(folderOf(file));
    }
  }
  // Tiny Tapeout's tools run in the project's folder and its tests in `test`, so names are written from there too.
  const besideSrc = [...sourceFolders]
    .filter((folder) => /(^|\/)src$/.test(folder))
    .flatMap((src) => [folderOf(src), joinPath(src, '../test')]);
  return { origins, groups, info, searchFolders: [...new Set([...sourceFolders, ...otherFolders, ...besideSrc, '.'])] };
}

/** After a link, `..` does not lead back to where the path came from, so then it cannot simply be cancelled. */
function tidied(fileSystem: FileSystem, typed: string): string {
  const path = joinPath('.', typed);
  if (path === typed || !fileSystem.kindOf(typed)) return path;
  const real = fileSystem.identityOf(typed);
  return fileSystem.kindOf(path) && fileSystem.identityOf(path) === real ? path : real;
}

/** The info.yaml in a folder or, if the folder is a project's `src` or a link to that, the one beside it. */
function infoFor(fileSystem: FileSystem, folder: string): string | undefined {
  const real = fileSystem.identityOf(folder);
  const isSrcOf = (project: string): boolean => {
    const src = joinPath(project, 'src');
    return fileSystem.kindOf(src) === 'folder' && fileSystem.identityOf(src) === real;
  };
  return [folder, ...[folderOf(folder), folderOf(real)].filter(isSrcOf)]
    .map((project) => joinPath(project, 'info.yaml'))
    .find((path) => fileSystem.kindOf(path) === 'file');
}

function filesBelow(fileSystem: FileSystem, root: string): string[] {
  const files: string[] = [];
  const visited = new Set<string>();
  let entries = 0;
  const visit = (folder: string): void => {
    const identity = fileSystem.identityOf(folder);
    if (visited.has(identity)) return;
    visited.add(identity);
    for (const name of fileSystem.list(folder).sort()) {
      if (name.startsWith('.') || name === 'node_modules') continue;
      if (++entries > MOST_ENTRIES) {
        throw new InputError(
          `${printable(root)} holds more than ${MOST_ENTRIES} files; give the folder of the Verilog`,
        );
      }
      const path = joinPath(folder, name);
      const kind = fileSystem.kindOf(path);
      if (kind === 'folder') visit(path);
      else if (kind === 'file') files.push(path);
    }
  };
  visit(root);
  return files;
}
