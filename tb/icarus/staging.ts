// A project as Icarus is given it.

import {
  macroDefinitions,
  parameterList,
  plainFiles,
  plainName,
  withOwnNames,
} from '../../model/verilog/plain-names.ts';
import type { Files, VerilogProject } from '../../model/verilog/project.ts';
import { blank, type Edit, edited, withoutComments } from '../../model/verilog/source-text.ts';

const MACROS_FILE = 'macros';

export interface StagedProject extends Pick<VerilogProject, 'top' | 'sources' | 'searchFolders'> {
  readonly files: Files;
  /** As they stand between `#(` and `)`. */
  readonly parameters: string;
  /** What Icarus said, with the user's names for the files. */
  withRealNames(log: string): string;
}

export function stage(project: VerilogProject): StagedProject {
  const { top, files, sources, searchFolders } = project;
  return {
    top,
    sources: [MACROS_FILE, ...sources.map((path) => plainName(project, path))],
    files: { [MACROS_FILE]: macroDefinitions(project), ...plainFiles(project, adapted) },
    parameters: parameterList(project),
    searchFolders,
    withRealNames: (log) => withOwnNames(Object.keys(files), log),
  };
}

/** Changes nothing that the circuit does. */
function adapted(text: string): string {
  // There is one trace in a simulation, and it is ours.
  const kept = text.replace(/\$dump(on|off)\b/g, '$dumpflush').replace(/\$dumplimit\b/g, '$write');
  if (!kept.includes('endspecify')) return kept;
  const blocks = [...withoutComments(kept).matchAll(/\bspecify\b([\s\S]*?)\bendspecify\b/g)];
  const edits = blocks.map(({ 0: block, 1: body, index }): Edit => [index, index + block.length, withoutTiming(body)]);
  return edited(kept, edits);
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
