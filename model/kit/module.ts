// A module is a function that declares its ports and logic on a `Module`. The clock and the reset are implicit.

import { here, mistake, type Origin } from './mistake.ts';
import { Input, Memory, MOST_WORDS, Register, type Signal, StateMachine, Wire } from './signal.ts';
import { collect, type Statement } from './statement.ts';
import type { Operand, Value } from './value.ts';

export type Description<Parameters> = (m: Module, parameters: Parameters) => void;

/** A value for each input of an instance, and a wire for each output. */
type Connections = Readonly<Record<string, Operand>>;

/** All that the modules of one design declare, flattened. */
export interface Declarations {
  readonly signals: Map<string, Signal>;
  readonly origins: Map<Signal, Origin>;
  readonly memories: Memory[];
  readonly blocks: Statement[][];
}

export class Module {
  readonly inputs = new Map<string, Signal>();
  readonly outputs = new Map<string, Signal>();
  private readonly declarations: Declarations;
  private readonly prefix: string;

  constructor(declarations: Declarations, prefix = '') {
    this.declarations = declarations;
    this.prefix = prefix;
  }

  input(name: string, width: number): Value {
    const port = this.prefix ? this.wire(name, width) : this.declare(new Input(name, width));
    this.inputs.set(name, port);
    return port;
  }

  /** An output wire: of a width, to be driven later, or driven by a value. */
  output(name: string, widthOrValue: number | Value): Wire {
    const port = this.wire(name, widthOrValue);
    this.outputs.set(name, port);
    return port;
  }

  outputReg(name: string, width: number, reset: number, labels?: readonly string[]): Register {
    const port = this.reg(name, width, reset, labels);
    this.outputs.set(name, port);
    return port;
  }

  /** A wire: of a width, to be driven later, or driven by a value. */
  wire(name: string, widthOrValue: number | Value): Wire {
    if (typeof widthOrValue === 'number') return this.declare(new Wire(this.prefix + name, widthOrValue));
    const wire = this.wire(name, widthOrValue.width);
    wire.assign(widthOrValue);
    return wire;
  }

  reg(name: string, width: number, reset: number, labels?: readonly string[]): Register {
    return this.declare(new Register(this.prefix + name, width, reset, labels));
  }

  stateMachine<const State extends string>(name: string, states: readonly State[]): StateMachine<State> {
    return this.declare(new StateMachine(this.prefix + name, states));
  }

  /** Word n resets to `resets[n]`; words past the end of that list have no reset. */
  memory(name: string, width: number, depth: number, resets: readonly number[] = []): Memory {
    const path = this.prefix + name;
    if (!Number.isInteger(depth) || depth < 1 || depth > MOST_WORDS) {
      throw mistake(`${path} has ${depth} words; a memory has 1 to ${MOST_WORDS}`);
    }
    const origin = here();
    const memory = Memory.ofSize(path, width, depth, 0, resets);
    for (const word of memory.words) this.declare(word, origin);
    this.declarations.memories.push(memory);
    return memory;
  }

  /** Verilog's `always @(posedge clk or negedge rst_n)`; the reset values stand with the registers. */
  always(body: () => void): void {
    this.declarations.blocks.push(collect(body));
  }

  instance(name: string, describe: (m: Module) => void, ports: Connections): void;
  instance<P>(name: string, describe: Description<P>, ports: Connections, parameters: P): void;
  instance<P>(name: string, describe: Description<P | undefined>, ports: Connections, parameters?: P): void {
    const child = new Module(this.declarations, `${this.prefix}${name}.`);
    describe(child, parameters);
    for (const [portName, outside] of Object.entries(ports)) child.connect(portName, outside);
  }

  private connect(name: string, outside: Operand): void {
    const input = this.inputs.get(name);
    const output = this.outputs.get(name);
    if (input instanceof Wire) input.assign(outside);
    else if (!output) throw mistake(`there is no port ${this.prefix}${name}`);
    else if (outside instanceof Wire) outside.assign(output);
    else throw mistake(`the output ${output} must drive a wire, and ${outside} is not one`);
  }

  private declare<Declared extends Signal>(signal: Declared, origin = here()): Declared {
    if (this.declarations.signals.has(signal.path)) throw mistake(`${signal} is declared twice`);
    this.declarations.signals.set(signal.path, signal);
    this.declarations.origins.set(signal, origin);
    return signal;
  }
}
