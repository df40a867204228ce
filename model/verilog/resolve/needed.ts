// Which candidates the top module needs. A folder may also hold testbenches, other designs and stale copies.

import { InputError, printable } from '../../errors.ts';
import { type Candidate, groupedByName, mentionsOf } from './candidate.ts';
import { preprocess } from './preprocess.ts';
import type { SourceFile, SourceFiles } from './source-files.ts';

/** They stay in their order. A file that declares nothing is kept, as it may set macros or types for the rest. */
export function neededBy(top: string, candidates: readonly Candidate[]): Candidate[] {
  const declarers = groupedByName(candidates, ({ units }) => units.map(({ name }) => name));
  const definers = groupedByName(candidates, ({ macrosDefined }) => macrosDefined);
  const pieces = new Set(
    candidates.flatMap(({ pass }) => pass.inclusions.flatMap(({ file, unit }) => (unit ? file : []))),
  );
  const isShared = ({ file, units }: Candidate): boolean =>
    units.length === 0 && !(file.outline.hasCode && pieces.has(file));
  const needed = new Set(candidates.filter((candidate) => candidate.origin === 'listed' || isShared(candidate)));
  const wanted = new Set([top]);
  const expanded = new Set<Candidate>();
  const expand = (first: Candidate): void => {
    const pending = [first];
    for (const candidate of pending) {
      if (expanded.has(candidate)) continue;
      expanded.add(candidate);
      needed.add(candidate);
      for (const name of mentionsOf(candidate)) if (declarers.has(name)) wanted.add(name);
      for (const macro of candidate.macrosUsed) {
        const known = definers.get(macro) ?? [];
        if (known.length > 0 && !known.some((definer) => needed.has(definer))) pending.push(known[0]);
      }
      for (const macro of candidate.macrosTested) {
        if (candidate.macrosDefined.has(macro)) continue;
        pending.push(...(definers.get(macro) ?? []).filter(({ origin }) => origin === 'named'));
      }
    }
  };
  for (const candidate of [...needed]) expand(candidate);

  // A name with rival declarations waits, since a file that is needed for another reason may settle it.
  const rivalsFor = (name: string): Candidate[] => rivals(name, declarers.get(name) ?? [], needed);
  const disputed: string[] = [];
  for (const name of wanted) {
    const all = declarers.get(name) ?? [];
    const found = rivalsFor(name);
    if (found.length > 1) disputed.push(name);
    // Where every declaration hangs on an `ifdef that is false here, the compiler's own macros may yet choose one.
    else for (const candidate of found.length > 0 ? found : all) expand(candidate);
  }
  for (const name of disputed) {
    const [one, other] = rivalsFor(name).map((candidate) => printable(declaringFile(candidate, name)?.path ?? ''));
    if (!other) continue;
    const cause = `both ${one} and ${other} declare ${printable(name)}`;
    throw new InputError(`${cause}; name the file to use as well as its folder, or remove the other`);
  }
  return candidates.filter((candidate) => needed.has(candidate));
}

/** The candidates with an equal claim to supply `name`, one for each different text. */
function rivals(name: string, declarers: readonly Candidate[], needed: ReadonlySet<Candidate>): Candidate[] {
  let best = declarers.filter((candidate) => declaringFile(candidate, name));
  const prefer = (isBetter: (candidate: Candidate) => boolean): void => {
    if (best.some(isBetter)) best = best.filter(isBetter);
  };
  prefer(({ origin }) => origin !== 'found');
  prefer((candidate) => needed.has(candidate));
  // Of a file and a testbench that includes it, the file is wanted.
  const isDirect = (candidate: Candidate): number => Number(declaringFile(candidate, name) === candidate.file);
  const byText = groupedByName(best, (candidate) => [declaringFile(candidate, name)?.text as string]);
  return [...byText.values()].map((same) => same.sort((one, other) => isDirect(other) - isDirect(one))[0]);
}

const declaringFiles = new WeakMap<Candidate, Map<string, SourceFile>>();

function declaringFile(candidate: Candidate, name: string): SourceFile | undefined {
  if (!declaringFiles.has(candidate)) {
    declaringFiles.set(candidate, new Map(candidate.pass.declarations.map(({ unit, file }) => [unit.name, file])));
  }
  return declaringFiles.get(candidate)?.get(name);
}

/** Leaves out a source that another includes, if it is only a piece of a module or would be compiled twice. */
export function withoutIncluded(files: SourceFiles, sources: readonly SourceFile[], macros: string[]): SourceFile[] {
  const [included, pieces] = [new Set<SourceFile>(), new Set<SourceFile>()];
  const timesCompiled = new Map<SourceFile, number>();
  const defined = new Set(macros);
  for (const source of sources) {
    const { compiled, inclusions } = preprocess(files, source, defined);
    for (const file of compiled) timesCompiled.set(file, (timesCompiled.get(file) ?? 0) + 1);
    for (const { file, unit } of inclusions) (unit ? pieces : included).add(file);
  }
  const isRedundant = (file: SourceFile): boolean =>
    file.outline.hasCode && (pieces.has(file) || (included.has(file) && (timesCompiled.get(file) ?? 0) > 1));
  const kept = sources.filter((file) => !isRedundant(file));
  return kept.length > 0 ? kept : [...sources];
}
