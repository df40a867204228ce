import { type ChipName, getChip } from '../../model/board/chips.ts';
import { formatVerdict } from '../../tb/cosim/report.ts';
import { TraceCheck, type TraceVerdict } from '../../tb/cosim/trace-check.ts';
import type { PinMap } from '../commands/map-option.ts';
import { print } from '../io/outputs.ts';
import { readTrace } from '../io/read-trace.ts';
import { commandLine } from './command-line.ts';

export interface CheckOptions {
  readonly chip?: ChipName;
  readonly map?: PinMap;
}

export async function checkTrace(path: string, { chip, map }: CheckOptions): Promise<void> {
  const check = await readTrace(path, (trace) => new TraceCheck(trace, getChip(chip), map));
  const verdict = check.verdict();
  if (verdict.mismatch) process.exitCode = 1;
  print(`${formatVerdict(verdict, 'trace')}${verdict.mismatch ? '\n' : ''}${describeReplay(verdict)}`);
  if (!verdict.mismatch) return;
  const pairs = [...(map ?? [])].map(([pin, signal]) => `${pin}=${signal}`);
  const words = ['check', path, '--chip', verdict.chip.name, ...(map ? ['--map', ...pairs] : [])];
  print(`\nTo see it again:\n  ${commandLine(words)}\n`);
}

function describeReplay({ clock, reset, released, absent }: TraceVerdict): string {
  const lines = [
    ...(absent.length > 0 ? [`Not in the trace: ${absent.join(', ')}`] : []),
    `Reset: ${reset}, released at #${released}; cycles count from there`,
    `Clock: ${clock ?? 'none found, so 10 MHz is assumed; if there is one, name it with --map clk=SIGNAL'}`,
  ];
  return `${lines.join('\n')}\n`;
}
