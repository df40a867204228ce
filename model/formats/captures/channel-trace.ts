// A logic analyser's capture as a trace: channels of one bit, each 0 or 1.

import { InputError } from '../../errors.ts';
import { type Probe, type Slice, type Trace, toSlice, type Variable } from '../trace/trace.ts';
import { BitsProbe } from '../vcd/values.ts';

export const MOST_CHANNELS = 1024;

export class ChannelTrace implements Trace {
  readonly file: string;
  readonly variables: readonly Variable[];
  readonly timescale: string | undefined;
  readonly isDumping = true;
  hasTrueTimes: boolean;
  isStopped = false;
  private ticks = 0;
  private readonly tickNs: number;
  /** These two are by channel. */
  private readonly levels: (number | undefined)[];
  private readonly probes: (BitsProbe | undefined)[];
  private readonly listeners: ((time: number) => void)[] = [];

  /** Times are counted in ticks of `tickNs`. If that is not known, a tick is taken as a microsecond. */
  constructor(file: string, names: readonly string[], tickNs: number | undefined) {
    if (names.length > MOST_CHANNELS) throw new InputError(`${file} has over ${MOST_CHANNELS} channels; export fewer`);
    this.file = file;
    this.variables = names.map((name, code) => ({ ...ONE_BIT, path: name, name, code }));
    this.timescale = tickNs === undefined ? undefined : `${Number(tickNs.toPrecision(6))}ns`;
    this.hasTrueTimes = tickNs !== undefined;
    this.tickNs = tickNs ?? 1000;
    this.levels = names.map(() => undefined);
    this.probes = names.map(() => undefined);
  }

  get time(): number {
    return this.ticks * this.tickNs;
  }

  get timestamp(): bigint {
    return BigInt(Math.round(this.ticks));
  }

  probe(bits: Variable | Slice, onChange?: () => void): Probe {
    const slice = toSlice(bits);
    const probe = new BitsProbe(slice, onChange, this.probes[slice.variable.code]);
    this.probes[slice.variable.code] = probe;
    return probe;
  }

  text({ code }: Variable): () => string {
    return () => String(this.levels[code] ?? 'x');
  }

  onStep(listener: (time: number) => void): void {
    this.listeners.push(listener);
  }

  stop(): void {
    this.isStopped = true;
  }

  /** Returns whether the level is a change. */
  setLevel(channel: number, level: number): boolean {
    if (level === this.levels[channel]) return false;
    this.levels[channel] = level;
    for (let probe = this.probes[channel]; probe !== undefined; probe = probe.next) probe.setNumber(level);
    return true;
  }

  /** Tells the listeners that the levels which have been set hold at `ticks`. */
  step(ticks: number): void {
    if (this.isStopped) return;
    this.ticks = ticks;
    for (const listener of this.listeners) listener(this.time);
  }
}

const ONE_BIT = { scope: '', type: 'wire', width: 1, left: 0, right: 0 };
