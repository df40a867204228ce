// A whole circuit, flattened and checked. Everything else (simulator, skip, traces, proof) derives from it.

import { InputError, quote, suggest } from '../errors.ts';
import type { Circuit } from './circuit.ts';
import { circuitOf } from './describe.ts';
import type { Module } from './module.ts';
import { Input, Register, type Signal, source } from './signal.ts';

export class Design implements Circuit {
  /** The top module's name. */
  readonly name: string;
  readonly clock: Circuit['clock'];
  readonly signals: Circuit['signals'];
  readonly outputs: Circuit['outputs'];
  readonly memories: Circuit['memories'];
  readonly blocks: Circuit['blocks'];
  readonly triggered: Circuit['triggered'];
  readonly inputs: readonly Input[];
  /** `rst_n`, which is the first of `inputs`. */
  readonly resetPin: Input;
  /** Every register, memory words included. */
  readonly registers: readonly Register[];

  private readonly found = new Map<string, Signal>();

  /** `top` describes the top module, or is the circuit ready made. */
  constructor(name: string, top: ((m: Module) => void) | Circuit) {
    const circuit = typeof top === 'function' ? circuitOf(top) : top;
    this.name = name;
    this.clock = circuit.clock;
    this.signals = circuit.signals;
    this.outputs = circuit.outputs;
    this.memories = circuit.memories;
    this.blocks = circuit.blocks;
    this.triggered = circuit.triggered;
    this.inputs = this.signals.filter((signal) => signal instanceof Input);
    this.resetPin = this.inputs[0];
    this.registers = this.signals.filter((signal) => signal instanceof Register);
  }

  /** The signal with this path, or with this end of a path if that leaves no doubt. */
  signal(name: string): Signal {
    const signal = this.found.get(name) ?? this.search(String(name));
    this.found.set(name, signal);
    return signal;
  }

  private search(name: string): Signal {
    const exact = this.signals.find(({ path }) => path === name);
    if (exact) return exact;
    const matches = this.signals.filter(({ path }) => `.${this.name}.${path}`.endsWith(`.${name}`));
    if (matches.length === 0) {
      const depth = name.split('.').length;
      const endings = this.signals.map(({ path }) => path.split('.').slice(-depth).join('.'));
      const cure = suggest(
        name,
        endings,
        `use a name from the Verilog, such as ${this.registers[0] ?? this.outputs[0]}`,
      );
      throw new InputError(`${this.name} has no signal ${quote(name)}; ${cure}`);
    }
    const sources = new Set(matches.map(source));
    if (sources.size > 1) throw new InputError(`${quote(name)} names several signals; use ${matches.join(' or ')}`);
    return matches.find((match) => sources.has(match)) ?? matches[0];
  }
}
