// Compiles Verilog with the testbench. Icarus itself is asked what the Verilog has: a hook that it complains of is
// taken out, any supply ports that it finds are connected, and the whole is compiled again.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { counted } from '../../model/counted.ts';
import { InputError, printable } from '../../model/errors.ts';
import { OUTPUT_PORTS, PORT_WIDTHS } from '../../model/ports.ts';
import { errorsIn, messagesIn } from './messages.ts';
import type { StagedProject } from './staging.ts';
import { type Hook, ROOT_OPTIONS, SUPPLIES, TESTBENCH, testbench } from './testbench.ts';
import type { Workspace } from './workspace.ts';

const LONGEST_COMPILE_S = 300;
const IMAGE = 'image.vvp';
const TESTBENCH_LINE = new RegExp(`${TESTBENCH}\\.v:(\\d+): `, 'g');

interface Compiled {
  /** The file for `vvp`. */
  readonly image: string;
  readonly messages: readonly string[];
  /** The top module's inputs that the testbench does not drive. */
  readonly floating: readonly string[];
}

interface Attempt {
  readonly hasFailed: boolean;
  readonly log: string;
  /** The top module's. */
  readonly ports: readonly Port[];
}

interface Port {
  readonly name: string;
  readonly width: number;
  readonly isInput: boolean;
}

export async function compile(workspace: Workspace, project: StagedProject, hooks: readonly Hook[]): Promise<Compiled> {
  for (const [name, text] of Object.entries(project.files)) workspace.write(name, text);
  // These are for the names that only the compiler or the simulation can work out.
  for (const [n, folder] of project.searchFolders.entries()) workspace.link(linkName(n), folder);
  workspace.write('options', '+timescale+1ns/1ns\n');
  // Either language may be in a .v file, and neither holds the other: SystemVerilog reserves more words.
  const logs: string[] = [];
  for (const language of ['2005', '2012']) {
    const { hasFailed, log, ports } = await compileAs(language, workspace, project, hooks);
    if (!hasFailed) {
      checkPorts(ports, project.top);
      const isFloating = ({ name, isInput }: Port): boolean => isInput && !PORT_WIDTHS.has(name) && !SUPPLIES.has(name);
      const floating = ports.filter(isFloating).map(({ name }) => name);
      return { image: join(workspace.folder, IMAGE), messages: messagesIn(project.withRealNames(log)), floating };
    }
    logs.push(log);
  }
  workspace.checkHasRoom();
  // The language in which it is written is the one in which Icarus reads further.
  const log = progressIn(logs[0], project) > progressIn(logs[1], project) ? logs[0] : logs[1];
  throw new InputError(explain(messagesIn(project.withRealNames(log)), project.top));
}

function linkName(index: number): string {
  return `folder${index}`;
}

async function compileAs(
  language: string,
  workspace: Workspace,
  project: StagedProject,
  hooks: readonly Hook[],
  supplies: readonly string[] = [],
): Promise<Attempt> {
  const folders = project.searchFolders.map((_, n) => linkName(n));
  const text = testbench(project, hooks, folders, supplies);
  workspace.write(`${TESTBENCH}.v`, text);
  const args = [
    ...[`-g${language}`, ...ROOT_OPTIONS, '-o', IMAGE, '-c', 'options'],
    ...folders.flatMap((folder) => ['-I', folder]),
    ...[`${TESTBENCH}.v`, ...project.sources],
  ];
  const { child, ended } = workspace.start('iverilog', args);
  const timer = setTimeout(() => workspace.signal(child, 'SIGKILL'), 1000 * LONGEST_COMPILE_S);
  const { status, log } = await ended;
  clearTimeout(timer);
  if (child.signalCode === 'SIGKILL') {
    throw new InputError(`Icarus did not finish compiling in ${LONGEST_COMPILE_S} s; look for a loop that never ends`);
  }

  const lines = text.split('\n');
  const blamed = new Set(Array.from(log.matchAll(TESTBENCH_LINE), ([, number]) => lines[Number(number) - 1]?.trim()));
  const kept = hooks.filter(({ line }) => !blamed.has(line));
  if (kept.length < hooks.length) return compileAs(language, workspace, project, kept);
  // Icarus 11 exits with its count of errors, modulo 256, and with 0 after a missing include.
  const hasFailed = status !== 0 || /: error: |Include file .* not found/.test(log);
  const ports = hasFailed ? [] : portsIn(readFileSync(join(workspace.folder, IMAGE), 'latin1'));
  const wanted = ports.map(({ name }) => name).filter((name) => SUPPLIES.has(name));
  return wanted.length > supplies.length
    ? compileAs(language, workspace, project, hooks, wanted)
    : { log, hasFailed, ports };
}

/** A number that is greater the further Icarus read before it met what it could not parse. */
function progressIn(log: string, { sources }: StagedProject): number {
  const stop = /^(?:\.\/)?(.*):(\d+): (?:syntax error|error: .*(?:requires?|require) SystemVerilog)/im.exec(log);
  if (!stop) return Number.POSITIVE_INFINITY;
  return sources.indexOf(stop[1]) * 2 ** 32 + Number(stop[2]);
}

function portsIn(image: string): Port[] {
  const [, list = ''] = /\.scope module, "dut" .*\n((?: +\.(?:timescale|port_info).*\n)*)/.exec(image) ?? [];
  return Array.from(list.matchAll(/\/(\w+) (\d+) "(\w+)"/g), ([, direction, width, name]) => ({
    name,
    width: Number(width),
    isInput: direction === 'INPUT',
  }));
}

/** Icarus pads a narrow port with zeros, and lets a module drive its own input. The real chip's pins do neither. */
function checkPorts(ports: readonly Port[], top: string): void {
  for (const { name, width, isInput } of ports) {
    const [port, wanted] = [`${name} of ${printable(top)}`, PORT_WIDTHS.get(name) ?? width];
    if (width !== wanted)
      throw new InputError(`${port} has ${counted(width, 'bit')}; give it Tiny Tapeout's ${wanted}`);
    if (isInput && OUTPUT_PORTS.includes(name))
      throw new InputError(`${port} is declared as an input; make it an output`);
  }
}

function explain(messages: readonly string[], top: string): string {
  const [first = 'it stopped with no message'] = errorsIn(messages);
  const port = /port ``(\w+)'' is not a port of dut/.exec(first)?.[1];
  if (port && first.includes(`${TESTBENCH}.v:`)) {
    return `${printable(top)} has no port ${port}; give it all of Tiny Tapeout's`;
  }
  const cure = /Unknown module type/.test(first) ? 'add the file that has that module' : 'correct that and run again';
  // A warning about the same line, such as of an undefined macro, is often the reason for the error.
  const [place] = /^.*?:\d+: /.exec(first) ?? [];
  const warning = messages.find((line) => line.startsWith(`${place}warning: `))?.slice(place?.length);
  return `Icarus cannot compile the Verilog: ${first}${warning ? ` (${warning})` : ''}; ${cure}`;
}
