// From the paths that a user gives to a project: its top module, its sources in order, and all that they read.

import { InputError, printable, quote, suggest } from '../../errors.ts';
import type { VerilogProject } from '../project.ts';
import { type Candidate, candidatesOf } from './candidate.ts';
import type { FileSystem } from './file-system.ts';
import { listSources } from './listing.ts';
import { refuseIfModulesAreNearby } from './missing.ts';
import { neededBy, withoutIncluded } from './needed.ts';
import { checkDefines, parametersFor, type ReferenceChip, type Settings } from './settings.ts';
import { type SourceFile, SourceFiles } from './source-files.ts';
import { findTop } from './top.ts';

export { type FileSystem, memoryFileSystem } from './file-system.ts';

export interface ProjectRequest {
  /** Each is a Verilog file, a folder, or an info.yaml. */
  readonly paths: readonly string[];
  readonly top?: string;
  /** Of several top modules, this chip's is taken. It may also ask for parameters, as `silicon` does for `SILICON`. */
  readonly chip?: ReferenceChip;
  readonly defines?: Settings;
  readonly parameters?: Settings;
}

export interface ResolvedProject extends VerilogProject {
  /** The file that declares the top module. */
  readonly topFile: string;
  /** The files that the user named, but that the top does not need. */
  readonly unneeded: readonly string[];
  /** Every file that was read, with any info.yaml and the files that proved not to be needed. */
  readonly inputs: readonly string[];
}

/** It throws an `InputError` if the paths do not make one project. Faults in the Verilog are left to the compiler. */
export async function resolveProject(fileSystem: FileSystem, request: ProjectRequest): Promise<ResolvedProject> {
  const { paths, chip, defines = {} } = request;
  checkDefines(defines);
  const files = new SourceFiles(fileSystem);
  const listing = await listSources(files, paths);
  files.searchFolders = listing.searchFolders;
  const candidates = candidatesOf(files, listing.origins, Object.keys(defines));

  const top = request.top ?? listing.info?.top ?? findTop(candidates, listing, chip?.top);
  const names = candidates.flatMap(({ units }) => units.map(({ name }) => name));
  if (!names.includes(top)) {
    const namer = request.top === undefined ? printable(listing.info?.path ?? '') : '--top';
    const cure = printable(suggest(top, names, 'add the file that has it'));
    throw new InputError(`the Verilog has no module ${quote(top)}, which ${namer} names; ${cure}`);
  }
  const needed = neededBy(top, candidates);
  refuseIfModulesAreNearby(files, listing, needed);
  const parameters = parametersFor(top, parametersOf(top, needed), request.parameters ?? {}, chip);

  const sources = needed.map(({ file }) => file);
  const verilog = new Set(needed.flatMap(({ parts }) => parts));
  const used = new Set([...verilog, ...filesNamedIn(files, [...verilog], { ...defines, ...parameters })]);
  return {
    top,
    topFile: [...verilog].find(({ outline }) => outline.items.some(({ kind, name }) => kind === 'unit' && name === top))
      ?.path as string,
    unneeded: candidates.flatMap(({ file, origin }) => (origin === 'named' && !used.has(file) ? file.path : [])),
    sources: withoutIncluded(files, sources, Object.keys(defines)).map(({ path }) => path),
    files: Object.fromEntries([...files.byPath].flatMap(([path, file]) => (used.has(file) ? [[path, file.text]] : []))),
    searchFolders: listing.searchFolders,
    defines,
    parameters,
    inputs: [...files.byPath.keys()],
  };
}

function parametersOf(top: string, needed: readonly Candidate[]): Set<string> {
  const units = needed.flatMap(({ units, pass }) => [
    ...units.filter(({ name }) => name === top),
    ...pass.inclusions.filter(({ unit }) => unit?.name === top).map(({ file }) => file.outline.outside),
  ]);
  return new Set(units.flatMap(({ parameters }) => [...parameters]));
}

/**
 * The name of a `$readmemh` file may come through parameters and macros, as may that of an included file. So each
 * string that is the name of a file is taken for one, alone or after a string that is the name of a folder.
 */
function filesNamedIn(files: SourceFiles, verilog: readonly SourceFile[], settings: Settings): SourceFile[] {
  const isComputed = ({ kind, name }: { kind: string; name: string }): boolean => kind === 'include' && name === '';
  const readers = verilog.filter(({ outline }) => outline.readsData || outline.items.some(isComputed));
  if (readers.length === 0) return [];
  const given = Object.values(settings).flatMap((value) => /^"(.+)"$/.exec(value)?.[1] ?? []);
  const strings = [
    ...verilog.flatMap((file) => [...file.outline.strings].map((name) => ({ name, file }))),
    ...given.map((name) => ({ name, file: readers[0] })),
  ];
  const prefixes = new Set([
    '',
    ...strings
      .map(({ name }) => name)
      .filter((name) => name.endsWith('/') && readers.some((from) => files.isFolder(name, from))),
  ]);
  return strings.flatMap(({ name, file }) =>
    [...new Set([file, ...readers])].flatMap((from) =>
      [...prefixes].flatMap((prefix) => files.find(prefix + name, from) ?? []),
    ),
  );
}
