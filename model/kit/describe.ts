// Runs a description that is written in the kit, and checks the circuit that it makes.

import { postOrder } from '../graph.ts';
import type { Circuit } from './circuit.ts';
import { mistake } from './mistake.ts';
import { type Declarations, Module } from './module.ts';
import { Input, operandsOf, Register, Wire } from './signal.ts';
import { flatten, type Statement } from './statement.ts';
import type { Value } from './value.ts';

export function circuitOf(describe: (m: Module) => void): Circuit {
  const declarations: Declarations = { signals: new Map(), origins: new Map(), memories: [], blocks: [] };
  const top = new Module(declarations);
  top.input('rst_n', 1);
  describe(top);
  checkWires(declarations);
  checkRegisters(declarations);
  const { signals, memories, blocks } = declarations;
  const outputs = [...top.outputs.values()];
  return { clock: new Input('clk', 1), signals: [...signals.values()], outputs, memories, blocks, triggered: [] };
}

function checkWires({ signals, origins }: Declarations): void {
  const wires = [...signals.values()].filter((signal) => signal instanceof Wire);
  const undriven = wires.find(({ driver }) => !driver);
  if (undriven) throw mistake(`${undriven} has no driver`, origins.get(undriven));
  postOrder<Value>(wires, operandsOf, (values) => {
    const loop = values.filter((value) => value instanceof Wire);
    throw mistake(`combinational loop: ${[...loop, loop[0]].join(' reads ')}`, origins.get(loop[0]));
  });
}

function checkRegisters({ signals, origins, blocks }: Declarations): void {
  const drivers = new Map<unknown, readonly Statement[]>();
  for (const block of blocks) {
    for (const statement of flatten(block)) {
      if (statement.kind === 'branch') continue;
      const [target] = statement.targets;
      if ((drivers.get(target.memory ?? target) ?? block) !== block) {
        throw mistake(`${target} has two drivers: it is set in two always() blocks`, origins.get(target));
      }
      drivers.set(target.memory ?? target, block);
    }
  }
  for (const signal of signals.values()) {
    if (signal instanceof Register && !drivers.has(signal.memory ?? signal)) {
      throw mistake(`${signal.memory?.path ?? signal} has no driver: no always() block sets it`, origins.get(signal));
    }
  }
}
