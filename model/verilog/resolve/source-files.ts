// The files that the resolver reads. Each is read once, within the limits of size, whatever path leads to it.

import { InputError, printable } from '../../errors.ts';
import type { FileSystem } from './file-system.ts';
import { type Outline, outlineOf } from './outline.ts';
import { placesFor } from './paths.ts';

const LARGEST_FILE_MB = 16;
const LARGEST_PROJECT_MB = 64;

export class SourceFile {
  readonly path: string;
  readonly text: string;
  private scanned: Outline | undefined;

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
  }

  get outline(): Outline {
    this.scanned ??= outlineOf(this.text);
    return this.scanned;
  }

  /** `file:line`, for a message. */
  placeOf(offset: number): string {
    return `${printable(this.path)}:${this.text.slice(0, offset).split('\n').length}`;
  }
}

export class SourceFiles {
  readonly fileSystem: FileSystem;
  searchFolders: readonly string[] = [];
  /** The text at every path that has been asked for. Links can give one file several. */
  readonly byPath = new Map<string, SourceFile>();
  private readonly byIdentity = new Map<string, SourceFile>();
  private bytes = 0;

  constructor(fileSystem: FileSystem) {
    this.fileSystem = fileSystem;
  }

  open(path: string): SourceFile {
    const known = this.byPath.get(path);
    if (known) return known;
    const identity = this.fileSystem.identityOf(path);
    const file = this.byIdentity.get(identity) ?? new SourceFile(path, this.read(path));
    this.byIdentity.set(identity, file);
    this.byPath.set(path, file);
    return file;
  }

  /** The file that `from` means by `name`, if there is one. */
  find(name: string, from: SourceFile): SourceFile | undefined {
    const places = placesFor(name, from.path, this.searchFolders);
    const path = places.find((place) => this.byPath.has(place) || this.fileSystem.kindOf(place) === 'file');
    return path === undefined ? undefined : this.open(path);
  }

  isFolder(name: string, from: SourceFile): boolean {
    return placesFor(name, from.path, this.searchFolders).some((place) => this.fileSystem.kindOf(place) === 'folder');
  }

  private read(path: string): string {
    const size = this.fileSystem.sizeOf(path);
    this.bytes += size;
    if (size > LARGEST_FILE_MB * 2 ** 20) {
      throw new InputError(`${printable(path)} is larger than a source may be, ${LARGEST_FILE_MB} MB; leave it out`);
    }
    if (this.bytes > LARGEST_PROJECT_MB * 2 ** 20) {
      throw new InputError(`the Verilog is larger than a project may be, ${LARGEST_PROJECT_MB} MB; name fewer files`);
    }
    const text = this.fileSystem.read(path);
    if (text.slice(0, 64).includes('\0')) {
      throw new InputError(`${printable(path)} is UTF-16, or is not text; save it as UTF-8`);
    }
    return text.replace(/^\ufeff/, '');
  }
}
