// A logic analyser's capture as a trace: channels of one bit, each 0 or 1.

import { InputError } from '../../errors.ts';
import { Trace, type Variable } from '../trace/trace.ts';

export const MOST_CHANNELS = 1024;
const ONE_BIT = { scope: '', type: 'wire', width: 1, left: 0, right: 0 };

export class ChannelTrace extends Trace {
  private ticks = 0;
  private readonly tickNs: number;
  private readonly levels: (number | undefined)[];

  /** Times are counted in ticks of `tickNs`. If that is not known, a tick is taken as a microsecond. */
  constructor(file: string, names: readonly string[], tickNs: number | undefined) {
    if (names.length > MOST_CHANNELS) throw new InputError(`${file} has over ${MOST_CHANNELS} channels; export fewer`);
    const variables = names.map((name, code) => ({ ...ONE_BIT, path: name, name, code }));
    super(file, variables, tickNs === undefined ? undefined : `${Number(tickNs.toPrecision(6))}ns`);
    this.hasTrueTimes = tickNs !== undefined;
    this.tickNs = tickNs ?? 1000;
    this.levels = names.map(() => undefined);
  }

  get time(): number {
    return this.ticks * this.tickNs;
  }

  get timestamp(): bigint {
    return BigInt(Math.round(this.ticks));
  }

  text({ code }: Variable): () => string {
    return () => String(this.levels[code] ?? 'x');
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
    this.endStep();
  }
}
