import { type CheckOptions, TraceCheck, type TraceVerdict } from '../../../model/verify/replay/trace-check.ts';
import { formatVerdict } from '../../../model/verify/report.ts';
import { commandLine } from '../../host/command-line.ts';
import { print } from '../../host/outputs.ts';
import { readTrace } from '../../host/read-trace.ts';

export async function checkTrace(path: string, options: CheckOptions): Promise<void> {
  const { map, timerShift } = options;
  const check = await readTrace(path, (trace) => new TraceCheck(trace, options));
  const verdict = check.verdict();
  if (verdict.mismatch) process.exitCode = 1;
  print(`${formatVerdict(verdict, 'trace')}${verdict.mismatch ? '\n' : ''}${describeReplay(verdict)}`);
  if (!verdict.mismatch) return;
  const pairs = [...(map ?? [])].map(([pin, signal]) => `${pin}=${signal}`);
  const shift = timerShift === undefined ? [] : ['--timer-shift', String(timerShift)];
  const words = ['check', path, '--chip', verdict.chip.name, ...shift, ...(map ? ['--map', ...pairs] : [])];
  print(`\nTo see it again:\n  ${commandLine(words)}\n`);
}

function describeReplay({ chip, clock, reset, released, absent }: TraceVerdict): string {
  const { TIMER_SHIFT } = chip.parameters;
  const lines = [
    ...(absent.length > 0 ? [`Not in the trace: ${absent.join(', ')}`] : []),
    `Reset: ${reset}, released at #${released}; cycles count from there`,
    `Clock: ${clock ?? 'none found, so 10 MHz is assumed; if there is one, name it with --map clk=SIGNAL'}`,
    ...(TIMER_SHIFT > 0 ? [`Timer: TIMER_SHIFT is ${TIMER_SHIFT}, where the real chip has 0`] : []),
  ];
  return `${lines.join('\n')}\n`;
}
