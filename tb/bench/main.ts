// `npm run bench`: every speed figure of docs/performance.md, as the rows of its table.

import { mkdtempSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import { InputError } from '../../model/errors.ts';
import { outputs, startUp } from './commands.ts';
import { cosim } from './cosim.ts';
import { crowd } from './crowd.ts';
import { loading } from './loading.ts';
import type { Row, Setting } from './measure.ts';
import { page } from './page.ts';
import { peerVersions } from './peers/peers.ts';
import { projects } from './projects.ts';
import { race } from './race.ts';
import { reader } from './reader.ts';
import { viewer } from './viewer.ts';

type Section = (setting: Setting) => Iterable<Row> | AsyncIterable<Row>;

const SECTIONS: Record<string, Section> = {
  race,
  projects,
  loading,
  'start-up': startUp,
  outputs,
  cosim,
  reader,
  viewer,
  crowd,
  page,
};

async function bench(names: string[], options: Omit<Setting, 'folder'>): Promise<void> {
  const versions = [`Node ${process.versions.node}`, ...peerVersions()];
  console.log(`${availableParallelism()} × ${cpus()[0].model.trim()}; ${versions.join(', ')}\n`);
  console.log('| Work | Measured |\n|---|---|');
  const folder = mkdtempSync(join(tmpdir(), 'snake-asic-bench-'));
  process.env.XDG_CACHE_HOME = folder;
  try {
    for (const name of names.length > 0 ? names : Object.keys(SECTIONS)) {
      for await (const { work, measured } of SECTIONS[name]({ ...options, folder })) {
        console.log(`| ${work} | ${measured} |`);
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
  .option('--project <path...>', "Tiny Tapeout projects for the projects section (default: the benchmark's own)")
  .option('--script <file>', 'the presses for those projects (default: all eight inputs at random)')
  .addHelpText('after', '\nExamples:\n  npm run bench -- race start-up\n  npm run bench -- projects --project my-chip')
  .action(bench)
  .parseAsync()
  .catch((error) => {
    if (!(error instanceof InputError)) throw error;
    program.error(error.message, { exitCode: 2 });
  });
