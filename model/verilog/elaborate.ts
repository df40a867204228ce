// Has Yosys read a project. Whatever looks at a user's Verilog through Yosys starts here, so all read it alike.

import { type Diagnostic, VerilogError } from './diagnostic.ts';
import { errorIn, warningsIn } from './messages.ts';
import { mountedFiles, mountedName, withMountedNames } from './mount.ts';
import type { Files, VerilogProject } from './project.ts';
import { runYosys } from './yosys.ts';

export interface Elaborated {
  /** What the commands wrote. */
  readonly files: Files;
  readonly warnings: readonly Diagnostic[];
}

const WRAPPER = 'snake_asic_wrapper';

/** Runs `commands` on the project's top module and those that it uses. Each parameter is also a wire there. */
export async function elaborate(project: VerilogProject, commands: readonly string[]): Promise<Elaborated> {
  const inputs = { ...mountedFiles(project), ...settingsFiles(project) };
  const attempt = (isSystemVerilog: (path: string) => boolean): ReturnType<typeof runYosys> =>
    runYosys([...readCommands(project, isSystemVerilog), ...commands], inputs);

  // As in Tiny Tapeout's flow, every file is SystemVerilog. Older code may use one of its keywords as a name.
  let run = await attempt(() => true);
  if (!run.succeeded && run.log.includes('syntax error')) {
    const plain = await attempt((path) => /\.svh?$/i.test(path));
    if (plain.succeeded || progressOf(plain.log, project) > progressOf(run.log, project)) run = plain;
  }
  if (!run.succeeded) throw new VerilogError(errorIn(run.log, project));
  return { files: run.files, warnings: warningsIn(run.log, project) };
}

function readCommands(project: VerilogProject, isSystemVerilog: (path: string) => boolean): string[] {
  const read = (name: string, options = ''): string => `read_verilog -defer -pwires -noblackbox ${options} ${name}`;
  const sources = project.sources.map((path) => read(mountedName(project, path), isSystemVerilog(path) ? '-sv' : ''));
  const hierarchy =
    Object.keys(project.parameters).length === 0
      ? [`hierarchy -check -top ${project.top}`]
      : [read('wrapper.v'), `hierarchy -check -top ${WRAPPER}`, `delete ${WRAPPER}`, 'hierarchy -auto-top'];
  return [read('defines.v'), ...sources, ...hierarchy, `rename -top ${project.top}`];
}

/** Macros and parameters are set in Verilog, so that their values mean just what they would mean there. */
function settingsFiles(project: VerilogProject): Files {
  const defines = Object.entries(project.defines).map(([name, value]) => `\`define ${name} ${value}\n`);
  const settings = Object.entries(project.parameters).map(([name, value]) => `.${name}(${value})`);
  const wrapper = `module ${WRAPPER}; \\${project.top} #(${settings.join(', ')}) chip (); endmodule\n`;
  return {
    'defines.v': withMountedNames(project, '.', defines.join('')),
    'wrapper.v': withMountedNames(project, '.', wrapper),
  };
}

/** Of two readings that both fail, the one that got further has the real error. */
function progressOf(log: string, project: VerilogProject): number {
  if (!log.includes('syntax error')) return Number.POSITIVE_INFINITY;
  const { file = '', line = 0 } = errorIn(log, project);
  return project.sources.indexOf(file) * 2 ** 32 + line;
}
