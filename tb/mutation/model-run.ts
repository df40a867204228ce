// Plants single faults in the original chip's model, one at a time, and runs the simulation tests on each.

import { readdirSync, readFileSync } from 'node:fs';
import { InputError } from '../../model/errors.ts';
import { CHECKS, checksFor, runChecks } from './checks.ts';
import type { Choice } from './choice.ts';
import { type Fault, faultsIn } from './faults.ts';
import { MODEL_SLIPS } from './model-slips.ts';
import { CANNOT_REACH_A_PIN } from './model-survivors.ts';
import { type Outcome, type Score, score } from './score.ts';
import { ScratchCheckout } from './scratch-checkout.ts';

const CHIP_FOLDER = 'model/chip';

/** Leaves out those that the kit refuses, and those that give the real circuit or that of an earlier fault. */
async function distinctFaults(checkout: ScratchCheckout, choice: Choice): Promise<Fault[]> {
  const paths = readdirSync(CHIP_FOLDER).map((file) => `${CHIP_FOLDER}/${file}`);
  const candidates = paths.sort().flatMap((path) => faultsIn(path, readFileSync(path, 'utf8'), MODEL_SLIPS));
  const seen = new Set([undefined, await checkout.circuitText()]);
  const faults: Fault[] = [];
  for (const fault of choice.from(candidates)) {
    const circuit = await checkout.withFault(fault, () => checkout.circuitText());
    if (!seen.has(circuit)) faults.push(fault);
    seen.add(circuit);
  }
  return faults;
}

async function tryAll(faults: readonly Fault[], checkouts: readonly ScratchCheckout[]): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  const waiting = faults.values();
  const work = async (checkout: ScratchCheckout): Promise<void> => {
    for (const fault of waiting) {
      const failure = await checkout.withFault(fault, () => runChecks(checkout, checksFor(fault.path)));
      outcomes.push({ fault: fault.name, caughtBy: failure?.check });
      console.log(`${outcomes.length}/${faults.length} ${fault.name}\n  ${failure?.test ?? 'SURVIVED'}`);
    }
  };
  await Promise.all(checkouts.map(work));
  return outcomes;
}

/** Gives nothing if no fault of the model is chosen. */
export async function mutateModel(choice: Choice, workers: number): Promise<Score | undefined> {
  const checkouts = Array.from({ length: workers }, () => new ScratchCheckout());
  const faults = await distinctFaults(checkouts[0], choice);
  if (faults.length === 0) return undefined;
  console.log(`${faults.length} faults to try in the model, once the tests have passed without any`);
  const failure = await runChecks(checkouts[0], CHECKS);
  if (failure) throw new InputError(`a test fails with no fault planted; fix it first: ${failure.test}`);
  return score(await tryAll(faults, checkouts), choice.reasonsFor(faults, CANNOT_REACH_A_PIN));
}
