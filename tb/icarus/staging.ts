// Icarus is given copies of a project's files, under plain names. So it reads exactly the files that the resolver
// chose, whatever characters their paths have. Every line keeps its number.

import type { Files, VerilogProject } from '../../model/verilog/project.ts';
import { placesFor } from '../../model/verilog/resolve/paths.ts';
import { blank, COMMENT_OR_STRING, codeOf } from './source-text.ts';

const STAGED_NAME = /(?:\.\/)?f@(\d+)/g;
const MACROS_FILE = 'macros';

export interface StagedProject extends Pick<VerilogProject, 'top' | 'sources' | 'parameters' | 'searchFolders'> {
  readonly files: Files;
  /** What Icarus said, with the user's names for the files. */
  withRealNames(log: string): string;
}

export function stage(project: VerilogProject): StagedProject {
  const { top, files, sources, searchFolders } = project;
  const paths = Object.keys(files);
  const staged = new Map(paths.map((path, n) => [path, `f@${n}`]));
  const withStagedNames = (text: string, from: string): string =>
    text.replace(COMMENT_OR_STRING, (token, offset: number) => {
      // A string after a comma may be the end of a path that is put together, as in {FOLDER, "rom.hex"}.
      if (token[0] !== '"' || /,\s*$/.test(text.slice(Math.max(0, offset - 80), offset))) return token;
      const path = placesFor(token.slice(1, -1), from, searchFolders).find((place) => staged.has(place));
      return path === undefined ? token : `"${staged.get(path)}"`;
    });
  const settingsOf = (settings: Readonly<Record<string, string>>): string[][] =>
    Object.entries(settings).map(([name, value]) => [name, withStagedNames(value, sources[0])]);

  const macros = settingsOf(project.defines).map(([name, value]) => `\`define ${name} ${value}\n`);
  const copies = paths.map((path) => [staged.get(path), withStagedNames(adapted(files[path]), path)]);
  return {
    top,
    sources: [MACROS_FILE, ...sources.map((path) => staged.get(path) as string)],
    files: { [MACROS_FILE]: macros.join(''), ...Object.fromEntries(copies) },
    parameters: Object.fromEntries(settingsOf(project.parameters)),
    searchFolders,
    withRealNames: (log) => log.replace(STAGED_NAME, (name, n) => paths[Number(n)] ?? name),
  };
}

/** Changes nothing that the circuit does. */
function adapted(text: string): string {
  // There is one trace in a simulation, and it is ours.
  const kept = text.replace(/\$dump(on|off)\b/g, '$dumpflush').replace(/\$dumplimit\b/g, '$write');
  if (!kept.includes('endspecify')) return kept;
  let [result, done] = ['', 0];
  for (const { 0: block, 1: body, index } of codeOf(kept).matchAll(/\bspecify\b([\s\S]*?)\bendspecify\b/g)) {
    result += kept.slice(done, index) + withoutTiming(body);
    done = index + block.length;
  }
  return result + kept.slice(done);
}

/**
 * What stands for a `specify` block. Icarus ignores its timing, and cannot parse all of it. But a cell's flip-flop may
 * be wired to the delayed copies of its inputs that a timing check makes, which Icarus 11 and 12 leave undriven.
 */
function withoutTiming(body: string): string {
  const drivers = new Map<string, string>();
  for (const [, list] of body.matchAll(/\$(?:setuphold|recrem)\s*\(([^;]*)\)\s*;/g)) {
    const args = list.replace(/\[[01xz]{2}[^\]]*\]|\([^()]*\)/gi, '').split(',');
    for (const [n, delayed] of args.slice(7, 9).entries()) {
      const input = args[n].replace(/\b(pos|neg)?edge\b|&&&[\s\S]*/g, '');
      if (delayed.trim() !== '') drivers.set(delayed.trim(), input.trim());
    }
  }
  const assignments = [...drivers].map(([delayed, input]) => `assign ${delayed} = ${input}; `).join('');
  const parts = body.split(/(\bspecparam\b[^;]*;|`(?:ifn?def|elsif)\s+\w+|`else\b|`endif\b)/);
  return `${assignments}specify${parts.map((part, n) => (n % 2 === 1 ? part : blank(part))).join('')}endspecify`;
}
