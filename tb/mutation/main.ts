// npm run mutate. Plants single faults in the original chip's model, one at a time, and runs the simulation tests on
// each. Exit status: 0 every survivor is explained, 1 one is not, 2 bad usage or a run that broke.

import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { Command, Option } from 'commander';
import { InputError, quote } from '../../model/errors.ts';
import { CHECKS, checksFor, runChecks } from './checks.ts';
import { type Fault, faultsIn } from './faults.ts';
import { type Outcome, score } from './score.ts';
import { CANNOT_REACH_A_PIN } from './survivors.ts';
import { Workspace } from './workspace.ts';

const CHIP_FOLDER = 'model/chip';
const WORKER_COUNTS = Array.from({ length: availableParallelism() }, (_, n) => `${n + 1}`);

const command = new Command('npm run mutate --')
  .description('Measures how many single faults in the chip the simulation tests catch.')
  .argument('[text...]', 'try only the faults whose names contain one of these')
  .addOption(new Option('--workers <n>', 'faults to try at once (default: one a core)').choices(WORKER_COUNTS))
  .addHelpText('after', '\nExample:\n  npm run mutate -- spi_driver "game_core SEND"')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2))
  .parse();

function isChosen(fault: string): boolean {
  return command.args.length === 0 || command.args.some((text) => fault.includes(text));
}

/** Leaves out those that the kit refuses, and those that give the real circuit or that of an earlier fault. */
async function distinctFaults(workspace: Workspace): Promise<Fault[]> {
  const paths = readdirSync(CHIP_FOLDER).map((file) => `${CHIP_FOLDER}/${file}`);
  const candidates = paths.sort().flatMap((path) => faultsIn(path, readFileSync(path, 'utf8')));
  const seen = new Set([undefined, await workspace.circuitText()]);
  const faults: Fault[] = [];
  for (const fault of candidates.filter(({ name }) => isChosen(name))) {
    const circuit = await workspace.withFault(fault, () => workspace.circuitText());
    if (!seen.has(circuit)) faults.push(fault);
    seen.add(circuit);
  }
  return faults;
}

async function tryAll(faults: readonly Fault[], workspaces: readonly Workspace[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const waiting = faults.values();
  const work = async (workspace: Workspace): Promise<void> => {
    for (const fault of waiting) {
      const failure = await workspace.withFault(fault, () => runChecks(workspace, checksFor(fault.path)));
      outcomes.push({ fault: fault.name, caughtBy: failure?.check });
      console.log(`${outcomes.length}/${faults.length} ${fault.name}\n  ${failure?.test ?? 'SURVIVED'}`);
    }
  };
  await Promise.all(workspaces.map(work));
  return outcomes;
}

async function mutate(): Promise<void> {
  const workers = Number(command.opts().workers ?? WORKER_COUNTS.length);
  const workspaces = Array.from({ length: workers }, () => new Workspace());
  const faults = await distinctFaults(workspaces[0]);
  if (faults.length === 0) {
    throw new InputError(`no fault's name contains ${command.args.map(quote).join(' or ')}; try a module's name`);
  }
  console.log(`${faults.length} faults to try, once the tests have passed without any`);
  const failure = await runChecks(workspaces[0], CHECKS);
  if (failure) throw new InputError(`a test fails with no fault planted; fix it first: ${failure.test}`);
  const reasons = new Map([...CANNOT_REACH_A_PIN].filter(([fault]) => isChosen(fault)));
  const { lines, passed } = score(await tryAll(faults, workspaces), reasons);
  console.log(['', ...lines].join('\n'));
  process.exitCode = passed ? 0 : 1;
}

// Workspaces are removed on exit, which a signal would bypass.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(2));

await mutate().catch((error) => {
  console.error(error instanceof InputError ? error.message : error);
  process.exit(2);
});
