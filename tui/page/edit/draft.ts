// A draft is the Verilog in the editor, with the name of the chip that it started from.

import { InputError, quote } from '../../../model/errors.ts';
import type { ChipName } from '../../../model/game/chips.ts';
import type { Files } from '../../../model/verilog/project.ts';

/** The Verilog of each of our chips, as `snake-asic new` writes it. The build puts it in. */
declare const ORIGINALS: Readonly<Record<ChipName, Files>>;

const MOST_FILES = 200;
export const LARGEST_DRAFT_MEGABYTES = 2;

export interface Draft {
  readonly chip: ChipName;
  /** In the order in which they are compiled. */
  readonly files: Files;
}

export function originalChips(): ChipName[] {
  return Object.keys(ORIGINALS);
}

/** A board that runs a user's Verilog goes by the name of its top module. */
export function isOriginalChip(name: string): boolean {
  return Object.hasOwn(ORIGINALS, name);
}

export function originalOf(chip: ChipName): Draft {
  return { chip, files: ORIGINALS[chip] };
}

export function haveSameFiles({ files }: Draft, other: Draft): boolean {
  const paths = Object.keys(files);
  return paths.length === Object.keys(other.files).length && paths.every((path) => files[path] === other.files[path]);
}

export function isEdited(draft: Draft): boolean {
  return !haveSameFiles(draft, originalOf(draft.chip));
}

/** Makes a draft of what came from a link or a file, or throws an `InputError`. */
export function checkedDraft(chip: ChipName, files: readonly (readonly [path: unknown, text: unknown])[]): Draft {
  if (files.length === 0 || files.length > MOST_FILES) {
    throw new InputError(`it has ${files.length} files, and the editor takes from 1 to ${MOST_FILES}`);
  }
  const names = new Set<string>();
  let size = 0;
  for (const [path, text] of files) {
    if (typeof path !== 'string' || typeof text !== 'string') throw new InputError('one of its files is not text');
    const parts = path.split('/');
    if (/[\\\p{Cc}]/u.test(path) || parts.some((part) => /^\.*$/.test(part))) {
      throw new InputError(`${quote(path)} cannot be the name of a file`);
    }
    // A downloaded project has all its sources in one folder.
    const name = parts[parts.length - 1];
    if (names.has(name)) throw new InputError(`two of its files are called ${quote(name)}; rename one`);
    names.add(name);
    size += text.length;
  }
  if (size > LARGEST_DRAFT_MEGABYTES * 2 ** 20)
    throw new InputError(`its Verilog is over ${LARGEST_DRAFT_MEGABYTES} MB`);
  return { chip, files: Object.fromEntries(files) };
}
