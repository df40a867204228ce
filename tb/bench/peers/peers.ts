// Verilator and Icarus, built from rtl/ and ready to run a script.

import { execFileSync, spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';
import { inputLevels } from '../../../model/board/inputs.ts';
import { InputError } from '../../../model/errors.ts';
import type { Chip } from '../../../model/game/chips.ts';
import type { Script } from '../../../model/script.ts';
import { hasIcarus, missingIcarus } from '../../icarus/install.ts';
import { secondsFor } from '../measure.ts';

export interface Result {
  readonly seconds: number;
  /** Of every change of the pins, with its cycle. */
  readonly digest: number;
}

export type Runner = (script: Script) => Result;

const SEARCH_RTL = ['-y', resolve('rtl'), '-y', resolve('rtl/arcade')];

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

export function buildVerilator({ name, design, parameters }: Chip, folder: string): Runner {
  const build = join(folder, `verilator-${name}`);
  execFileSync(
    'verilator',
    [
      ...['--cc', '--exe', '--build', '-j', '0', '--prefix', 'Vchip', '--Mdir', build],
      ...['-O3', '--x-assign', 'fast', '--x-initial', 'fast', '--noassert'],
      ...['-CFLAGS', '-O3 -march=native', '-MAKEFLAGS', 'OPT_FAST=-O3 OPT_GLOBAL=-O3'],
      ...Object.entries(parameters).map(([parameter, value]) => `-G${parameter}=${value}`),
      ...[...SEARCH_RTL, `${design.name}.v`, resolve('tb/bench/peers/verilator_main.cpp')],
    ],
    { stdio: 'pipe' },
  );
  return (script) => {
    const printed = execFileSync(join(build, 'Vchip'), { input: stimulus(script), encoding: 'utf8' });
    const [seconds, digest] = printed.split(' ').map(Number);
    return { seconds, digest };
  };
}

export function buildIcarus({ name, design, parameters }: Chip, folder: string): Runner {
  const program = join(folder, `icarus-${name}`);
  const overrides = Object.entries(parameters).map(([parameter, value]) => `.${parameter}(${value})`);
  const defines = [`-DTOP=${design.name}`, `-DPARAMETERS=${overrides}`];
  execFileSync('iverilog', ['-o', program, ...defines, ...SEARCH_RTL, 'tb/bench/peers/icarus_bench.v']);
  return (script) => {
    let digest = 0;
    const seconds = secondsFor(() => {
      digest = Number(execFileSync('vvp', ['-n', program], { input: stimulus(script), encoding: 'utf8' }));
    });
    return { seconds, digest };
  };
}
