// Follows the testbench's trace with models, which take their inputs from the script and not from the trace.

import { inputLevels } from '../../model/board/buttons.ts';
import { CYCLE_NS } from '../../model/board/clock.ts';
import { InputError } from '../../model/errors.ts';
import type { Script } from '../../model/formats/script.ts';
import { type Trace, toSlice, type Variable } from '../../model/formats/vcd/trace.ts';
import type { Design } from '../../model/kit/design.ts';
import { type Column, Samples, type TracedColumn } from './compare/columns.ts';
import { Comparator, type ComparatorOptions } from './compare/comparator.ts';
import { CHIP_SCOPE, FIRST_EDGE_NS, INPUT_DELAY_NS, TESTBENCH } from './icarus/testbench.ts';

export class Lockstep {
  /** How many cycles Icarus has finished. */
  cycles = 0;
  private readonly trace: Trace;
  /** By path, with no backslash before a memory word's name. */
  private readonly variables: ReadonlyMap<string, Variable>;
  private readonly pairs: { samples: Samples; comparator: Comparator }[] = [];

  constructor(trace: Trace, script: Script) {
    this.trace = trace;
    this.variables = new Map(trace.variables.map((variable) => [variable.path.replaceAll('\\', ''), variable]));
    const reset = this.variables.get(`${TESTBENCH}.rst_n`);
    if (!reset) throw new InputError("the Verilog's own $dumpvars displaces the testbench's; take it out");
    const rst_n = trace.probe(reset);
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
        if (!samples.isStale) continue;
        samples.latch();
        comparator.noteSamples();
      }
    });
  }

  /** The testbench's wires on the chip's outputs. */
  findPins(pins: readonly Column[]): TracedColumn[] {
    return pins.map((pin) => {
      const variable = this.variables.get(`${TESTBENCH}.${pin.path}`) as Variable;
      return { ...pin, slices: [{ variable, low: pin.low, width: pin.width }] };
    });
  }

  /** Those of `signals` that the Verilog has, at the same width. */
  findInside(signals: readonly Column[]): TracedColumn[] {
    return signals.flatMap((signal) => {
      const variable = this.variables.get(`${CHIP_SCOPE}.${signal.path}`);
      return variable?.width === signal.width ? { ...signal, slices: [toSlice(variable)] } : [];
    });
  }

  compare(design: Design, columns: readonly TracedColumn[], options?: ComparatorOptions): Comparator {
    const samples = new Samples(this.trace, columns);
    const comparator = new Comparator(design, samples, options);
    this.pairs.push({ samples, comparator });
    return comparator;
  }
}
