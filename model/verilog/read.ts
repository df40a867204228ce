// From a project's sources to a circuit.

import { DesignError } from '../errors.ts';
import { withWholeArrays } from './arrays.ts';
import { circuitOf } from './circuit/circuit.ts';
import { Faults } from './circuit/faults.ts';
import { formatDiagnostic, VerilogError } from './diagnostic.ts';
import { type Elaborated, elaborate } from './elaborate.ts';
import type { VerilogProject } from './project.ts';
import { type Reading, readingOf } from './reading.ts';
import { habitsIn, suspectTypesIn } from './rtlil/habits.ts';
import { parseRtlil } from './rtlil/parse.ts';
import { nameStates, numberMacros } from './rtlil/state-names.ts';
import { functionsIn, markLoopCounters, resolveOldValues } from './rtlil/variables.ts';
import { allCodeOf, codeFinder } from './source-text.ts';

/** It holds up the calling thread for as long as Yosys runs, and throws a `VerilogError` for bad Verilog. */
export async function readNetlist(project: VerilogProject): Promise<Reading> {
  const { files, top } = project;
  const faults = new Faults(Object.keys(files));
  const attempt = (isAnySize: boolean): Promise<Elaborated> =>
    elaborate({ ...project, files: withWholeArrays(files, isAnySize) }, ['write_rtlil design.il']);
  const elaborated = await attempt(false).catch((error) => {
    if (String(error).includes('nomem2reg')) return attempt(true);
    throw error;
  });
  const modules = parseRtlil(elaborated.files['design.il']);
  const warnings = [...elaborated.warnings];
  const [codeAt, allCode] = [codeFinder(elaborated.inputs), allCodeOf(files)];
  const [macros, types, functions] = [
    numberMacros(Object.values(files)),
    suspectTypesIn(allCode),
    functionsIn(allCode),
  ];
  const implicit = new Set(warnings.map(({ message }) => /`(.*)' is implicitly declared/.exec(message)?.[1]));
  for (const module of modules.values()) {
    const code = codeAt(module.source);
    nameStates(module, code, macros);
    markLoopCounters(module);
    for (const wire of module.wires) wire.isImplicit = implicit.has(wire.name);
    // The process of `logic a = b` looks like any other, but for where it stands.
    for (const process of module.processes) process.isInitial ||= /^\w+\s*=/.test(codeAt(process.source));
    resolveOldValues(module, code, functions);
    for (const { source, message, isError } of habitsIn(module, codeAt, types)) {
      if (isError) throw faults.refusal(source, message);
      warnings.push(faults.at(source, message));
    }
  }
  try {
    const made = circuitOf(modules, top, faults);
    const distinct = new Map([...warnings, ...made.warnings].map((warning) => [formatDiagnostic(warning), warning]));
    return readingOf(top, made.circuit, [...distinct.values()]);
  } catch (error) {
    if (error instanceof DesignError) throw new VerilogError({ message: error.message.replace(/^\S+:\d+: /, '') });
    throw error;
  }
}
