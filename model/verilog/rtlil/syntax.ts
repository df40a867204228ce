// RTLIL, the form in which Yosys holds a design, as plain data. It is taken before any synthesis, so each `always`
// block is still a process with the `if`s, `case`s and edges that its author wrote.

import { cached } from '../../cached.ts';

export type Run = readonly [wire: number, low: number, width: number];

/** A run of a wire's bits, or constant bits: 0, 1, x, z, or - for any, highest first. */
export type Chunk = Run | string;

/** Lowest chunk first. */
export type Bits = readonly Chunk[];

export type Connection = readonly [target: Bits, value: Bits];

/** `FILE:LINE.COLUMN-LINE.COLUMN`, under the name that Yosys knows the file by. */
export type Source = string;

export interface Wire {
  /** It has a `$` if Yosys made it up. */
  readonly name: string;
  readonly width: number;
  readonly direction?: string;
  readonly source?: Source;
  readonly isParameter?: boolean;
  /** Whether it was used with no declaration. */
  isImplicit?: boolean;
  /** Whether it counts the rounds of a `for` loop. */
  isLoopCounter?: boolean;
  /** The names of its values. */
  labels?: Record<number, string>;
}

export interface Memory {
  readonly name: string;
  readonly width: number;
  readonly size: number;
  /** The address of its first word. */
  readonly offset: number;
  readonly source?: Source;
}

/** An operator, if its type starts with `$` and is no module's name; else an instance. */
export interface Cell {
  readonly type: string;
  readonly name: string;
  readonly parameters: Record<string, string>;
  readonly ports: Record<string, Bits>;
  readonly source?: Source;
}

/** Its assignments happen first, then its switches in order. With no patterns it is a default. */
export interface Case {
  readonly patterns: readonly Bits[];
  readonly assignments: Connection[];
  readonly switches: Switch[];
}

export interface Switch {
  readonly subject: Bits;
  readonly cases: Case[];
}

export interface MemoryWrite {
  readonly memory: string;
  readonly address: Bits;
  readonly data: Bits;
  readonly enable: Bits;
}

/** When the values that a process has worked out take effect: `posedge`, `negedge`, `always` or `init`. */
export interface Sync {
  readonly kind: string;
  readonly signal: Bits;
  updates: Connection[];
  readonly writes: MemoryWrite[];
}

export interface Process {
  readonly body: Case;
  readonly syncs: Sync[];
  source?: Source;
  /** Whether it runs once, at power-up. */
  isInitial: boolean;
  /** Reads that cannot be run exactly if `run` can still hold the old value of the variable `name`. */
  staleReads?: readonly { readonly name: string; readonly run: Run; readonly message: string }[];
}

export interface Module {
  readonly source?: Source;
  readonly wires: Wire[];
  readonly memories: Memory[];
  readonly cells: Cell[];
  readonly processes: Process[];
  readonly connections: Connection[];
}

export function widthOfChunk(chunk: Chunk): number {
  return typeof chunk === 'string' ? chunk.length : chunk[2];
}

export function widthOf(bits: Bits): number {
  return bits.reduce((sum, chunk) => sum + widthOfChunk(chunk), 0);
}

export function sliceOf(bits: Bits, from: number, count: number): Bits {
  const cut: Chunk[] = [];
  for (let n = 0, start = 0; n < bits.length && start < from + count; start += widthOfChunk(bits[n++])) {
    const [chunk, width] = [bits[n], widthOfChunk(bits[n])];
    const [low, high] = [Math.max(0, from - start), Math.min(width, from + count - start)];
    if (high > low)
      cut.push(
        typeof chunk === 'string' ? chunk.slice(width - high, width - low) : [chunk[0], chunk[1] + low, high - low],
      );
  }
  return cut;
}

/** The digits of `bits`, highest first, if all are constant. */
export function digitsOf(bits: Bits): string | undefined {
  return bits.every((chunk) => typeof chunk === 'string') ? bits.toReversed().join('') : undefined;
}

/** Verilog's x, the unknown value, is 0 here. */
export function numberOf(digits: string): bigint {
  return BigInt(`0b0${digits.replace(/[^01]/g, '0')}`);
}

export function runsOf(bits: Bits): Run[] {
  return bits.filter((chunk) => typeof chunk !== 'string');
}

/** Each chunk, with the place of its lowest bit. */
export function placed(bits: Bits): [chunk: Chunk, low: number][] {
  let next = 0;
  return bits.map((chunk) => {
    next += widthOfChunk(chunk);
    return [chunk, next - widthOfChunk(chunk)];
  });
}

/** Each run of a wire that a connection drives, with what drives it. */
export function piecesOf([target, value]: Connection): [run: Run, value: Bits][] {
  if (target.length === 1 && typeof target[0] !== 'string') return [[target[0], value]];
  return placed(target).flatMap(([run, low]) => (typeof run === 'string' ? [] : [[run, sliceOf(value, low, run[2])]]));
}

export function isCombinational({ syncs }: Process): boolean {
  return syncs.some(({ kind }) => kind === 'always');
}

export const writesIn = cached(({ processes }: Module) =>
  processes.flatMap(({ syncs }) => syncs.flatMap(({ writes }) => writes)),
);
