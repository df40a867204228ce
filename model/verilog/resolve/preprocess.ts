// Follows `include and `ifdef through outlines, as the compiler's preprocessor will through the text.

import type { Directive, Unit } from './outline.ts';
import type { SourceFile, SourceFiles } from './source-files.ts';

const DEEPEST_INCLUDE = 32;
/** Headers with no guards that include each other twice over would otherwise take for ever. */
const MOST_INCLUSIONS = 10_000;

export interface Declaration {
  readonly unit: Unit;
  readonly file: SourceFile;
}

/** What the compiler meets when it reads one source. */
export interface Pass {
  readonly declarations: Declaration[];
  /** Each file whose own text is compiled here, once for each time. A file that its guard skips is not. */
  readonly compiled: SourceFile[];
  /** Each included file, with the unit that it becomes part of, if any. */
  readonly inclusions: { file: SourceFile; unit: Unit | undefined }[];
}

/** It reads `source` with `macros` defined, and leaves in them what is defined at its end. */
export function preprocess(files: SourceFiles, source: SourceFile, macros: Set<string>): Pass {
  const pass: Pass = { declarations: [], compiled: [], inclusions: [] };
  const read = (file: SourceFile, within: Unit | undefined, depth: number): void => {
    const { items } = file.outline;
    const conditions = new Conditions(macros);
    const isGuarded = items[0]?.kind === 'ifndef' && items.at(-1)?.kind === 'endif' && macros.has(items[0].name);
    if (!isGuarded) pass.compiled.push(file);
    for (const item of items) {
      if (item.kind !== 'unit') conditions.follow(item);
      if (!conditions.hold) continue;
      if (item.kind === 'unit') pass.declarations.push({ unit: item, file });
      else if (item.kind === 'define') macros.add(item.name);
      else if (item.kind === 'undef') macros.delete(item.name);
      else if (item.kind === 'include' && depth < DEEPEST_INCLUDE && pass.inclusions.length < MOST_INCLUSIONS) {
        const included = files.find(item.name, file);
        if (!included) continue;
        pass.inclusions.push({ file: included, unit: item.unit ?? within });
        read(included, item.unit ?? within, depth + 1);
      }
    }
  };
  read(source, undefined, 0);
  return pass;
}

/** `source` and all that it could include, whichever macros a compiler defines for itself. */
export function withIncludes(files: SourceFiles, source: SourceFile): SourceFile[] {
  const reached = new Set([source]);
  for (const file of reached) {
    for (const { kind, name } of file.outline.items) {
      if (kind !== 'include') continue;
      // If a macro names the file, any string that has been seen may be that name.
      const names = name ? [name] : [...reached].flatMap(({ outline }) => [...outline.strings]);
      for (const included of names.map((each) => files.find(each, file))) if (included) reached.add(included);
    }
  }
  return [...reached];
}

/** The `ifdef blocks that are open. */
class Conditions {
  private readonly macros: ReadonlySet<string>;
  /** For each, whether this branch is being read, or none has been yet, or no more will be. */
  private readonly open: ('reading' | 'waiting' | 'done')[] = [];

  constructor(macros: ReadonlySet<string>) {
    this.macros = macros;
  }

  get hold(): boolean {
    return (this.open.at(-1) ?? 'reading') === 'reading';
  }

  follow({ kind, name }: Directive): void {
    const branch = kind === 'else' || this.macros.has(name) !== (kind === 'ifndef') ? 'reading' : 'waiting';
    if (kind === 'ifdef' || kind === 'ifndef') this.open.push(this.hold ? branch : 'done');
    else if (kind === 'elsif' || kind === 'else') this.open.push(this.open.pop() === 'waiting' ? branch : 'done');
    else if (kind === 'endif') this.open.pop();
  }
}
