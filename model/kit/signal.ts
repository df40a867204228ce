// Named values: inputs, wires, registers, state machines and memories.

import { mistake } from './mistake.ts';
import { append, collect } from './statement.ts';
import { checkWidth, type Operand, Operation, toWidth, Value } from './value.ts';

export const MOST_WORDS = 2 ** 20;

export abstract class Signal extends Value {
  private readonly name: string;

  constructor(path: string, width: number) {
    super(width);
    checkWidth(width, path);
    this.name = path;
  }

  /** The dotted name below the top module, the same as in the Verilog. */
  get path(): string {
    return this.name;
  }

  toString(): string {
    return this.path;
  }
}

/** An input of the top module. */
export class Input extends Signal {}

export class Wire extends Signal {
  driver: Value | undefined;

  /** Verilog's `assign`. */
  assign(value: Operand): void {
    if (this.driver) throw mistake(`${this} has two drivers: ${this.driver} and ${value}`);
    this.driver = toWidth(value, this.width, this);
  }
}

export class Register extends Signal {
  /** What a low `rst_n` holds it at. Undefined if nothing does, or if its own block says what a reset does. */
  readonly reset: number | undefined;
  /** Its value at power-up. */
  initial: bigint;
  /** A name for each value, where the values have names. A value with no name is a hole. */
  readonly labels: readonly string[] | undefined;
  /** The memory of which this is a word, if it is one, and its place among the words. */
  memory: Memory | undefined;
  index = 0;

  constructor(path: string, width: number, reset?: number, labels?: readonly string[]) {
    super(path, width);
    if (reset !== undefined) toWidth(reset, width, this);
    this.reset = reset;
    this.initial = reset ? BigInt(reset) : 0n;
    this.labels = labels;
  }

  /** A word's path is put together on demand, since a memory may have a million. */
  override get path(): string {
    return this.memory ? `${this.memory.path}[${this.memory.offset + this.index}]` : super.path;
  }

  /** Verilog's `<=`. */
  set(value: Operand): void {
    append({ kind: 'assignment', targets: [this], value: toWidth(value, this.width, this) });
  }
}

/** A register that holds one of `states`, numbered in order. Unless told otherwise, it resets to the first. */
export class StateMachine<State extends string = string> extends Register {
  readonly states: readonly State[];

  constructor(path: string, states: readonly State[], { width = bitsToCount(states.length), hasReset = true } = {}) {
    super(path, width, hasReset ? 0 : undefined, states);
    this.states = states;
  }

  is(state: State): Value {
    return this.eq(this.states.indexOf(state));
  }

  goTo(state: State): void {
    this.set(this.states.indexOf(state));
  }

  /** Verilog's `case`, with an empty default. */
  match(bodies: { readonly [Name in State]?: () => void }): void {
    const arms = this.states.flatMap((state, code) => {
      const body = bodies[state];
      return body ? [[code, collect(body)] as const] : [];
    });
    append({ kind: 'branch', subject: this, arms: new Map(arms), otherwise: [] });
  }
}

/** Words with a combinational read and a clocked write. Past the last word, a read gives 0 and a write is lost. */
export class Memory {
  readonly path: string;
  readonly width: number;
  readonly words: readonly Register[];
  /** The address of the first word, which is part of each word's path. */
  readonly offset: number;
  /** False for as long as its words are used only by name, like any other registers. */
  isAddressed = false;

  constructor(path: string, words: readonly Register[], offset = 0) {
    this.path = path;
    this.width = words[0].width;
    this.words = words;
    this.offset = offset;
    for (const [index, word] of words.entries()) [word.memory, word.index] = [this, index];
  }

  /** Word n resets to `resets[n]`, if there is one. */
  static ofSize(path: string, width: number, size: number, offset: number, resets: readonly number[] = []): Memory {
    return new Memory(
      path,
      Array.from({ length: size }, (_, n) => new Register(path, width, resets[n])),
      offset,
    );
  }

  read(address: Operand): Value {
    return new MemoryRead(this, this.fitAddress(address));
  }

  write(address: Operand, value: Operand): void {
    const fitted = { address: this.fitAddress(address), value: toWidth(value, this.width, this.path) };
    this.isAddressed = true;
    append({ kind: 'assignment', targets: this.words, ...fitted });
  }

  private fitAddress(address: Operand): Value {
    return toWidth(address, bitsToCount(this.words.length), `the address of ${this.path}`);
  }
}

/** A `select` among the words of a memory, by an address of any width. */
export class MemoryRead extends Operation {
  readonly memory: Memory;

  constructor(memory: Memory, address: Value) {
    super('select', [address].concat(memory.words), memory.width);
    this.memory = memory;
    memory.isAddressed = true;
  }
}

export function isWord(value: Value): value is Register & { memory: Memory } {
  return value instanceof Register && value.memory !== undefined;
}

export function bitsToCount(count: number): number {
  return Math.max(1, Math.ceil(Math.log2(count)));
}

/** What a value really is, once the wires that only pass it on are looked through. */
export function source(value: Value): Value {
  let origin = value;
  while (origin instanceof Wire && origin.driver) origin = origin.driver;
  return origin;
}

/** What a value is computed from. The words of a memory are left out, as there may be very many. */
export function operandsOf(value: Value): readonly Value[] {
  if (value instanceof Wire) return value.driver ? [value.driver] : [];
  if (value instanceof MemoryRead) return value.operands.slice(0, 1);
  return value instanceof Operation ? value.operands : [];
}
