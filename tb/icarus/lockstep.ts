// Follows the testbench's trace with models, which take their inputs from the script and not from the trace.

import { CYCLE_NS } from '../../model/board/clock.ts';
import { inputLevels } from '../../model/board/inputs.ts';
import type { Trace } from '../../model/formats/trace/trace.ts';
import type { Design } from '../../model/kit/design.ts';
import type { Script } from '../../model/script.ts';
import { Samples, type TracedColumn } from '../../model/verify/lockstep/columns.ts';
import { Comparator, type ComparatorOptions } from '../../model/verify/lockstep/comparator.ts';
import type { Mismatch } from '../../model/verify/lockstep/mismatch.ts';
import { OutputDelay } from '../../model/verify/lockstep/output-delay.ts';
import { PulseFinder } from '../../model/verify/lockstep/pulse-finder.ts';
import { mismatchInReset } from '../../model/verify/lockstep/reset-outputs.ts';
import type { Dump } from './dump.ts';
import { FIRST_EDGE_NS, INPUT_DELAY_NS } from './testbench.ts';

export class Lockstep {
  /** How many cycles Icarus has finished. */
  cycles = 0;
  private readonly trace: Trace;
  private readonly pairs: { samples: Samples; comparator: Comparator }[] = [];
  /** These two follow the first comparator's samples. */
  private pulses: PulseFinder | undefined;
  private inReset: Mismatch | undefined;

  /** The first comparator is to have the pins. With `mayHaveDelays`, their delay is allowed for. */
  constructor(dump: Dump, script: Script, mayHaveDelays: boolean) {
    const { trace } = dump;
    this.trace = trace;
    const rst_n = trace.probe(dump.port('rst_n'));
    const changes = inputLevels(script.events);
    const delay = new OutputDelay();
    let next = changes.next().value;
    let wasRunning = false;
    trace.onStep((time) => {
      // A cycle's values are the last before the next edge, or before the reset that comes ahead of that edge.
      const isRunning = rst_n.value === 1;
      const lead = isRunning ? 0 : CYCLE_NS - INPUT_DELAY_NS;
      this.cycles = Math.max(this.cycles, Math.min(script.end, Math.floor((time + lead - FIRST_EDGE_NS) / CYCLE_NS)));
      for (; next && next.cycle < this.cycles; next = changes.next().value) {
        for (const { comparator } of this.pairs) {
          comparator.drive(next.cycle, 'ui_in', next.ui_in);
          comparator.drive(next.cycle, 'rst_n', next.rst_n);
        }
      }
      if (isRunning && time >= FIRST_EDGE_NS && this.pairs[0].samples.isStale) delay.note(time % CYCLE_NS);
      if (time === FIRST_EDGE_NS - CYCLE_NS) {
        const [{ samples }] = this.pairs;
        this.inReset = mismatchInReset(script.chip.design, samples.columns, samples.values);
      }
      const isCutShort = mayHaveDelays && wasRunning && !isRunning && delay.mayExceed(INPUT_DELAY_NS);
      wasRunning = isRunning;
      for (const { samples, comparator } of this.pairs) {
        if (isCutShort) comparator.excuse(this.cycles - 1);
        comparator.compareUntil(this.cycles);
        samples.latch();
      }
      this.pulses?.step(time, Math.floor(time / CYCLE_NS), CYCLE_NS, !isRunning);
    });
  }

  /** What the comparators cannot see, as they take one value a cycle. */
  get mismatchBetweenCycles(): Mismatch | undefined {
    return this.inReset ?? this.pulses?.mismatch(FIRST_EDGE_NS / CYCLE_NS);
  }

  compare(design: Design, columns: readonly TracedColumn[], options?: ComparatorOptions): Comparator {
    const samples = new Samples(this.trace, columns);
    const comparator = new Comparator(design, samples, options);
    this.pulses ??= new PulseFinder(samples);
    this.pairs.push({ samples, comparator });
    return comparator;
  }
}
