// Follows the testbench's trace with models, which take their inputs from the script and not from the trace.

import type { Dump } from '../../../tb/icarus/dump.ts';
import { FIRST_EDGE_NS, INPUT_DELAY_NS } from '../../../tb/icarus/testbench.ts';
import { CYCLE_NS } from '../../board/clock.ts';
import { inputLevels } from '../../board/inputs.ts';
import type { Trace } from '../../formats/trace/trace.ts';
import type { Design } from '../../kit/design.ts';
import type { Script } from '../../script.ts';
import { Samples, type TracedColumn } from './columns.ts';
import { Comparator, type ComparatorOptions } from './comparator.ts';

export class Lockstep {
  /** How many cycles Icarus has finished. */
  cycles = 0;
  private readonly trace: Trace;
  private readonly pairs: { samples: Samples; comparator: Comparator }[] = [];

  constructor(dump: Dump, script: Script) {
    const { trace } = dump;
    this.trace = trace;
    const rst_n = trace.probe(dump.port('rst_n'));
    const changes = inputLevels(script.events);
    let next = changes.next().value;
    trace.onStep((time) => {
      // A cycle's values are the last before the next edge, or before the reset that comes ahead of that edge.
      const lead = rst_n.value === 0 ? CYCLE_NS - INPUT_DELAY_NS : 0;
      this.cycles = Math.max(this.cycles, Math.min(script.end, Math.floor((time + lead - FIRST_EDGE_NS) / CYCLE_NS)));
      for (; next && next.cycle < this.cycles; next = changes.next().value) {
        for (const { comparator } of this.pairs) {
          comparator.drive(next.cycle, 'ui_in', next.ui_in);
          comparator.drive(next.cycle, 'rst_n', next.rst_n);
        }
      }
      for (const { samples, comparator } of this.pairs) {
        comparator.compareUntil(this.cycles);
        samples.latch();
      }
    });
  }

  compare(design: Design, columns: readonly TracedColumn[], options?: ComparatorOptions): Comparator {
    const samples = new Samples(this.trace, columns);
    const comparator = new Comparator(design, samples, options);
    this.pairs.push({ samples, comparator });
    return comparator;
  }
}
