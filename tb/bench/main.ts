// `npm run bench`: every speed figure of docs/performance.md, as the rows of its table.

import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { InputError } from '../../model/errors.ts';
import { outputs, startUp } from './commands.ts';
import { cosim } from './cosim.ts';
import { crowd } from './crowd.ts';
import type { Row } from './measure.ts';
import { peerVersions } from './peers/peers.ts';
import { race } from './race.ts';
import { reader } from './reader.ts';
import { viewer } from './viewer.ts';

type Section = (folder: string, whole: boolean) => Iterable<Row> | AsyncIterable<Row>;

const SECTIONS: Record<string, Section> = { race, 'start-up': startUp, outputs, cosim, reader, viewer, crowd };

async function bench(names: string[], { whole = false }: { whole?: boolean }): Promise<void> {
  const versions = [`Node ${process.versions.node}`, ...peerVersions()];
  console.log(`${availableParallelism()} × ${cpus()[0].model.trim()}; ${versions.join(', ')}\n`);
  console.log('| Work | Measured | Goal |\n|---|---|---|');
  const folder = mkdtempSync(join(tmpdir(), 'snake-asic-bench-'));
  try {
    for (const name of names.length > 0 ? names : Object.keys(SECTIONS)) {
      for await (const { work, measured, verdict = '' } of SECTIONS[name](folder, whole)) {
        console.log(`| ${work} | ${measured} | ${verdict} |`);
      }
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

await program
  .name('npm run bench --')
  .addArgument(new Argument('[sections...]', 'what to measure; everything by default').choices(Object.keys(SECTIONS)))
  .option('--whole', 'have Verilator run all five billion cycles of the long game, which takes about five minutes')
  .addHelpText('after', '\nExample:\n  npm run bench -- race start-up')
  .action(bench)
  .parseAsync()
  .catch((error) => {
    if (!(error instanceof InputError)) throw error;
    program.error(error.message, { exitCode: 2 });
  });
