// A module that the Verilog uses and lacks is the compiler's to report, unless we can say where it is.

import { InputError, printable } from '../../errors.ts';
import type { Candidate } from './candidate.ts';
import { type Listing, VERILOG_FILE } from './listing.ts';
import { folderOf, joinPath } from './paths.ts';
import { type SourceFile, SourceFiles } from './source-files.ts';

const MOST_SHOWN = 6;
/** Words of the language that can stand as an instance's module does. */
const KEYWORD =
  /^(begin|end\w*|else|if|for|case\w?|generate|initial|always\w*|forever|assign|wire|reg|logic|int|integer|bit|void|function|task|automatic|unique|priority|assert|assume|cover|return|n?and|n?or|xn?or|not|buf|(buf|not)if[01])$/;

/** Throws if a module that `top` needs is in a file that was left out, in the same folder or the one above. */
export function refuseIfModulesAreNearby(
  { fileSystem }: SourceFiles,
  { info, origins }: Listing,
  needed: readonly Candidate[],
): void {
  const declared = new Set(needed.flatMap(({ units }) => units.map(({ name }) => name)));
  const missing = new Map<string, { file: SourceFile; offset: number }>();
  // An instance inside an `ifdef may not be compiled at all.
  const items = [...new Set(needed.flatMap(({ parts }) => parts))].flatMap(({ outline }) => outline.items);
  const conditional = new Set(items.map((item) => item.kind !== 'unit' && item.kind !== 'include' && item.unit));
  for (const { unit, file } of needed.flatMap(({ pass }) => pass.declarations)) {
    if (conditional.has(unit)) continue;
    for (const [name, offset] of unit.instances) {
      if (!declared.has(name) && !KEYWORD.test(name) && !missing.has(name)) missing.set(name, { file, offset });
    }
  }
  if (missing.size === 0) return;

  const folders = [...missing.values()].map(({ file }) => folderOf(file.path));
  const given = new Set([...origins.keys()].map(({ path }) => path));
  const found = new Map<string, string>();
  const nearby = new SourceFiles(fileSystem);
  for (const folder of new Set([...folders, ...folders.map(folderOf)])) {
    try {
      for (const path of fileSystem.list(folder).map((name) => joinPath(folder, name))) {
        if (!VERILOG_FILE.test(path) || given.has(path) || fileSystem.kindOf(path) !== 'file') continue;
        for (const { kind, name } of nearby.open(path).outline.items) {
          if (kind === 'unit' && missing.has(name) && !found.has(name)) found.set(name, path);
        }
      }
    } catch (error) {
      // The user did not ask for these files, so one that cannot be read is no fault.
      if (!(error instanceof InputError)) throw error;
    }
  }
  if (found.size === 0) return;

  const [[name, path], ...others] = found;
  const { file, offset } = missing.get(name) as { file: SourceFile; offset: number };
  const more = others.slice(0, MOST_SHOWN).map(([other]) => other);
  const cause = `${file.placeOf(offset)}: unknown module ${name}, which is in ${path}`;
  const also = more.length > 0 ? ` (also missing: ${more.join(', ')})` : '';
  const cure = info ? `add it to source_files in ${info.path}` : `give the folder ${folderOf(path)} as well`;
  throw new InputError(printable(`${cause}${also}; ${cure}`));
}
