// A whole circuit, flattened and checked. Everything else (simulator, skip, traces, proof) derives from it.

import { cached } from '../cached.ts';
import { InputError, quote, suggest } from '../errors.ts';
import { groupedBy } from '../grouped.ts';
import type { Circuit } from './circuit.ts';
import { circuitOf } from './describe.ts';
import type { Module } from './module.ts';
import { localNameOf } from './paths.ts';
import { Input, isWord, Register, type Signal, source } from './signal.ts';

/** A design with large memories has too many names to search them all for a near one. */
const MOST_SUGGESTED = 10_000;

const byLocalName = cached((signals: readonly Signal[]) =>
  groupedBy(
    signals.filter((signal) => !isWord(signal)),
    localNameOf,
  ),
);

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
    const signal = this.find(String(name));
    if (signal) return signal;
    const matches = this.endingIn(String(name));
    if (matches.length > 0) throw new InputError(`${quote(name)} names several signals; use ${matches.join(' or ')}`);
    const depth = String(name).split('.').length;
    const endings = this.signals.slice(0, MOST_SUGGESTED).map(({ path }) => path.split('.').slice(-depth).join('.'));
    const cure = suggest(
      String(name),
      endings,
      `use a name from the Verilog, such as ${this.registers[0] ?? this.outputs[0]}`,
    );
    throw new InputError(`${this.name} has no signal ${quote(String(name))}; ${cure}`);
  }

  /** As `signal`, but a name that means no signal, or several, is no error. */
  find(name: string): Signal | undefined {
    const matches = this.endingIn(name);
    const exact = matches.find(({ path }) => path === name);
    if (exact) return exact;
    const sources = new Set(matches.map(source));
    return sources.size > 1 ? undefined : (matches.find((match) => sources.has(match)) ?? matches[0]);
  }

  private endingIn(name: string): Signal[] {
    const address = Number(/\[(-?\d+)\]$/.exec(name)?.[1]);
    const words = this.memories.flatMap(({ words, offset }) => words[address - offset] ?? []);
    const candidates = [...(byLocalName(this.signals).get(localNameOf({ path: name })) ?? []), ...words];
    return candidates.filter(({ path }) => `.${this.name}.${path}`.endsWith(`.${name}`));
  }
}
