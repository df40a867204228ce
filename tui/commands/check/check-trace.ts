import { CYCLE_NS } from '../../../model/board/clock.ts';
import { formatTime } from '../../../model/board/time.ts';
import { InputError } from '../../../model/errors.ts';
import { scriptLines } from '../../../model/formats/script.ts';
import { type CheckOptions, TraceCheck, type TraceVerdict } from '../../../model/verify/replay/trace-check.ts';
import type { Sides } from '../../../model/verify/replay/trial.ts';
import { abridged, formatUnexercised, formatVerdict } from '../../../model/verify/report.ts';
import { unexercisedBy } from '../../../model/verify/unexercised.ts';
import { commandLine, pathWord } from '../../host/command-line.ts';
import { print, printAside, withOutputs } from '../../host/outputs.ts';
import { readTrace } from '../../host/read-trace.ts';
import { ignoreWords } from '../options/ignore.ts';
import { timerShiftWords } from '../options/timer-shift.ts';

export interface CheckCommandOptions extends CheckOptions {
  readonly record?: string;
}

export async function checkTrace(path: string, options: CheckCommandOptions): Promise<void> {
  const { map, record } = options;
  if (options.fc16 && options.chip !== 'arcade')
    throw new InputError('--fc16 is for the arcade chip; add --chip arcade');
  const verdict = await withOutputs([path], async (outputs) => {
    const script = record === undefined ? undefined : outputs.open('--record', record);
    const verdict = await judge(path, { ...options, readsAll: script !== undefined });
    if (verdict.mismatch) process.exitCode = 1;
    if (script) for (const line of scriptLines(verdict)) script.write(line);
    return verdict;
  });

  const say = record === '-' ? printAside : print;
  const { chip, mismatch, otherBuild } = verdict;
  say(formatVerdict(verdict, 'trace', describeReplay(verdict)));
  if (!mismatch) say(formatUnexercised(unexercisedBy(verdict), { timing: untestedTiming(verdict) }));
  if (otherBuild) {
    const { TIMER_SHIFT, FC16 } = otherBuild.parameters;
    const isTimer = TIMER_SHIFT !== chip.parameters.TIMER_SHIFT;
    const [setting, option] = isTimer
      ? [`TIMER_SHIFT is ${TIMER_SHIFT}`, `--timer-shift ${TIMER_SHIFT}`]
      : [`FC16 is ${FC16}`, '--fc16'];
    say(`\nThe trace agrees on every cycle if ${setting}; if the Verilog was built so, use ${option}\n`);
  }
  if (record !== undefined && record !== '-') {
    const caveat = chip.parameters.TIMER_SHIFT > 0 ? ", though with the real chip's timer" : '';
    say(`\nTo replay its presses${caveat}:\n  ${commandLine(['play', '--script', pathWord(record)])}\n`);
  }
  if (!mismatch) return;
  const words = [
    ...['check', pathWord(path), '--chip', chip.name],
    ...[...timerShiftWords(options.timerShift), ...(options.fc16 ? ['--fc16'] : []), ...ignoreWords(options.ignore)],
    ...(map ? ['--map', ...[...map].map(([pin, signal]) => `${pin}=${signal}`)] : []),
  ];
  say(`\nTo see it again:\n  ${commandLine(words)}\n`);
}

async function judge(path: string, options: CheckOptions): Promise<TraceVerdict> {
  let check = undefined as TraceCheck | undefined;
  try {
    await readTrace(path, (trace) => {
      check = new TraceCheck(trace, options);
    });
  } catch (error) {
    // A simulation that was killed leaves its trace cut off. A mismatch before the cut is still a mismatch.
    const verdict = error instanceof InputError && !options.readsAll ? check?.mismatchSoFar() : undefined;
    if (verdict) return verdict;
    throw error;
  }
  return (check as TraceCheck).verdict();
}

function describeReplay({ signals, isClockGuessed, released, dumpStop, sides, absent }: TraceVerdict): string[] {
  const guess = isClockGuessed ? ', by its name; if it is another, name that with --map clk=SIGNAL' : '';
  const clock = signals.clock
    ? signals.clock + guess
    : 'none found, so 10 MHz is assumed; if there is one, name it with --map clk=SIGNAL';
  const stop = dumpStop && `#${dumpStop.timestamp} (${formatTime(Math.round(dumpStop.time / CYCLE_NS))})`;
  return [
    ...(absent.length > 0 ? [`Not in the trace: ${absent.join(', ')}`] : []),
    `Outputs: ${abridged(signals.outputs)}`,
    `Keys: ${abridged(signals.keys)}${sides ? `; those that change on the clock's edge are read ${describeSides(sides)}` : ''}`,
    `Reset: ${signals.reset}, released at #${released}; cycles count from there`,
    `Clock: ${clock}`,
    ...(stop ? [`The dump stops at ${stop} with $dumpoff, so nothing after that was compared`] : []),
  ];
}

function untestedTiming({ unsettled, signals }: TraceVerdict): string[] {
  const inputs = [...(unsettled.reset ? ['reset'] : []), ...(unsettled.keys ? ['a key'] : [])];
  const cause = signals.clock ? "it changes together with the clock's edge" : 'the trace has no clock';
  return inputs.length > 0 ? [`on which cycle ${inputs.join(' or ')} is first seen, as ${cause}`] : [];
}

function describeSides(sides: Sides): string {
  if (sides === 'mixed') return 'some as before it and some as after, since they race with it';
  return sides.keysLead ? 'as just before it' : 'as just after it';
}
