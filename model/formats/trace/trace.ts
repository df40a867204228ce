// What a trace looks like to the code that reads one, whatever the format of its file.

import { BitsProbe } from './probe.ts';

/** One signal: a `$var` of a VCD file, or a channel of a logic analyser. */
export interface Variable {
  /** The dotted path, with any index but no range: `tb.dut.uo_out`, `tb.dut.entries[3]`. */
  readonly path: string;
  /** The dotted path of its scope; empty at the top. */
  readonly scope: string;
  /** The end of `path`, after the scope. */
  readonly name: string;
  /** As declared: `wire`, `reg`, `parameter`, `real`, `string`… */
  readonly type: string;
  readonly width: number;
  /** The numbers of its leftmost and rightmost bits; `width - 1` and 0 if none are declared. */
  readonly left: number;
  readonly right: number;
  /** Counts the file's identifier codes from 0. Variables with the same code are aliases of one net. */
  readonly code: number;
}

/** Some bits of a variable: `width` of them, from the `low`-th from the right. */
export interface Slice {
  readonly variable: Variable;
  readonly low: number;
  readonly width: number;
}

/** The present value of up to 32 bits. Both numbers are unsigned, and all bits are unknown until first written. */
export interface Probe {
  /** An unknown bit reads 0. VHDL's weak L and H read 0 and 1. */
  readonly value: number;
  /** A 1 for each bit that is x, z, or VHDL's U, W or -. */
  readonly unknown: number;
}

/** A file whose header has been read. Subscribe at once: values are kept only for what has been asked for. */
export abstract class Trace {
  /** The file's name, fit for a message. */
  readonly file: string;
  readonly variables: readonly Variable[];
  /** As in `10ns`. A file with none is taken to count nanoseconds. */
  readonly timescale: string | undefined;
  /** False once it is known that the file's times are missing or rounded, so that only the order of changes holds. */
  hasTrueTimes = true;
  /** False between `$dumpoff` and `$dumpon`, when the file says nothing of the signals. */
  isDumping = true;
  isStopped = false;
  /** The first probe on each code. */
  protected readonly probes: (BitsProbe | undefined)[];
  private readonly listeners: ((time: number) => void)[] = [];

  constructor(file: string, variables: readonly Variable[], timescale: string | undefined) {
    this.file = file;
    this.variables = variables;
    this.timescale = timescale;
    this.probes = variables.map(() => undefined);
  }

  /** The present time in nanoseconds. Whole nanoseconds are exact for 104 days, however fine the timescale. */
  abstract get time(): number;

  /** The present time in steps of `timescale`. */
  abstract get timestamp(): bigint;

  /** Returns the way to get a variable's present value: bits at full width, and a real or string as written. */
  abstract text(variable: Variable): () => string;

  /** `onChange` is called as each new value is read, so possibly twice at one time. */
  probe(bits: Variable | Slice, onChange?: () => void): Probe {
    const slice = toSlice(bits);
    const probe = new BitsProbe(slice, onChange, this.probes[slice.variable.code]);
    this.probes[slice.variable.code] = probe;
    return probe;
  }

  /** `listener` is called once for each time in the file, the last included, after all the changes at that time. */
  onStep(listener: (time: number) => void): void {
    this.listeners.push(listener);
  }

  /** Has the rest of the file ignored. */
  stop(): void {
    this.isStopped = true;
  }

  /** All the changes at the present time have been read. */
  protected endStep(): void {
    const { listeners } = this;
    for (let n = 0; n < listeners.length; n++) listeners[n](this.time);
  }
}

/** Reads one format. It is fed chunks of any size, and its memory does not grow with the length of the file. */
export interface TraceReader {
  /** Returns false once the trace has been stopped, and no more is wanted. */
  write(chunk: Uint8Array): boolean;
  /** The file is over. It throws if it was cut off. */
  end(): void;
}

const TEXT_TYPES = new Set(['real', 'realtime', 'shortreal', 'real_parameter', 'string']);

export function holdsBits({ type, width }: Variable): boolean {
  return width > 0 && !TEXT_TYPES.has(type);
}

export function joinPath(scope: string, name: string): string {
  return scope && name ? `${scope}.${name}` : scope + name;
}

export function toSlice(bits: Variable | Slice): Slice {
  return 'variable' in bits ? bits : { variable: bits, low: 0, width: bits.width };
}

/** The single bits, lowest first. */
export function bitsOf(bits: Variable | Slice): Slice[] {
  const { variable, low, width } = toSlice(bits);
  return Array.from({ length: width }, (_, n) => ({ variable, low: low + n, width: 1 }));
}

/** A key that is the same for all the names of the same bits. */
export function netOf({ variable, low, width }: Slice): string {
  return `${variable.code} ${low} ${width}`;
}

/** `slices` without those that are only other names for an earlier one. */
export function distinctNets(slices: readonly Slice[]): Slice[] {
  const nets = new Map<string, Slice>();
  for (const slice of slices) if (!nets.has(netOf(slice))) nets.set(netOf(slice), slice);
  return [...nets.values()];
}
