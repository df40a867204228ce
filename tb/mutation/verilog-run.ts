// Plants single faults in rtl/, one at a time, and has `compare` look for each.

import { fork } from 'node:child_process';
import { once } from 'node:events';
import { median } from '../bench/measure.ts';
import type { Choice } from './choice.ts';
import { type Outcome, type Score, score } from './score.ts';
import { type VerilogFault, verilogFaults } from './verilog-faults.ts';
import { CANNOT_REACH_A_PIN } from './verilog-survivors.ts';
import type { Trial } from './verilog-trial.ts';

/** Gives nothing if no fault of the Verilog is chosen. */
export async function mutateVerilog(choice: Choice, workers: number): Promise<Score | undefined> {
  const faults = choice.from(await verilogFaults());
  if (faults.length === 0) return undefined;
  console.log(`${faults.length} faults to try in the Verilog`);
  const trials = await tryAll(faults, workers);
  const counting = (outcome: Trial['outcome']): number =>
    [...trials.values()].filter((one) => one.outcome === outcome).length;
  const outcomes = [...trials].flatMap(([{ name }, trial]): Outcome[] => {
    if (trial.outcome === 'caught') return [{ fault: name, caughtBy: trial.by }];
    return trial.outcome === 'survived' ? [{ fault: name }] : [];
  });
  const { lines, passed } = score(outcomes, choice.reasonsFor(faults, CANNOT_REACH_A_PIN));
  const leftOut = `of ${faults.length} edits, the reader refuses ${counting('refused')}, and the proof shows that ${counting('same circuit')} change nothing`;
  return { lines: [...lines, leftOut, ...describeTimes([...trials.values()])], passed };
}

async function tryAll(faults: readonly VerilogFault[], workers: number): Promise<Map<VerilogFault, Trial>> {
  const trials = new Map<VerilogFault, Trial>();
  const waiting = faults.values();
  const work = async (): Promise<void> => {
    const child = fork(new URL('./verilog-trial.js', import.meta.url));
    process.on('exit', () => child.kill());
    const ended = new AbortController();
    child.once('exit', () => ended.abort(new Error('a trial broke off')));
    await once(child, 'message', ended);
    for (const fault of waiting) {
      child.send(fault);
      const [trial]: Trial[] = await once(child, 'message', ended);
      trials.set(fault, trial);
      const result =
        trial.outcome === 'caught'
          ? `${trial.seconds.toFixed(1)} s, ${trial.by}: ${trial.title}`
          : trial.outcome.toUpperCase();
      console.log(`${trials.size}/${faults.length} ${fault.name}\n  ${result}`);
    }
    child.disconnect();
  };
  await Promise.all(Array.from({ length: workers }, work));
  return trials;
}

function describeTimes(trials: readonly Trial[]): string[] {
  const times = trials.flatMap((trial) => (trial.outcome === 'caught' ? trial.seconds : []));
  if (times.length === 0) return [];
  const [usual, longest] = [median(times), Math.max(...times)].map((seconds) => seconds.toFixed(1));
  return [`CPU time to a report, with Yosys already loaded: median ${usual} s, longest ${longest} s`];
}
