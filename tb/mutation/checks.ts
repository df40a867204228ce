// The simulation tests of `npm test` that judge the original chip, cheapest first. The proof is not among them.

import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Workspace } from './workspace.ts';

export interface Check {
  readonly name: string;
  /** A file or folder of tests. */
  readonly tests: string;
  readonly usesCommandLine?: boolean;
}

const MODULES = { name: 'module tests', tests: 'tb/tests/modules/' };

export const CHECKS: readonly Check[] = [
  MODULES,
  { name: 'errata', tests: 'tb/tests/errata/' },
  { name: 'recordings', tests: 'tb/tests/chip/recordings', usesCommandLine: true },
  { name: 'rules', tests: 'tb/tests/rules/' },
  { name: 'co-simulation', tests: 'tb/tests/cosim/', usesCommandLine: true },
];

/** Of the module tests, only those of the module at `path` can notice a fault in it. */
export function checksFor(path: string): Check[] {
  const tests = `${MODULES.tests}${basename(path, '.ts')}.test.ts`;
  return [...(existsSync(tests) ? [{ ...MODULES, tests }] : []), ...CHECKS.filter((check) => check !== MODULES)];
}

export interface Failure {
  readonly check: string;
  readonly test: string;
}

export async function runChecks(workspace: Workspace, checks: readonly Check[]): Promise<Failure | undefined> {
  for (const { name, tests, usesCommandLine } of checks) {
    if (usesCommandLine) await workspace.buildCommandLine();
    const test = await workspace.firstFailure(tests);
    if (test) return { check: name, test };
  }
  return undefined;
}
