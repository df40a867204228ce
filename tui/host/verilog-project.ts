// Verilog projects on the disk: the user's, and the package's own.

import { readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { sep } from 'node:path';
import { type Chip, type ChipName, configurationOf } from '../../model/game/chips.ts';
import {
  type FileSystem,
  type ProjectRequest,
  type ResolvedProject,
  resolveProject,
} from '../../model/verilog/resolve/resolve.ts';
import { fileError } from './file-errors.ts';
import { packagePath } from './package-path.ts';

/** The package's own Verilog. */
export const RTL_FOLDER = packagePath('rtl');

export interface ProjectOptions extends Omit<ProjectRequest, 'paths' | 'chip'> {
  readonly chip?: Chip | ChipName;
  /** In place of `DISK`. */
  readonly fileSystem?: FileSystem;
}

/** Each of `paths` is a Verilog file, a folder, or an info.yaml. */
export function readProject(paths: readonly string[], options: ProjectOptions = {}): Promise<ResolvedProject> {
  return resolveProject(options.fileSystem ?? DISK, {
    ...options,
    chip: configurationOf(options.chip),
    paths: paths.map((path) => path.replaceAll(sep, '/')),
  });
}

/** The package's Verilog of one chip, with the parameters that make it that chip. */
export function projectOfChip(chip: Chip | ChipName): Promise<ResolvedProject> {
  return readProject([RTL_FOLDER], { chip });
}

export const DISK: FileSystem = {
  kindOf(path) {
    const stats = statsOf(path);
    return stats?.isFile() ? 'file' : stats?.isDirectory() ? 'folder' : undefined;
  },
  list: reading((folder) => readdirSync(folder)),
  sizeOf: reading((file) => statSync(file).size),
  read: reading((file) => readFileSync(file, 'utf8')),
  identityOf: reading((path) => realpathSync.native(path)),
};

/** Any string in the Verilog may be tried as a path, and most are not even well formed. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

function reading<Result>(read: (path: string) => Result): (path: string) => Result {
  return (path) => {
    try {
      return read(path);
    } catch (error) {
      throw fileError('read', path, error);
    }
  };
}
