// The panel acts on each edge of MAX_CLK and MAX_CS. So a pulse on one of them within a cycle is a fault, although the
// value at the end of the cycle, which is all that a comparator sees, may be right.

import type { Probe, Trace } from '../../formats/trace/trace.ts';
import type { TracedColumn } from './columns.ts';
import type { Mismatch } from './mismatch.ts';

/** Anything shorter, as a part of the clock's period, is taken for the glitch of gates that are settling. */
const SHORTEST_PULSE = 1 / 4;
const EDGE_PINS = ['MAX_CLK', 'MAX_CS'];

interface Line {
  readonly name: string;
  readonly probe: Probe;
  /** Undefined while it is unknown. */
  level: number | undefined;
  /** The clock's edge before its last change, and the time of that change. */
  edge: number;
  time: number;
}

export class PulseFinder {
  private readonly lines: readonly Line[];
  private first: { edge: number; name: string; level: number } | undefined;
  /** A reset changes the outputs at any moment, and its effect may be delayed into the next cycle. */
  private lastEdgeOfReset = 0;

  constructor(trace: Trace, outputs: readonly TracedColumn[]) {
    this.lines = outputs
      .filter(({ name }) => EDGE_PINS.includes(name))
      .map(({ name, slices }) => ({ name, probe: trace.probe(slices[0]), level: undefined, edge: -1, time: 0 }));
  }

  /** To be called whenever the outputs or the reset may have changed. `edge` counts the clock's rising edges. */
  step(time: number, edge: number, period: number, isInReset: boolean): void {
    if (isInReset) this.lastEdgeOfReset = edge + 1;
    for (const line of this.lines) {
      const level = line.probe.unknown ? undefined : line.probe.value;
      if (level === line.level) continue;
      const isPulse = edge === line.edge && time - line.time >= SHORTEST_PULSE * period && edge > this.lastEdgeOfReset;
      if (isPulse && line.level !== undefined) this.first ??= { edge, name: line.name, level: line.level };
      [line.level, line.edge, line.time] = [level, edge, time];
    }
  }

  /** The first pulse. `firstEdge` is the number of the edge of cycle 0. */
  mismatch(firstEdge: number): Mismatch | undefined {
    if (!this.first) return undefined;
    const { edge, name, level } = this.first;
    const cycle = edge - firstEdge;
    const difference = { name, width: 1, labels: undefined, model: [1 - level], trace: [level] };
    return { cycle, from: cycle, differences: [difference], states: [], isPulse: true };
  }
}
