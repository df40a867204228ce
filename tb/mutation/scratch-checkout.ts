// A copy of the checkout to plant faults in, so that the real one is never touched.

import { execFile } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import type { Fault } from './faults.ts';

const COPIED = ['rtl', 'model', 'tb', 'tui', 'docs', 'dist', 'package.json', 'tsconfig.json', 'vitest.config.ts'];
/** Leaves out the arcade chip's tests, and those that test a test by planting a fault of their own. */
const JUDGES_THE_CHIP = '^(?!.*(arcade|a fault is shrunk))';
const LONGEST_RUN_MS = 20 * 60_000;

export class ScratchCheckout {
  private readonly folder = mkdtempSync(join(tmpdir(), 'snake-mutation-'));
  private readonly stop = new AbortController();

  constructor() {
    process.on('exit', () => {
      this.stop.abort();
      rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
    });
    for (const entry of COPIED) cpSync(entry, join(this.folder, entry), { recursive: true });
    symlinkSync(resolve('node_modules'), join(this.folder, 'node_modules'), 'junction');
  }

  async withFault<Result>({ path, text }: Fault, action: () => Promise<Result>): Promise<Result> {
    const file = join(this.folder, path);
    const original = readFileSync(file);
    writeFileSync(file, text);
    try {
      return await action();
    } finally {
      writeFileSync(file, original);
    }
  }

  /** What circuit.ts gives for the source as it now stands. */
  async circuitText(): Promise<string | undefined> {
    const entryPoints = [join(this.folder, 'tb/mutation/circuit.ts')];
    const { outputFiles } = await build({ entryPoints, bundle: true, format: 'esm', write: false });
    const { circuitText } = await import(
      `data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString('base64')}`
    );
    return circuitText();
  }

  async buildCommandLine(): Promise<void> {
    await this.node(['dist/tb/build/cli.js']);
  }

  /** Runs part of `npm test`, and names the first test that fails. A run that breaks in any other way is an error. */
  async firstFailure(tests: readonly string[]): Promise<string | undefined> {
    const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'main', ...tests];
    const quickly = ['--bail', '1', '--maxWorkers', '1', '--no-cache'];
    try {
      await this.node([...vitest, ...quickly, '--testNamePattern', JUDGES_THE_CHIP, '--reporter', 'tap-flat']);
      return undefined;
    } catch (error) {
      const { stdout = '' } = error as { stdout?: string };
      const failure = /^not ok \d+ - (.* > .*?)( # time=.*)?$/m.exec(stdout);
      // A busy machine must not raise the score.
      if (!failure || stdout.includes('Test timed out')) throw error;
      return failure[1];
    }
  }

  private node(args: readonly string[]): Promise<unknown> {
    const limits = {
      timeout: LONGEST_RUN_MS,
      killSignal: 'SIGKILL',
      maxBuffer: 2 ** 28,
      signal: this.stop.signal,
    } as const;
    return promisify(execFile)(process.execPath, args, { cwd: this.folder, ...limits });
  }
}
