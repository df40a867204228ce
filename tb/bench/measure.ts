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

export function runNode(args: readonly string[], variables: Record<string, string> = {}): string {
  return execFileSync(process.execPath, args, {
    encoding: 'utf8',
    env: { ...PLAIN_ENVIRONMENT, XDG_CACHE_HOME: process.env.XDG_CACHE_HOME, ...variables },
    maxBuffer: 2 ** 30,
  });
}

/** Runs the command, and gives its wall time and its peak resident memory. */
export function measureCommand(
  args: readonly string[],
  options: SpawnSyncOptions = {},
): { seconds: number; megabytes: number } {
  const reportPeak = `process.on('exit', () => fs.writeSync(3, String(process.resourceUsage().maxRSS)));`;
  const program = `${reportPeak} import(${JSON.stringify(BIN)})`;
  const stdio: SpawnSyncOptions['stdio'] = ['ignore', 'ignore', 'inherit', 'pipe'];
  // A child's peak starts at the size of the process that forked it, so a small shell does the forking.
  const shell = ['-c', '"$@"; exit $?', 'sh', process.execPath];
  const started = performance.now();
  const { status, output } = spawnSync('sh', [...shell, '--eval', program, ...args], {
    ...options,
    stdio,
    env: PLAIN_ENVIRONMENT,
  });
  if (status !== 0) throw new Error(`snake-asic ${args.join(' ')} failed`);
  return { seconds: (performance.now() - started) / 1000, megabytes: Number(output[3]) / 1024 };
}

export function figure(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

export function millions(rate: number): string {
  return `${figure(rate / 1e6)} M cycles/s`;
}

/** What a section of the benchmark is given. */
export interface Setting {
  /** For its files. */
  readonly folder: string;
  /** Whether Verilator is to run all of the long game. */
  readonly whole?: boolean;
  readonly project?: readonly string[];
  /** The presses for the projects. */
  readonly script?: string;
}
