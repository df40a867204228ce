// Yosys's modules as one flat circuit.

import type { Circuit } from '../../kit/circuit.ts';
import { bitsFollowing } from '../../kit/reads.ts';
import { Input, type Signal, source, Wire } from '../../kit/signal.ts';
import { expressionsIn, type TriggeredBlock } from '../../kit/statement.ts';
import type { Value } from '../../kit/value.ts';
import { OUTPUT_PORTS, PORT_WIDTHS } from '../../ports.ts';
import type { Diagnostic } from '../diagnostic.ts';
import type { Module } from '../rtlil/syntax.ts';
import { Assembly } from './assembly.ts';
import { type Faults, lineOf } from './faults.ts';
import { Latches } from './latches.ts';
import type { Net } from './net.ts';

/** The inputs that a board drives. */
const INPUTS = [...PORT_WIDTHS.keys()].filter((name) => !OUTPUT_PORTS.includes(name));

/** It throws a `VerilogError` for what cannot be run exactly. */
export function circuitOf(
  modules: ReadonlyMap<string, Module>,
  top: string,
  faults: Faults,
): { circuit: Circuit; warnings: Diagnostic[] } {
  const assembly = new Assembly(modules, faults);
  const { loops, instances, holdings, memories, triggered } = assembly;
  const ports = assembly.addInstance(modules.get(top) as Module, '').nets.filter(({ wire }) => wire.direction);
  const inputs = new Map(['rst_n', 'clk'].map((name) => [name, new Input(name, 1)]));
  for (const net of ports) addInput(net, inputs, faults);
  const clock = inputs.get('clk') as Input;
  assembly.complete();

  const signals = new Map<string, Signal>([...inputs].filter(([, input]) => input !== clock));
  const nets = instances.flatMap(({ nets }) =>
    nets.toSorted((one, other) => lineOf(one.wire.source) - lineOf(other.wire.source)),
  );
  for (const net of nets) {
    if (net.wire.isLoopCounter && !net.wire.direction) continue;
    const registers = (holdings.get(net) ?? []).map(({ register }) => register);
    if (net.isNamed && !signals.has(net.path) && registers[0]?.path !== net.path) signals.set(net.path, wireFor(net));
    for (const register of registers) signals.set(register.path, register);
  }

  const outputs = ports
    .filter(({ wire }) => wire.direction === 'output')
    .map(({ path }) => signals.get(path) as Signal);
  const latches = new Latches(faults);
  let needed: Value[];
  do needed = loops.breakLoops([...outputs, ...triggered.flatMap(expressionsIn)], latches);
  while (
    keepCounters(needed, assembly, signals) ||
    keepCounters(loops.breakLoops([...signals.values()]), assembly, signals)
  );
  const warnings = [...faults.check(needed), ...latches.warnings];
  for (const latch of latches.registers.values()) signals.set(latch.path, latch);
  for (const output of outputs.filter(bitsFollowing(clock))) {
    const message = `${output.path} is computed from clk, but is read only after clk falls, so its pulses are not seen`;
    warnings.push(faults.at(ports.find(({ path }) => path === output.path)?.wire.source, message));
  }
  const shown = [...signals.values()].filter(
    (signal) => faults.isSound(signal) && (source(signal) !== clock || outputs.includes(signal)),
  );
  return {
    circuit: { clock, signals: shown, outputs, memories, blocks: [], triggered: [...triggered, ...latches.blocks] },
    warnings,
  };
}

/** The loop counters among `values` become registers after all. Returns whether there were any. */
function keepCounters(
  values: readonly Value[],
  { counterBlocks, triggered }: Assembly,
  signals: Map<string, Signal>,
): boolean {
  const counters = values.filter((value) => counterBlocks.has(value)) as Signal[];
  for (const counter of counters) {
    signals.set(counter.path, counter);
    triggered.push((counterBlocks.get(counter) as () => TriggeredBlock)());
    counterBlocks.delete(counter);
  }
  return counters.length > 0;
}

function addInput(net: Net, inputs: Map<string, Input>, faults: Faults): void {
  const { name, width, direction, source } = net.wire;
  if (direction === 'output' || (direction === 'inout' && net.drivers.length > 0)) return;
  if (inputs.has(name) && width !== 1) throw faults.refusal(source, `${name} has ${width} bits; it must have one`);
  if (INPUTS.includes(name) && !inputs.has(name)) inputs.set(name, new Input(name, width));
  const value =
    inputs.get(name) ??
    faults.error(width, source, `the board has no pin for the input ${name}; use ${INPUTS.join(', ')}`);
  net.drivers.push({ low: 0, width, source, value });
}

function wireFor(net: Net): Wire {
  const wire = new Wire(net.path, net.wire.width);
  wire.assign(net.read());
  return wire;
}
