// The Tiny Tapeout project that `snake-asic new` writes, and that the page offers for download.

import type { Files, VerilogProject } from '../project.ts';
import { CHIP_FACTS } from './chip-facts.ts';
import { cocotbFiles } from './cocotb.ts';
import { descriptionFiles } from './description.ts';
import { icebreakerFiles } from './icebreaker.ts';

type StarterSources = Pick<VerilogProject, 'top' | 'sources' | 'files' | 'parameters'>;

/** The project's files by path. `chip` is the name of the chip of ours that `project` is, or was edited from. */
export function starterFiles(chip: string, project: StarterSources): Files {
  const facts = CHIP_FACTS[chip];
  const verilog = Object.entries(starterSources(project)).map(([name, text]) => [`src/${name}`, text]);
  return {
    ...descriptionFiles(facts, project.top, project.sources.map(nameOf)),
    ...Object.fromEntries(verilog),
    ...cocotbFiles(facts, project.top),
    ...icebreakerFiles(facts, project.top),
  };
}

/**
 * What goes into `src/`, by file name. The top module's parameters become its defaults, because nothing sets them
 * from outside when a chip is made.
 */
export function starterSources({ top, files, parameters }: StarterSources): Files {
  const named = Object.entries(files).map(([path, text]) => [nameOf(path), withDefaults(text, top, parameters)]);
  return Object.fromEntries(named);
}

function withDefaults(text: string, top: string, parameters: StarterSources['parameters']): string {
  const start = [...text.matchAll(/^\s*module\s+([\w$]+)/gm)].find(([, name]) => name === top)?.index;
  if (start === undefined) return text;
  const end = text.indexOf('endmodule', start);
  const module = text
    .slice(start, end)
    .replace(/(\bparameter\b[^=;\n]*?\b(\w+)\s*=\s*)[\w']+/g, (declaration, upToValue, name) =>
      Object.hasOwn(parameters, name) ? upToValue + parameters[name] : declaration,
    );
  return text.slice(0, start) + module + text.slice(end);
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}
