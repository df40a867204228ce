// Has Yosys read a project. Whatever looks at a user's Verilog through Yosys starts here, so all read it alike.

import { withAllOnesSpelledOut } from './all-ones.ts';
import { Casts } from './casts/casts.ts';
import { withConstantsSigned } from './constants.ts';
import { type Diagnostic, VerilogError } from './diagnostic.ts';
import { withSelfSizedIndices } from './indices.ts';
import { rewordedForYosys } from './limits-of-yosys.ts';
import { errorIn, warningsIn } from './messages.ts';
import { withOverridesSized } from './overrides.ts';
import { macroDefinitions, parameterList, plainFiles, plainName } from './plain-names.ts';
import { withNamedConnections } from './port-order.ts';
import type { Files, VerilogProject } from './project.ts';
import { runYosys, type YosysRun } from './yosys.ts';

export interface Elaborated {
  /** What the commands wrote. */
  readonly files: Files;
  /** What Yosys was given, under the names and with the columns that its places refer to. */
  readonly inputs: Files;
  readonly warnings: readonly Diagnostic[];
}

const WRAPPER = 'snake_asic_wrapper';
/** Each puts something that Yosys would misread into other words. */
const REWORDINGS = [
  withAllOnesSpelledOut,
  withConstantsSigned,
  withOverridesSized,
  withNamedConnections,
  withSelfSizedIndices,
];

interface Dialect {
  /** As in Tiny Tapeout's flow, every file is SystemVerilog at first. Older code may use one of its keywords as a name. */
  readonly isAllSystemVerilog: boolean;
  /** The names of states come from these wires, but Yosys cannot make one for a real number. */
  readonly hasParameterWires: boolean;
}

/** Runs `commands` on the project's top module and those that it uses. A parameter may also be a wire there. */
export async function elaborate(
  project: VerilogProject,
  commands: readonly string[],
  readOptions = '',
): Promise<Elaborated> {
  const casts = new Casts(REWORDINGS.reduce((files, reword) => reword(files), project.files));
  let inputs: Files = {};
  const attempt = async (dialect: Dialect): Promise<YosysRun> => {
    inputs = { ...plainFiles({ ...project, files: casts.reworded() }, rewordedForYosys), ...settingsFiles(project) };
    const run = await runYosys([...readCommands(project, dialect, readOptions), ...commands], inputs);
    if (run.succeeded) return run;
    if (casts.correct(run.log)) return attempt(dialect);
    if (dialect.hasParameterWires && /Parameter .* with non-constant value/.test(run.log)) {
      return attempt({ ...dialect, hasParameterWires: false });
    }
    if (!dialect.isAllSystemVerilog || !run.log.includes('syntax error')) return run;
    const plain = await attempt({ ...dialect, isAllSystemVerilog: false });
    return progressOf(plain.log, project) > progressOf(run.log, project) ? plain : run;
  };
  const { succeeded, files, log } = await attempt({ isAllSystemVerilog: true, hasParameterWires: true });
  if (!succeeded) throw new VerilogError(errorIn(log, project));
  return { files, inputs, warnings: warningsIn(log, project) };
}

function readCommands(
  project: VerilogProject,
  { isAllSystemVerilog, hasParameterWires }: Dialect,
  options: string,
): string[] {
  // Deferred, a module is built only with the parameters that it is given; but Yosys then loses track of interfaces.
  const hasInterface = project.sources.some((path) => /\bendinterface\b/.test(project.files[path]));
  const read = `read_verilog -noblackbox ${options}${hasInterface ? '' : ' -defer'}${hasParameterWires ? ' -pwires' : ''}`;
  const sources = project.sources.map(
    (path) => `${read}${isAllSystemVerilog || /\.svh?$/i.test(path) ? ' -sv' : ''} ${plainName(project, path)}`,
  );
  const hierarchy =
    Object.keys(project.parameters).length === 0
      ? [`hierarchy -check -top ${project.top}`]
      : [`${read} wrapper.v`, `hierarchy -check -top ${WRAPPER}`, `delete ${WRAPPER}`, 'hierarchy -auto-top'];
  return [`${read} defines.v`, ...sources, ...hierarchy, `rename -top ${project.top}`];
}

/** Macros and parameters are set in Verilog, so that their values mean just what they would mean there. */
function settingsFiles(project: VerilogProject): Files {
  const wrapper = `module ${WRAPPER}; \\${project.top} #(${parameterList(project)}) chip (); endmodule\n`;
  return { 'defines.v': macroDefinitions(project), 'wrapper.v': wrapper };
}

/** Of two readings that both fail, the one that got further has the real error. */
function progressOf(log: string, project: VerilogProject): number {
  if (!log.includes('syntax error')) return Number.POSITIVE_INFINITY;
  const { file = '', line = 0 } = errorIn(log, project);
  return project.sources.indexOf(file) * 2 ** 32 + line;
}
