// The model, Verilator and Icarus, each ready to run a script.

import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Board } from '../../../model/board/board.ts';
import { inputLevels } from '../../../model/board/inputs.ts';
import { InputError } from '../../../model/errors.ts';
import type { Script } from '../../../model/script.ts';
import type { VerilogProject } from '../../../model/verilog/project.ts';
import { hasIcarus, missingIcarus } from '../../icarus/install.ts';
import { secondsFor } from '../measure.ts';

export interface Result {
  readonly seconds: number;
  /** Of every change of the pins, with its cycle. */
  readonly digest: number;
}

export type Runner = (script: Script) => Result;

/** The versions of the two. It throws, with the way to install it, if one is missing. */
export function peerVersions(): string[] {
  if (!hasIcarus()) throw missingIcarus();
  const verilator = spawnSync('verilator', ['--version'], { encoding: 'utf8' });
  if (verilator.error) {
    const cure = '"sudo apt-get install verilator g++ make" or "brew install verilator"';
    throw new InputError(`the benchmark needs Verilator; install it with ${cure}`);
  }
  const icarus = execFileSync('iverilog', ['-V'], { encoding: 'utf8' });
  return [`Verilator ${verilator.stdout.split(' ')[1]}`, `Icarus ${/version (\S+)/.exec(icarus)?.[1]}`];
}

function stimulus({ events, end }: Script): string {
  const changes = [...inputLevels(events)].filter(({ cycle }) => cycle < end);
  return `${changes.map(({ cycle, ui_in, rst_n }) => `${cycle} ${ui_in} ${rst_n}\n`).join('')}${end} 0 0\n`;
}

function optionsFor({ searchFolders, defines, sources }: VerilogProject): string[] {
  const folders = new Set([...sources.map(dirname), ...searchFolders]);
  return [
    ...[...folders].map((folder) => `-I${resolve(folder)}`),
    ...Object.entries({ SYNTHESIS: '1', ...defines }).map(([name, value]) => `-D${name}=${value}`),
    ...sources.map((source) => resolve(source)),
  ];
}

/** `seconds` is the time from the sources to a program, on all cores. */
export function buildVerilator(project: VerilogProject, folder: string): { run: Runner; seconds: number } {
  const build = mkdtempSync(join(folder, 'verilator-'));
  const args = [
    ...['--cc', '--exe', '--build', '-j', '0', '--prefix', 'Vchip', '--Mdir', build, '--top-module', project.top],
    ...['-O3', '--x-assign', '0', '--x-initial', 'fast', '--noassert', '--no-timing', '-Wno-fatal', '-Wno-lint'],
    ...['-CFLAGS', '-O3 -march=native', '-MAKEFLAGS', 'OPT_FAST=-O3 OPT_GLOBAL=-O3'],
    ...Object.entries(project.parameters).map(([parameter, value]) => `-G${parameter}=${value}`),
    ...[...optionsFor(project), resolve('tb/bench/peers/verilator_main.cpp')],
  ];
  const seconds = secondsFor(() => execFileSync('verilator', args, { stdio: 'pipe' }));
  const run: Runner = (script) => {
    // There it finds the files that `$readmemh` names.
    const cwd = dirname(project.sources[0]);
    const printed = execFileSync(join(build, 'Vchip'), { cwd, input: stimulus(script), encoding: 'utf8' });
    const [seconds, digest] = (printed.trim().split('\n').at(-1) as string).split(' ').map(Number);
    return { seconds, digest };
  };
  return { run, seconds };
}

export function buildIcarus(project: VerilogProject, folder: string): Runner {
  const program = join(mkdtempSync(join(folder, 'icarus-')), 'bench');
  const overrides = Object.entries(project.parameters).map(([parameter, value]) => `.${parameter}(${value})`);
  const defines = [`-DTOP=${project.top}`, `-DPARAMETERS=${overrides}`];
  execFileSync('iverilog', ['-o', program, ...defines, ...optionsFor(project), 'tb/bench/peers/icarus_bench.v']);
  return (script) => {
    let digest = 0;
    const seconds = secondsFor(() => {
      digest = Number(execFileSync('vvp', ['-n', program], { input: stimulus(script), encoding: 'utf8' }));
    });
    return { seconds, digest };
  };
}

export function runModel({ chip, events, end }: Script, skip = false): Result {
  const board = new Board(chip, { skip });
  // V8 would take a captured variable through floating point on every call.
  const digest = new Uint32Array(1);
  board.on('pins', (cycle, uo_out, uio_out) => {
    digest[0] = Math.imul(Math.imul(digest[0], 31) + cycle, 31) + ((uo_out << 8) | uio_out);
  });
  board.schedule(events);
  return { seconds: secondsFor(() => board.run(end)), digest: digest[0] };
}

/** Gives a way to measure cycles a second, which fails unless the pins are those of the model with its skip. */
export function rateOf(runner: Runner, script: Script): () => number {
  const expected = runModel(script, true).digest;
  return () => {
    const { seconds, digest } = runner(script);
    if (digest !== expected) throw new InputError(`the simulators disagree on the pins of ${script.chip.name}`);
    return script.end / seconds;
  };
}
