// Where a design's state lives: in an array of 32-bit words, whose places are called slots.

import type { Design } from '../kit/design.ts';
import type { Stored } from '../kit/reads.ts';
import { type Memory, Register, source } from '../kit/signal.ts';
import type { Edge } from '../kit/statement.ts';

export const WORD_BITS = 32;

/** Up to 32 bits of a register, or of every word of an addressed memory. A wider one has several, lowest first. */
export interface Variable {
  readonly slot: number;
  readonly width: number;
  /** How many slots it fills: one, or one for each word. */
  readonly length: number;
}

/** A register's or an input's variables, and its place in each of them. */
export interface Location {
  readonly variables: readonly Variable[];
  /** Defined for a word of an addressed memory. */
  readonly index?: number;
}

export class Layout {
  /** How many slots the state fills. */
  size = 0;
  /** An edge is found by comparing a level with what it was. Those of the clock itself need no such search. */
  readonly lastLevels = new Map<Edge, Variable>();
  private readonly variables = new Map<Stored | Memory, readonly Variable[]>();

  constructor({ clock, inputs, registers, memories, triggered }: Design) {
    for (const signal of [clock, ...inputs]) this.variables.set(signal, this.allocate(signal.width));
    for (const register of registers) {
      if (!register.memory?.isAddressed) this.variables.set(register, this.allocate(register.width));
    }
    const byDirection = [new Map<unknown, Variable>(), new Map<unknown, Variable>()];
    for (const edge of triggered.flatMap(({ edges }) => edges)) {
      const [signal, known] = [source(edge.signal), byDirection[Number(edge.kind === 'rising')]];
      if (signal === clock || edge.kind === 'high') continue;
      if (!known.has(signal)) known.set(signal, this.allocate(1)[0]);
      this.lastLevels.set(edge, known.get(signal) as Variable);
    }
    for (const memory of memories) {
      if (memory.isAddressed) this.variables.set(memory, this.allocate(memory.width, memory.words.length));
    }
  }

  variablesOf(holder: Stored | Memory): readonly Variable[] {
    return this.variables.get(holder) as Variable[];
  }

  locate(signal: Stored): Location {
    if (!(signal instanceof Register && signal.memory?.isAddressed)) return { variables: this.variablesOf(signal) };
    return { variables: this.variablesOf(signal.memory), index: signal.index };
  }

  store(state: Int32Array, signal: Stored, value: number | bigint): void {
    const { variables, index = 0 } = this.locate(signal);
    for (const [n, { slot }] of variables.entries()) {
      const isSmall = n === 0 && typeof value === 'number';
      state[slot + index] = isSmall ? value : Number(BigInt.asIntN(WORD_BITS, BigInt(value) >> BigInt(n * WORD_BITS)));
    }
  }

  private allocate(width: number, length = 1): Variable[] {
    return wordWidths(width).map((width) => {
      this.size += length;
      return { slot: this.size - length, width, length };
    });
  }
}

/** How `width` bits fill words, lowest first. */
export function wordWidths(width: number): number[] {
  const widths: number[] = [];
  for (let left = width; left > 0; left -= WORD_BITS) widths.push(Math.min(left, WORD_BITS));
  return widths;
}
