// Compiles Verilog with the testbench. Icarus itself is asked what the Verilog has: a hook that it complains of is
// taken out, and the rest compiled again.

import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { InputError, printable } from '../../model/errors.ts';
import { CHIP_NAMES, getChip } from '../../model/game/chips.ts';
import { readCode } from './source-text.ts';
import { type Hook, ROOT_OPTIONS, TESTBENCH, testbench } from './testbench.ts';
import type { Workspace } from './workspace.ts';

const LONGEST_COMPILE_S = 300;
const LONGEST_COMPLAINT = 300;

interface Compiled {
  /** The file for `vvp`. */
  readonly image: string;
  /** The hooks that the Verilog took. */
  readonly hooks: readonly Hook[];
}

interface Attempt extends Compiled {
  /** Empty if it compiled. */
  readonly errors: readonly string[];
}

export async function compile(
  workspace: Workspace,
  top: string,
  files: readonly string[],
  hooks: readonly Hook[],
): Promise<Compiled> {
  // Either language may be in a .v file, and neither holds the other: SystemVerilog reserves more words.
  const attempts: Attempt[] = [];
  for (const language of ['2005', '2012']) {
    const attempt = await compileAs(language, workspace, top, files, hooks);
    if (attempt.errors.length === 0) return attempt;
    attempts.push(attempt);
  }
  const [{ errors }] = attempts.sort((one, other) => one.errors.length - other.errors.length);
  throw new InputError(explain(errors, top, files));
}

async function compileAs(
  language: string,
  workspace: Workspace,
  top: string,
  files: readonly string[],
  hooks: readonly Hook[],
): Promise<Attempt> {
  const text = testbench(top, hooks);
  const [image, includes] = ['image.vvp', 'includes'].map((name) => join(workspace.folder, name));
  const { child, ended } = workspace.start('iverilog', [
    ...[`-g${language}`, '-grelative-include', ...ROOT_OPTIONS, '-o', image, `-Minclude=${includes}`],
    ...['-c', workspace.write('options', '+timescale+1ns/1ns\n')],
    ...[...new Set(files.map((file) => dirname(file)))].flatMap((folder) => ['-I', folder]),
    workspace.write(`${TESTBENCH}.v`, text),
    ...files.map((file, n) => argumentFor(workspace, file, n)),
  ]);
  const timer = setTimeout(() => workspace.signal(child, 'SIGKILL'), 1000 * LONGEST_COMPILE_S);
  const { status, log } = await ended;
  clearTimeout(timer);
  if (child.signalCode === 'SIGKILL') {
    throw new InputError(`Icarus did not finish compiling in ${LONGEST_COMPILE_S} s; look for a loop that never ends`);
  }

  const lines = text.split('\n');
  const blamed = new Set(Array.from(log.matchAll(TESTBENCH_LINE), ([, number]) => lines[Number(number) - 1]?.trim()));
  const keptHooks = hooks.filter(({ line }) => !blamed.has(line));
  const keptFiles = status === 0 ? files : withoutIncluded(files, includes);
  if (keptHooks.length < hooks.length || keptFiles.length < files.length) {
    return compileAs(language, workspace, top, keptFiles, keptHooks);
  }
  // Icarus 11 exits with its count of errors, modulo 256, and with 0 after a missing include.
  const hasFailed = status !== 0 || /: error: |Include file .* not found/.test(log);
  const messages = log.replace(CONTINUATION, ' ').replaceAll(`${TESTBENCH}.dut.`, '').split('\n');
  const complaints = messages.filter((message) => message.trim() !== '' && !message.includes(': warning: '));
  return { image, hooks, errors: hasFailed ? [...complaints, 'it stopped with no message'] : [] };
}

const CONTINUATION = /\n.*:\d+: {2,}(?:: )?/g;
const TESTBENCH_LINE = new RegExp(`${TESTBENCH}\\.v:(\\d+): `, 'g');

/** Icarus silently passes over a file that starts with a byte-order mark, so it is given a copy without. */
function argumentFor(workspace: Workspace, file: string, index: number): string {
  const text = readFileSync(file, 'utf8');
  if (text.startsWith('\ufeff')) return workspace.write(`${index}.v`, `\`line 1 "${file}" 0\n${text.slice(1)}`);
  return /^[-\s]/.test(file) ? `./${file}` : file;
}

/** A folder may hold both a file and one that includes it, which would declare its modules twice. */
function withoutIncluded(files: readonly string[], list: string): readonly string[] {
  const names = existsSync(list) ? readFileSync(list, 'utf8').split('\n') : [];
  const included = new Set(names.filter(existsSync).map((name) => realpathSync(name)));
  const kept = files.filter((file) => !included.has(realpathSync(file)));
  return kept.length > 0 ? kept : files;
}

function explain(errors: readonly string[], top: string, files: readonly string[]): string {
  const [first] = errors;
  if (first.includes(`Unknown module type: ${top}`) && first.includes(`${TESTBENCH}.v:`)) {
    const texts = files.map(readCode);
    const declares = (name: string): boolean => texts.some((text) => new RegExp(`module\\s+${name}\\b`).test(text));
    const other = CHIP_NAMES.find((name) => getChip(name).design.name !== top && declares(getChip(name).design.name));
    const cure = other ? `for its ${getChip(other).design.name}, use --chip ${other}` : 'add the file that has it';
    return `the Verilog has no top module ${top}; ${cure}`;
  }
  const port = /port ``(\w+)'' is not a port of dut/.exec(first)?.[1];
  if (port && first.includes(`${TESTBENCH}.v:`)) return `${top} has no port ${port}; give it all of Tiny Tapeout's`;
  const cure = /Unknown module type/.test(first) ? 'add the file that has that module' : 'correct that and run again';
  return `Icarus cannot compile the Verilog: ${printable(first.slice(0, LONGEST_COMPLAINT).replace(/[.\s]+$/, ''))}; ${cure}`;
}
