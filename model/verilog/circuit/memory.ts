// One array of an instance. If nothing writes it, it is a ROM: a table of constants, and no part of the state.

import { Memory, MemoryRead, MOST_WORDS } from '../../kit/signal.ts';
import type { Statement } from '../../kit/statement.ts';
import { Case, constant, type Value } from '../../kit/value.ts';
import type * as rtlil from '../rtlil/syntax.ts';
import { type Bits, type Cell, digitsOf, type MemoryWrite, numberOf, writesIn } from '../rtlil/syntax.ts';
import type { Instance } from './instance.ts';
import { indexAmong, isNonZero, resized, zeros } from './values.ts';

const ADDRESS_BITS = 32;

export class MemoryReader {
  /** Undefined for a ROM. */
  readonly memory: Memory | undefined;
  private readonly instance: Instance;
  private readonly declared: rtlil.Memory;
  private readonly contents: bigint[];
  private table: Map<number, Value> | undefined;

  constructor(instance: Instance, declared: rtlil.Memory) {
    const { name, width, size, offset, source } = declared;
    const path = instance.pathOf(name);
    if (size > MOST_WORDS)
      throw instance.assembly.faults.refusal(source, `${path} has ${size} words; a memory may have ${MOST_WORDS}`);
    this.instance = instance;
    this.declared = declared;
    this.contents = new Array<bigint>(size).fill(0n);
    const isWritten = writesIn(instance.module).some(({ memory }) => memory === name);
    if (isWritten) this.memory = Memory.ofSize(path, width, size, offset);
  }

  /** `evaluate` gives the digits of bits that are constant at power-up. */
  initialise({ ports, parameters }: Cell, evaluate: (bits: Bits) => string): void {
    const { contents, memory } = this;
    const { width } = this.declared;
    const first = this.placeOf(evaluate(ports.ADDR));
    const [data, enable] = [evaluate(ports.DATA), numberOf(evaluate(ports.EN))];
    for (let n = Math.max(0, -first); n < Number(parameters.WORDS) && first + n < contents.length; n++) {
      const word = numberOf(data.slice(data.length - (n + 1) * width, data.length - n * width));
      contents[first + n] = (contents[first + n] & ~enable) | (word & enable);
      if (memory) memory.words[first + n].initial = contents[first + n];
    }
  }

  /** For a ROM, it must have been initialised. */
  read(address: Bits): Value {
    const { memory, contents } = this;
    const { width } = this.declared;
    const fixed = this.fixedIndex(address);
    if (fixed !== undefined) return memory?.words[fixed] ?? constant(width, contents[fixed] ?? 0);
    const index = indexAmong(contents.length, this.index(address));
    if (memory) return new MemoryRead(memory, index);
    this.table ??= this.tabulate();
    return new Case(index, this.table, zeros(width));
  }

  write({ address, data, enable }: MemoryWrite): Statement[] {
    const memory = this.memory as Memory;
    const [value, mask, fixed] = [this.instance.read(data), this.instance.read(enable), this.fixedIndex(address)];
    if (fixed !== undefined && !memory.words[fixed]) return [];
    memory.isAddressed ||= fixed === undefined;
    const place =
      fixed === undefined
        ? { targets: memory.words, address: this.index(address) }
        : { targets: [memory.words[fixed]] };
    const write: Statement = { kind: 'assignment', ...place, value, mask };
    return [{ kind: 'branch', subject: isNonZero(mask), arms: new Map([[1, [write]]]), otherwise: [] }];
  }

  private tabulate(): Map<number, Value> {
    const { contents, declared } = this;
    const words = new Map([...new Set(contents)].map((word) => [word, constant(declared.width, word)]));
    return new Map(contents.map((word, n) => [n, words.get(word) as Value]));
  }

  private fixedIndex(address: Bits): number | undefined {
    const digits = digitsOf(address);
    return digits === undefined ? undefined : this.placeOf(digits);
  }

  /** An address as wide as an `integer` may be negative, as in `taps[-2:2]`. */
  private placeOf(address: string): number {
    return Number(BigInt.asIntN(Math.max(ADDRESS_BITS, address.length), numberOf(address))) - this.declared.offset;
  }

  private index(address: Bits): Value {
    const [value, { offset }] = [this.instance.read(address), this.declared];
    const width = Math.max(ADDRESS_BITS, value.width);
    return offset === 0 ? value : resized(value, width).sub(BigInt.asUintN(width, BigInt(offset)));
  }
}
