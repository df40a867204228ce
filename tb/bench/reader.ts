// The VCD reader against GTKWave's vcd2fst, on two traces of a gigabyte each.

import { execFileSync } from 'node:child_process';
import { closeSync, openSync, rmSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { BIN, figure, measureCommand, type Row, runNode, type Setting, secondsFor } from './measure.ts';

const GIGABYTE = 2 ** 30;
const SIGNALS = 5000;
const WIDTHS = [1, 1, 1, 1, 1, 4, 8, 16, 32, 64];
const CHANGES_IN_STEP = 40;
/** The same steps come round again, with new times, after this many. */
const DISTINCT_STEPS = 10_007;

/** What a simulator dumps of a large design: many signals of mixed widths, a few of them changing at each time. */
function writeLargeDesign(path: string): void {
  let seed = 1;
  const random = (below: number): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % below;
  };
  const codeOf = (n: number): string => String.fromCharCode(33 + (n % 94), 33 + Math.floor(n / 94));
  const widthOf = (n: number): number => WIDTHS[n % WIDTHS.length];
  const change = (n: number): string => {
    const digits = Array.from({ length: widthOf(n) }, () => (random(1000) === 0 ? 'x' : random(2))).join('');
    return `${widthOf(n) === 1 ? digits : `b${digits} `}${codeOf(n)}\n`;
  };
  const step = (): string => Array.from({ length: CHANGES_IN_STEP }, () => change(random(SIGNALS))).join('');
  const steps = Array.from({ length: DISTINCT_STEPS }, step);
  const variables = Array.from({ length: SIGNALS }, (_, n) => `$var wire ${widthOf(n)} ${codeOf(n)} net${n} $end\n`);

  const file = openSync(path, 'w');
  writeSync(
    file,
    `$timescale 1ps $end\n$scope module top $end\n${variables.join('')}$upscope $end\n$enddefinitions $end\n`,
  );
  for (let written = 0, time = 0; written < GIGABYTE; time += DISTINCT_STEPS) {
    written += writeSync(file, steps.map((changes, n) => `#${5000 * (time + n)}\n${changes}`).join(''));
  }
  closeSync(file);
}

/** Our own waveform of every signal: single bits and many timestamps, so the most words to a byte. */
function writeOwnWaveform(path: string): void {
  writeFileSync(`${path}.stim`, '1.3s end\n');
  runNode([BIN, 'run', `${path}.stim`, '--vcd', path, '--vcd-signals', 'all']);
}

function convert(path: string): void {
  try {
    execFileSync('vcd2fst', [path, `${path}.fst`], { stdio: 'ignore' });
  } catch (error) {
    const isMissing = (error as NodeJS.ErrnoException).code === 'ENOENT';
    throw isMissing ? new InputError('vcd2fst is not installed; install GTKWave') : error;
  }
  rmSync(`${path}.fst`);
}

export function* reader({ folder }: Setting): Generator<Row> {
  const path = join(folder, 'trace.vcd');
  const traces = [
    { name: 'a large design', write: writeLargeDesign, commands: ['signals'] },
    { name: 'our own waveform', write: writeOwnWaveform, commands: ['signals', 'decode'] },
  ];
  for (const { name, write, commands } of traces) {
    write(path);
    const peer = secondsFor(() => convert(path));
    for (const command of commands) {
      const { seconds, megabytes } = measureCommand([command, path]);
      yield {
        work: `${command}, ${figure(statSync(path).size / GIGABYTE)} GB of ${name}`,
        measured: `${figure(peer / seconds)}× vcd2fst (${figure(seconds)} s; ${figure(peer)} s), ${figure(megabytes)} MB`,
      };
    }
    rmSync(path);
  }
}
