// The simulation tests of `npm test` that judge the original chip, cheapest first. The proof is not among them.

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { ScratchCheckout } from './scratch-checkout.ts';

export interface Check {
  readonly name: string;
  /** Files or folders below tb/tests/. */
  readonly tests: readonly string[];
  readonly usesCommandLine?: boolean;
}

const TESTS = 'tb/tests/';
const MODULES = { name: 'module tests', tests: ['modules/'] };

export const CHECKS: readonly Check[] = [
  MODULES,
  { name: 'errata', tests: ['errata/'] },
  { name: 'recordings', tests: ['chip/recordings'], usesCommandLine: true },
  { name: 'rules', tests: ['rules/'] },
  { name: 'co-simulation', tests: ['cosim/games', 'cosim/random'] },
];

/** Of the module tests, only those of the module at `path` can notice a fault in it. */
export function checksFor(path: string): Check[] {
  const own = `modules/${basename(path, '.ts')}.test.ts`;
  const others = CHECKS.filter((check) => check !== MODULES);
  return existsSync(TESTS + own) ? [{ ...MODULES, tests: [own] }, ...others] : others;
}

export interface Failure {
  readonly check: string;
  readonly test: string;
}

export async function runChecks(checkout: ScratchCheckout, checks: readonly Check[]): Promise<Failure | undefined> {
  for (const { name, tests, usesCommandLine } of checks) {
    if (usesCommandLine) await checkout.buildCommandLine();
    const test = await checkout.firstFailure(tests.map((path) => TESTS + path));
    if (test) return { check: name, test };
  }
  return undefined;
}
