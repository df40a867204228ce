// What is compared: named bits of the model, each beside the same bits in a trace.

import type { Probe, Slice, Trace } from '../../formats/trace/trace.ts';
import type { Signal } from '../../kit/signal.ts';
import { PORT_WIDTHS } from '../../ports.ts';
import { IndexSet } from './index-set.ts';

/** A value with any bit x or z. */
export const UNKNOWN = -1;

/** `width` bits of the model's signal at `path`, from bit `low`. */
export interface Column {
  readonly name: string;
  readonly path: string;
  readonly low: number;
  readonly width: number;
}

/** Every output bit of a Tiny Tapeout top, under the name that the board gives it. */
export const OUTPUT_PINS: readonly Column[] = [
  { name: 'MAX_DIN', path: 'uo_out', low: 0, width: 1 },
  { name: 'MAX_CLK', path: 'uo_out', low: 1, width: 1 },
  { name: 'MAX_CS', path: 'uo_out', low: 2, width: 1 },
  { name: 'uo_out[3]', path: 'uo_out', low: 3, width: 1 },
  { name: 'HEX0', path: 'uo_out', low: 4, width: 4 },
  { name: 'HEX1', path: 'uio_out', low: 0, width: 4 },
  { name: 'uio_out[7:4]', path: 'uio_out', low: 4, width: 4 },
  { name: 'uio_oe', path: 'uio_oe', low: 0, width: 8 },
];

/** The outputs that are wired to something, and have a name of their own. */
export const BOARD_PINS = OUTPUT_PINS.filter(({ name, path }) => !name.startsWith(path));

export function wholePort(name: string): Column {
  return { name, path: name, low: 0, width: PORT_WIDTHS.get(name) as number };
}

export function pinBit(name: string, bit: number): string {
  return `${name}[${bit}]`;
}

/** Each bit in Tiny Tapeout's terms, lowest first. */
export function bitsOf({ path, low, width }: Column): string[] {
  return Array.from({ length: width }, (_, n) => pinBit(path, low + n));
}

/** The column's bits of its signal's value. */
export function partOf({ low, width }: Column, value: number): number {
  return (value << (32 - low - width)) >>> (32 - width);
}

export function isPin(name: string): boolean {
  return !name.includes('.');
}

export function columnsOf(signals: readonly Signal[]): Column[] {
  return signals.map(({ path, width }) => ({ name: path, path, low: 0, width }));
}

/** A column, and where a trace has its bits, lowest first. */
export interface TracedColumn extends Column {
  readonly slices: readonly Slice[];
}

/** The values of columns in a trace, as they stood when last latched. */
export class Samples {
  readonly columns: readonly Column[];
  readonly values: Float64Array;
  private readonly stale: IndexSet;
  private readonly followers: IndexSet[] = [];
  private readonly probes: readonly (readonly { probe: Probe; weight: number }[])[];

  constructor(trace: Trace, columns: readonly TracedColumn[]) {
    this.columns = columns;
    this.values = new Float64Array(columns.length).fill(UNKNOWN);
    this.stale = new IndexSet(columns.length);
    this.probes = columns.map(({ slices }, column) => {
      let weight = 1;
      return slices.map((slice) => {
        const part = { probe: trace.probe(slice, () => this.stale.add(column)), weight };
        weight *= 2 ** slice.width;
        return part;
      });
    });
  }

  /** Whether the trace has moved on since the last `latch`. */
  get isStale(): boolean {
    return this.stale.size > 0;
  }

  /** A set to which each `latch` adds the columns that it may have changed. */
  follow(): IndexSet {
    const changed = new IndexSet(this.columns.length);
    this.followers.push(changed);
    return changed;
  }

  latch(): void {
    const { stale, followers } = this;
    for (let n = 0; n < stale.size; n++) {
      const column = stale.items[n];
      let value = 0;
      let unknown = 0;
      for (const { probe, weight } of this.probes[column]) {
        value += weight * probe.value;
        unknown |= probe.unknown;
      }
      this.values[column] = unknown === 0 ? value : UNKNOWN;
      for (const changed of followers) changed.add(column);
    }
    stale.clear();
  }
}
