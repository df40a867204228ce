// From a project's sources to a circuit.

import { DesignError } from '../errors.ts';
import { circuitOf } from './circuit/circuit.ts';
import { type Reading, readingOf } from './design.ts';
import { VerilogError } from './diagnostic.ts';
import { elaborate } from './elaborate.ts';
import { withOwnNames } from './mount.ts';
import type { VerilogProject } from './project.ts';
import { parseRtlil } from './rtlil/parse.ts';
import { nameStates, numberMacros } from './rtlil/state-names.ts';

export type { Reading };

/** It holds up the calling thread for as long as Yosys runs, and throws a `VerilogError` for bad Verilog. */
export async function readNetlist(project: VerilogProject): Promise<Reading> {
  const { files, top } = project;
  const paths = Object.keys(files);
  const elaborated = await elaborate(project, ['write_rtlil design.il']);
  const modules = parseRtlil(elaborated.files['design.il']);
  const macros = numberMacros(Object.values(files));
  for (const module of modules.values()) {
    const [, file = '', first, last] = /^(.*):(\d+)\.\d+-(\d+)/.exec(module.source ?? '') ?? [];
    const lines = files[withOwnNames(paths, file)]?.split('\n') ?? [];
    nameStates(module, lines.slice(Number(first) - 1, Number(last)).join('\n'), macros);
  }
  try {
    const { circuit, warnings } = circuitOf(modules, top, paths);
    return readingOf(top, circuit, [...elaborated.warnings, ...warnings]);
  } catch (error) {
    if (error instanceof DesignError) throw new VerilogError({ message: error.message.replace(/^\S+:\d+: /, '') });
    throw error;
  }
}
