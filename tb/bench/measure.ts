// What every benchmark needs: repeated timing, the built command, and a row of the report.

import { execFileSync, type SpawnSyncOptions, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';

export const BIN = resolve(JSON.parse(readFileSync('package.json', 'utf8')).bin['snake-asic']);

/** Node reads these at start-up. They would slow an empty Node, and so flatter every ratio to it. */
const { NODE_EXTRA_CA_CERTS: _certificates, NODE_OPTIONS: _options, ...PLAIN_ENVIRONMENT } = process.env;

export interface Row {
  readonly work: string;
  readonly measured: string;
  /** Against the project's goal, where there is one. */
  readonly verdict?: string;
}

export function median(values: readonly number[]): number {
  return values.toSorted((one, other) => one - other)[values.length >> 1];
}

export function secondsFor(work: () => void): number {
  const started = performance.now();
  work();
  return (performance.now() - started) / 1000;
}

/** The median of each measurement. They take turns, so that a change in the machine's load touches all alike. */
export function medians(rounds: number, ...measurements: (() => number)[]): number[] {
  const results = Array.from({ length: rounds }, () => measurements.map((measure) => measure()));
  return measurements.map((_, n) => median(results.map((round) => round[n])));
}

export function runNode(args: readonly string[]): string {
  return execFileSync(process.execPath, args, { encoding: 'utf8', env: PLAIN_ENVIRONMENT, maxBuffer: 2 ** 30 });
}

/** Runs the command, and gives its wall time and its peak resident memory. */
export function measureCommand(
  args: readonly string[],
  options: SpawnSyncOptions = {},
): { seconds: number; megabytes: number } {
  const reportPeak = `process.on('exit', () => fs.writeSync(3, String(process.resourceUsage().maxRSS)));`;
  const program = `${reportPeak} import(${JSON.stringify(BIN)})`;
  const stdio: SpawnSyncOptions['stdio'] = ['ignore', 'ignore', 'inherit', 'pipe'];
  const started = performance.now();
  const { status, output } = spawnSync(process.execPath, ['--eval', program, ...args], {
    ...options,
    stdio,
    env: PLAIN_ENVIRONMENT,
  });
  if (status !== 0) throw new Error(`snake-asic ${args.join(' ')} failed`);
  return { seconds: (performance.now() - started) / 1000, megabytes: Number(output[3]) / 1024 };
}

function judge(isMet: (goal: number) => boolean, relation: string, goals: readonly number[], unit: string): string {
  const verdicts = goals.map(
    (goal, n) => `${['must', 'aim'][n]} ${relation} ${goal}${unit} ${isMet(goal) ? 'met' : 'MISSED'}`,
  );
  return verdicts.join(', ');
}

/** `goals` are what it must reach and, if there is a second, what we aim for. */
export function atLeast(value: number, goals: readonly number[], unit = '×'): string {
  return judge((goal) => value >= goal, '≥', goals, unit);
}

export function atMost(value: number, goals: readonly number[], unit = '×'): string {
  return judge((goal) => value <= goal, '≤', goals, unit);
}

export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}
