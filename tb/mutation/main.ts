// npm run mutate. Plants single faults, and measures how many are caught: in the model by the simulation tests, and in
// the Verilog by `compare`. Exit status: 0 every survivor is explained, 1 one is not, 2 bad usage or a run that broke.

import { availableParallelism } from 'node:os';
import { Command, Option } from 'commander';
import { InputError, quote } from '../../model/errors.ts';
import { countOption } from '../../tui/commands/options/count.ts';
import { seedOption } from '../../tui/commands/options/seed.ts';
import { Choice } from './choice.ts';
import { mutateModel } from './model-run.ts';
import { mutateVerilog } from './verilog-run.ts';

const RUNS = { verilog: mutateVerilog, model: mutateModel };

interface Options {
  readonly only?: keyof typeof RUNS;
  readonly sample?: number;
  readonly seed?: number;
  readonly workers?: number;
}

const command = new Command('npm run mutate --')
  .description('Measures how many single faults are caught: in the Verilog by compare, and in the model by the tests.')
  .argument('[text...]', 'try only the faults whose names contain one of these')
  .addOption(new Option('--only <side>', 'plant faults in this alone').choices(Object.keys(RUNS)))
  .addOption(countOption('--sample <n>', 'try this many, picked at random, on each side', 'faults', 1, 100_000))
  .addOption(seedOption('chooses the sample (default: 1)'))
  .addOption(
    countOption('--workers <n>', 'faults to try at once (default: one a core)', 'workers', 1, availableParallelism()),
  )
  .addHelpText(
    'after',
    '\nExamples:\n  npm run mutate -- spi_driver "game_core SEND"\n  npm run mutate -- --only verilog --sample 100',
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

async function mutate(): Promise<void> {
  const { only, sample, seed = 1, workers = availableParallelism() } = command.parse().opts<Options>();
  const choice = new Choice(command.args, sample, seed);
  const scores = [];
  for (const [side, run] of Object.entries(RUNS)) {
    const score = (only ?? side) === side ? await run(choice, workers) : undefined;
    if (score) scores.push({ side, ...score });
  }
  if (scores.length === 0) {
    throw new InputError(`no fault's name contains ${command.args.map(quote).join(' or ')}; try a module's name`);
  }
  for (const { side, lines } of scores) console.log(['', `Faults in the ${side}:`, ...lines].join('\n'));
  process.exitCode = scores.every(({ passed }) => passed) ? 0 : 1;
}

// The scratch checkouts are removed on exit, which a signal would bypass.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(2));

await mutate().catch((error) => {
  console.error(error instanceof InputError ? error.message : error);
  process.exit(2);
});
