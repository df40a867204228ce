// Plants single faults in the original chip's model, one at a time, and runs the simulation tests on each.

import { readdirSync, readFileSync } from 'node:fs';
import { InputError } from '../../model/errors.ts';
import { CHECKS, checksFor, runChecks } from './checks.ts';
import type { Choice } from './choice.ts';
import { type Fault, faultsIn } from './faults.ts';
import { MODEL_SLIPS } from './model-slips.ts';
import { CANNOT_REACH_A_PIN } from './model-survivors.ts';
import { type Outcome, type Score, score } from './score.ts';
import { Workspace } from './workspace.ts';

const CHIP_FOLDER = 'model/chip';

/** Leaves out those that the kit refuses, and those that give the real circuit or that of an earlier fault. */
async function distinctFaults(workspace: Workspace, choice: Choice): Promise<Fault[]> {
  const paths = readdirSync(CHIP_FOLDER).map((file) => `${CHIP_FOLDER}/${file}`);
  const candidates = paths.sort().flatMap((path) => faultsIn(path, readFileSync(path, 'utf8'), MODEL_SLIPS));
  const seen = new Set([undefined, await workspace.circuitText()]);
  const faults: Fault[] = [];
  for (const fault of choice.from(candidates)) {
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

/** Gives nothing if no fault of the model is chosen. */
export async function mutateModel(choice: Choice, workers: number): Promise<Score | undefined> {
  const workspaces = Array.from({ length: workers }, () => new Workspace());
  const faults = await distinctFaults(workspaces[0], choice);
  if (faults.length === 0) return undefined;
  console.log(`${faults.length} faults to try in the model, once the tests have passed without any`);
  const failure = await runChecks(workspaces[0], CHECKS);
  if (failure) throw new InputError(`a test fails with no fault planted; fix it first: ${failure.test}`);
  return score(await tryAll(faults, workspaces), choice.reasonsFor(faults, CANNOT_REACH_A_PIN));
}
