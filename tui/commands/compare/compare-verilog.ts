import { type ChipName, DEFAULT_CHIP, getChip } from '../../../model/game/chips.ts';
import { compare } from '../../../model/verify/compare/compare.ts';
import type { Progress } from '../../../model/verify/compare/comparison.ts';
import { formatComparison } from '../../../model/verify/compare/report.ts';
import { roughly } from '../../../model/verify/compare/verdict.ts';
import type { Column } from '../../../model/verify/lockstep/columns.ts';
import { formatDiagnostic } from '../../../model/verilog/diagnostic.ts';
import { commandLine } from '../../host/command-line.ts';
import { loadVerilog } from '../../host/load-verilog.ts';
import { print } from '../../host/outputs.ts';
import { withStatus } from '../../host/progress.ts';
import { readProject } from '../../host/verilog-project.ts';
import { type VerilogOptions, verilogWords } from '../options/verilog.ts';
import { makeFolder, saveScripts } from './save-scripts.ts';

export interface CompareCommandOptions extends VerilogOptions {
  readonly chip?: ChipName;
  readonly ignore?: readonly Column[];
  readonly time?: number;
  readonly seed?: number;
  readonly proof: boolean;
  readonly save?: string;
  readonly json?: boolean;
}

export async function compareVerilog(paths: readonly string[], options: CompareCommandOptions): Promise<void> {
  const { ignore, time: seconds, seed, save, json } = options;
  const chip = getChip(options.chip);
  const project = await readProject(paths, options);
  const { design, warnings } = await loadVerilog(project);
  for (const warning of warnings) console.error(`warning: ${formatDiagnostic(warning)}`);
  if (save !== undefined) makeFolder(save);

  const prove = async (signal: AbortSignal) => {
    const { proveInThread } = await import('./proof-thread.ts');
    return proveInThread({ chip: chip.name, project, ignore }, signal);
  };
  // The first Ctrl-C ends the search and keeps what it has found.
  const stop = new AbortController();
  const interrupt = (): void => stop.abort();
  process.once('SIGINT', interrupt);
  const comparison = await withStatus((show) =>
    compare(design, chip, {
      ignore,
      seconds,
      seed,
      prove: options.proof ? prove : undefined,
      signal: stop.signal,
      onProgress: (progress) => show(() => statusOf(progress)),
    }),
  ).finally(() => process.off('SIGINT', interrupt));

  const { verdict, differences } = comparison;
  if (verdict === 'DIFFERS') process.exitCode = 1;
  else if (stop.signal.aborted && verdict !== 'PROVED') process.exitCode = 2;
  const scripts = json && save === undefined ? [] : differences.map(({ script }) => script);
  const files = saveScripts(scripts, save);
  const chosen = chip.name === DEFAULT_CHIP ? [] : ['--chip', chip.name];
  const play = ['play', '--rtl', ...paths, ...chosen, ...verilogWords(options)];
  const commands = files.map((file, n) => commandLine([...play, '--script', file, '--at', `${differences[n].stopAt}`]));
  if (!json) return print(formatComparison(comparison, commands));
  const saved = differences.map((difference, n) => ({ ...difference, file: files[n], command: commands[n] }));
  print(`${JSON.stringify({ paths, ...comparison, differences: saved }, undefined, 2)}\n`);
}

function statusOf({ activity, fraction, cycles }: Progress): string {
  return `comparing: ${Math.floor(100 * fraction)}%, ${roughly(cycles)} cycles, now ${activity}`;
}
