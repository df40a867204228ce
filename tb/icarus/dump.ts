// The trace that the testbench writes, with its signals found by the model's names.

import { WIDEST_PROBE } from '../../model/formats/trace/probe.ts';
import type { Trace, Variable } from '../../model/formats/trace/trace.ts';
import type { Column, TracedColumn } from '../../model/verify/lockstep/columns.ts';
import { TESTBENCH } from './testbench.ts';

export class Dump {
  readonly trace: Trace;
  /** By path, with no backslash before a memory word's name. */
  private readonly variables: ReadonlyMap<string, Variable>;

  constructor(trace: Trace) {
    this.trace = trace;
    this.variables = new Map(trace.variables.map((variable) => [variable.path.replaceAll('\\', ''), variable]));
  }

  /** The testbench's wire on one of the chip's ports. */
  port(name: string): Variable {
    return this.variables.get(`${TESTBENCH}.${name}`) as Variable;
  }

  /** The width that the Verilog gives to the model's signal at `path`, if it has it. */
  widthOf(path: string): number | undefined {
    return this.inside(path)?.width;
  }

  findPins(pins: readonly Column[]): TracedColumn[] {
    return pins.map((pin) => ({ ...pin, slices: [{ variable: this.port(pin.path), low: pin.low, width: pin.width }] }));
  }

  /** Those of `signals` that the Verilog has, at whatever width it gives them. */
  findInside(signals: readonly Column[]): TracedColumn[] {
    return signals.flatMap((signal) => {
      const variable = this.inside(signal.path);
      return variable
        ? { ...signal, slices: [{ variable, low: 0, width: Math.min(variable.width, WIDEST_PROBE) }] }
        : [];
    });
  }

  private inside(path: string): Variable | undefined {
    return this.variables.get(`${TESTBENCH}.dut.${path}`);
  }
}
