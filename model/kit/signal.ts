// Named values: inputs, wires, registers, state machines and memories.

import { DesignError } from '../errors.ts';
import { append, collect } from './statement.ts';
import { checkWidth, type Operand, select, toWidth, Value } from './value.ts';

export abstract class Signal extends Value {
  /** The dotted name below the top module, the same as in the Verilog. */
  readonly path: string;

  constructor(path: string, width: number) {
    super(width);
    checkWidth(width, path);
    this.path = path;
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
    if (this.driver) throw new DesignError(`${this} has two drivers: ${this.driver} and ${value}`);
    this.driver = toWidth(value, this.width, this);
  }
}

export class Register extends Signal {
  /** Undefined for a memory word that reset does not reach. */
  readonly reset: number | undefined;
  /** A name for each value, where the values have names. */
  readonly labels: readonly string[] | undefined;
  /** The memory of which this is a word, if it is one. */
  memory: Memory | undefined;

  constructor(path: string, width: number, reset: number | undefined, labels?: readonly string[]) {
    super(path, width);
    if (reset !== undefined) toWidth(reset, width, this);
    this.reset = reset;
    this.labels = labels;
  }

  /** Verilog's `<=`. */
  set(value: Operand): void {
    append({ kind: 'assignment', targets: [this], value: toWidth(value, this.width, this) });
  }
}

/** A register that holds one of `states`, numbered in order. It resets to the first. */
export class StateMachine<State extends string = string> extends Register {
  readonly states: readonly State[];

  constructor(path: string, states: readonly State[]) {
    super(path, Math.max(1, Math.ceil(Math.log2(states.length))), 0, states);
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

/** Words with a combinational read and a clocked write. Every address has a word. */
export class Memory {
  readonly path: string;
  readonly width: number;
  readonly words: readonly Register[];

  /** Word n resets to `resets[n]`; words past the end of that list have no reset. */
  constructor(path: string, width: number, depth: number, resets: readonly number[]) {
    if (!Number.isInteger(Math.log2(depth)) || depth < 2) {
      throw new DesignError(`${path} has ${depth} words; a memory has 2, 4, 8, … words`);
    }
    this.path = path;
    this.width = width;
    this.words = Array.from({ length: depth }, (_, n) => new Register(`${path}[${n}]`, width, resets[n]));
    for (const word of this.words) word.memory = this;
  }

  read(address: Operand): Value {
    return select(this.fitAddress(address), this.width, this.words);
  }

  write(address: Operand, value: Operand): void {
    const fitted = { address: this.fitAddress(address), value: toWidth(value, this.width, this.path) };
    append({ kind: 'assignment', targets: this.words, ...fitted });
  }

  private fitAddress(address: Operand): Value {
    return toWidth(address, Math.log2(this.words.length), `the address of ${this.path}`);
  }
}

/** What a value really is, once the wires that only pass it on are looked through. */
export function source(value: Value): Value {
  return value instanceof Wire && value.driver ? source(value.driver) : value;
}
