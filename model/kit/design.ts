// A whole circuit, flattened and checked. Everything else (simulator, skip, traces, proof) derives from it.

import { DesignError, InputError, quote, suggest } from '../errors.ts';
import { Module, type Netlist } from './module.ts';
import { Input, type Memory, Register, type Signal, source, Wire } from './signal.ts';
import { flatten, type Statement } from './statement.ts';
import { Operation, type Value } from './value.ts';

export class Design {
  /** The top module's name. */
  readonly name: string;
  /** The asynchronous reset, `rst_n`. It is the first of `inputs`. */
  readonly resetPin: Input;
  readonly inputs: readonly Input[];
  readonly outputs: readonly Signal[];
  /** Every signal at every level, in the order declared. */
  readonly signals: readonly Signal[];
  /** Every register, memory words included. */
  readonly registers: readonly Register[];
  readonly memories: readonly Memory[];
  /** The `always` blocks. */
  readonly blocks: readonly (readonly Statement[])[];

  private readonly found = new Map<string, Signal>();

  constructor(name: string, describe: (m: Module) => void) {
    const netlist: Netlist = { signals: new Map(), memories: [], blocks: [] };
    const top = new Module(netlist);
    top.input('rst_n', 1);
    describe(top);
    this.name = name;
    this.signals = [...netlist.signals.values()];
    this.inputs = this.signals.filter((signal) => signal instanceof Input);
    this.resetPin = this.inputs[0];
    this.outputs = [...top.outputs.values()];
    this.registers = this.signals.filter((signal) => signal instanceof Register);
    this.memories = netlist.memories;
    this.blocks = netlist.blocks;
    checkWires(this.signals);
    checkRegisterDrivers(this.blocks);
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
      const cure = suggest(name, endings, `use a name from the Verilog, such as ${this.registers[0]}`);
      throw new InputError(`${this.name} has no signal ${quote(name)}; ${cure}`);
    }
    const sources = new Set(matches.map(source));
    if (sources.size > 1) throw new InputError(`${quote(name)} names several signals; use ${matches.join(' or ')}`);
    return matches.find((match) => sources.has(match)) ?? matches[0];
  }
}

function checkWires(signals: readonly Signal[]): void {
  const sound = new Set<Value>();
  const trail: Wire[] = [];
  const visit = (value: Value): void => {
    if (sound.has(value)) return;
    if (value instanceof Operation) value.operands.forEach(visit);
    if (value instanceof Wire) {
      if (!value.driver) throw new DesignError(`${value} has no driver`);
      if (trail.includes(value)) {
        throw new DesignError(`combinational loop: ${[...trail.slice(trail.indexOf(value)), value].join(' reads ')}`);
      }
      trail.push(value);
      visit(value.driver);
      trail.pop();
    }
    sound.add(value);
  };
  signals.forEach(visit);
}

function checkRegisterDrivers(blocks: readonly (readonly Statement[])[]): void {
  const drivers = new Map<Register, readonly Statement[]>();
  for (const block of blocks) {
    for (const statement of flatten(block)) {
      if (statement.kind === 'branch') continue;
      const [target] = statement.targets;
      if ((drivers.get(target) ?? block) !== block) {
        throw new DesignError(`${target} has two drivers: it is set in two always() blocks`);
      }
      drivers.set(target, block);
    }
  }
}
