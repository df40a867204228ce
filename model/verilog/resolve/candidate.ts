// A file that may be compiled, seen together with all that it includes.

import { addTo } from '../../grouped.ts';
import type { Origin } from './listing.ts';
import type { Unit } from './outline.ts';
import { type Pass, preprocess, withIncludes } from './preprocess.ts';
import type { SourceFile, SourceFiles } from './source-files.ts';

export interface Candidate {
  readonly file: SourceFile;
  readonly origin: Origin;
  /** The file, and all that it could include. */
  readonly parts: readonly SourceFile[];
  /** What it declares, in every branch of every `ifdef. */
  readonly units: readonly Unit[];
  readonly macrosDefined: ReadonlySet<string>;
  readonly macrosTested: ReadonlySet<string>;
  readonly macrosUsed: ReadonlySet<string>;
  /** What the compiler meets in it, given the user's macros and those of files that hold nothing else. */
  readonly pass: Pass;
}

/** The candidates, in an order in which they can be compiled. */
export function candidatesOf(
  files: SourceFiles,
  origins: ReadonlyMap<SourceFile, Origin>,
  macros: readonly string[],
): Candidate[] {
  const unread = [...origins].map(([file, origin]) => {
    const parts = withIncludes(files, file);
    const items = parts.flatMap(({ outline }) => outline.items);
    const namedBy = (...kinds: string[]): Set<string> =>
      new Set(items.filter(({ kind }) => kinds.includes(kind)).map(({ name }) => name));
    return {
      file,
      origin,
      parts,
      units: items.filter((item) => item.kind === 'unit'),
      macrosDefined: namedBy('define'),
      macrosTested: namedBy('ifdef', 'ifndef', 'elsif'),
      macrosUsed: new Set(parts.flatMap(({ outline }) => [...outline.macrosUsed])),
    };
  });
  const shared = new Set(macros);
  return inCompilingOrder(unread).map((candidate) => ({
    ...candidate,
    pass: preprocess(files, candidate.file, candidate.units.length === 0 ? shared : new Set(shared)),
  }));
}

type Unread = Omit<Candidate, 'pass'>;

/** The names of the units that a candidate may refer to. */
export function mentionsOf({ parts, units }: Unread): Set<string> {
  return new Set([...units, ...parts.map(({ outline }) => outline.outside)].flatMap(({ mentions }) => [...mentions]));
}

/** The order given, except that a macro or a package comes before whatever needs it. */
function inCompilingOrder(candidates: readonly Unread[]): Unread[] {
  const definers = groupedByName(candidates, ({ macrosDefined }) => macrosDefined);
  const packages = groupedByName(candidates, ({ units }) => units.flatMap((unit) => (unit.isPackage ? unit.name : [])));
  const [ordered, visited] = [[] as Unread[], new Set<Unread>()];
  function* neededFirst(candidate: Unread): Generator<Unread> {
    const { macrosTested, macrosUsed, macrosDefined } = candidate;
    for (const macro of macrosTested) {
      for (const definer of definers.get(macro) ?? []) if (definer.units.length === 0) yield definer;
    }
    for (const macro of macrosUsed) {
      const known = definers.get(macro) ?? [];
      if (!macrosDefined.has(macro) && !known.some((definer) => visited.has(definer))) yield* known;
    }
    if (packages.size > 0) for (const name of mentionsOf(candidate)) yield* packages.get(name) ?? [];
  }
  // The search keeps its own stack, as a chain of files may be deeper than the call stack.
  const stack: { candidate?: Unread; needs: Iterator<Unread> }[] = [
    { needs: [...candidates.filter(({ units }) => units.length === 0), ...candidates].values() },
  ];
  while (stack.length > 0) {
    const { done, value: next } = stack[stack.length - 1].needs.next();
    if (done) {
      const finished = stack.pop()?.candidate;
      if (finished) ordered.push(finished);
    } else if (!visited.has(next)) {
      visited.add(next);
      stack.push({ candidate: next, needs: neededFirst(next) });
    }
  }
  return ordered;
}

export function groupedByName<Item>(
  items: readonly Item[],
  namesOf: (item: Item) => Iterable<string>,
): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const name of new Set(namesOf(item))) addTo(groups, name, item);
  }
  return groups;
}
