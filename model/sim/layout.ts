// Where everything lives in the simulator's memory, which is an array of 32-bit words.

import type { Design } from '../kit/design.ts';
import { source } from '../kit/signal.ts';
import { expressionsOf, flatten } from '../kit/statement.ts';
import { Constant, Operation } from '../kit/value.ts';
import type { Stored } from './dataflow.ts';

/** A bit for each sleeping process that must run on the next cycle, and one for "a watched signal may have changed". */
export const WAKE_SLOT = 0;
/** Non-zero when a watcher's log holds something. */
export const LOGGED_SLOT = 1;
/** The design's state starts here: its inputs, then its registers. */
export const STATE_SLOT = 2;

const WORDS_IN_PAGE = 16_384;

export function storedIn({ inputs, registers }: Design): Stored[] {
  return [...inputs, ...registers];
}

export class Layout {
  readonly stored: readonly Stored[];
  /** The first slot of each ROM: a `select` among constants. */
  readonly tableSlots = new Map<Operation, number>();
  private readonly slots: ReadonlyMap<Stored, number>;
  private used: number;

  constructor(design: Design) {
    this.stored = storedIn(design);
    this.slots = new Map(this.stored.map((signal, n) => [signal, STATE_SLOT + n]));
    this.used = STATE_SLOT + 3 * this.stored.length;
    for (const rom of findRoms(design)) this.tableSlots.set(rom, this.allocate(rom.operands.length - 1));
  }

  createMemory(): WebAssembly.Memory {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(this.used / WORDS_IN_PAGE) });
    const words = new Int32Array(memory.buffer);
    for (const [{ operands }, slot] of this.tableSlots) {
      const table = operands.slice(1).map((choice) => (choice as Constant).value);
      words.set(table, slot);
    }
    return memory;
  }

  slot(signal: Stored): number {
    return this.slots.get(signal) as number;
  }

  /** Holds a register's value from before the edge, for those that read it after it has been written. */
  oldSlot(signal: Stored): number {
    return this.slot(signal) + this.stored.length;
  }

  /** Non-zero once a counter has done anything but count, or what it is compared with has changed. */
  taintSlot(signal: Stored): number {
    return this.slot(signal) + 2 * this.stored.length;
  }

  /** Reserves `size` words and gives the first. */
  allocate(size: number): number {
    this.used += size;
    return this.used - size;
  }
}

function findRoms(design: Design): Operation[] {
  const values = new Set([...design.signals, ...flatten(design.blocks.flat()).flatMap(expressionsOf)].map(source));
  for (const value of values) {
    if (value instanceof Operation) for (const operand of value.operands) values.add(source(operand));
  }
  return [...values]
    .filter((value) => value instanceof Operation)
    .filter(({ operator, operands }) => operator === 'select' && operands.slice(1).every((v) => v instanceof Constant));
}
