// The whole design while it is put together from Yosys's modules.

import { evaluator } from '../../kit/evaluate.ts';
import { isStored } from '../../kit/reads.ts';
import { type Memory, type Register, Wire } from '../../kit/signal.ts';
import type { TriggeredBlock } from '../../kit/statement.ts';
import type { Value } from '../../kit/value.ts';
import {
  type Bits,
  type Cell,
  type Connection,
  digitsOf,
  type Module,
  numberOf,
  piecesOf,
  type Source,
  widthOf,
} from '../rtlil/syntax.ts';
import type { Faults } from './faults.ts';
import { Instance } from './instance.ts';
import { LoopBreaker } from './loops.ts';
import { MemoryReader } from './memory.ts';
import { Link, type Net } from './net.ts';
import { ProcessReader } from './process.ts';
import { type Holding, memoriesAmong, registersOf } from './registers.ts';

/** Wires, cells and memory words, over all instances. */
const LARGEST_DESIGN = 2_000_000;

type Stage = 'logic' | 'initialValues' | 'memoryReads' | 'checks';

export class Assembly {
  readonly faults: Faults;
  readonly loops: LoopBreaker;
  /** Each before those inside it. */
  readonly instances: Instance[] = [];
  readonly triggered: TriggeredBlock[] = [];
  /** The counters of `for` loops, each with what sets it. One is a register only if something reads it after its loop. */
  readonly counterBlocks = new Map<Value, () => TriggeredBlock>();
  readonly memories: Memory[] = [];
  readonly holdings = new Map<Net, readonly Holding[]>();
  private readonly modules: ReadonlyMap<string, Module>;
  /** What is left for each stage after the first, in order. */
  private readonly work: Record<Stage, (() => void)[]> = { logic: [], initialValues: [], memoryReads: [], checks: [] };
  private size = 0;

  constructor(modules: ReadonlyMap<string, Module>, faults: Faults) {
    this.modules = modules;
    this.faults = faults;
    this.loops = new LoopBreaker(faults);
  }

  /** The first stage, for a module and all inside it. */
  addInstance(module: Module, prefix: string): Instance {
    this.size += module.memories.reduce((sum, { size }) => sum + size, module.wires.length + module.cells.length);
    const instance = new Instance(this, module, prefix);
    for (const declared of module.memories) {
      const reader = new MemoryReader(instance, declared);
      instance.memories.set(declared.name, reader);
      if (reader.memory) this.memories.push(reader.memory);
    }
    if (this.size > LARGEST_DESIGN) {
      throw this.faults.refusal(
        module.source,
        `the design is too large: it has over ${LARGEST_DESIGN} wires, operators and memory words`,
      );
    }
    this.instances.push(instance);

    instance.addConnections();
    for (const process of module.processes) new ProcessReader(instance, process);
    const byPriority = ({ parameters }: Cell): number => (parameters.WORDS ? Number(parameters.PRIORITY) : 0);
    for (const cell of module.cells.toSorted((one, other) => byPriority(one) - byPriority(other)))
      this.addCell(instance, cell);
    return instance;
  }

  /** The other stages. */
  complete(): void {
    this.joinHierarchicalNames();
    for (const { nets } of this.instances) {
      const whole: Register[] = [];
      for (const net of nets) {
        const holdings = registersOf(net);
        if (holdings.length > 0) this.holdings.set(net, holdings);
        if (holdings[0]?.register.path === net.path) whole.push(holdings[0].register);
      }
      for (const memory of memoriesAmong(whole)) this.memories.push(memory);
    }
    for (const job of Object.values(this.work).flat()) job();
  }

  later(job: () => void, stage: Stage = 'logic'): void {
    this.work[stage].push(job);
  }

  /** The register that holds a bit of a net, and that bit's place in it. */
  registerAt(net: Net, bit: number): Holding | undefined {
    const holding = this.holdings.get(net)?.find(({ register, low }) => bit >= low && bit < low + register.width);
    return holding && { register: holding.register, low: bit - holding.low };
  }

  addInitialValue(instance: Instance, connection: Connection, source: Source | undefined): void {
    this.work.initialValues.push(() => {
      for (const [[wire, low], bits] of piecesOf(connection)) {
        const net = instance.nets[wire];
        const holdings = this.holdings.get(net) ?? [];
        net.initial |= numberOf(this.digitsAtPowerUp(instance, bits, source, holdings[0]?.register)) << BigInt(low);
        for (const { register, low } of holdings)
          register.initial = BigInt.asUintN(register.width, net.initial >> BigInt(low));
      }
    });
  }

  /** For a variable that is set at power-up alone. Yosys would have `logic a = b` follow `b`, as a wire does. */
  addConstant(instance: Instance, [target, bits]: Connection, source: Source | undefined): void {
    const link = new Link(instance.netOf(target[0]) as Net, widthOf(bits));
    instance.drive(target, source, () => link);
    this.later(() => link.assign(instance.read(bits, target, source)));
    this.work.initialValues.push(() => {
      const message = `${link} is set only at power-up, from a signal; declare it as a wire, or use assign`;
      if (this.loops.breakLoops([link]).some(dependsOnRun))
        link.driver = this.faults.error(link.width, source, message);
    });
  }

  private addCell(instance: Instance, cell: Cell): void {
    const { type, ports, parameters, source } = cell;
    const module = this.modules.get(type);
    const reader = instance.memories.get(parameters.MEMID) as MemoryReader;
    if (module) instance.connect(this.addInstance(module, `${instance.pathOf(cell.name)}.`), cell);
    else if (type.startsWith('$meminit')) {
      this.work.initialValues.push(() =>
        reader.initialise(cell, (bits) => this.digitsAtPowerUp(instance, bits, source)),
      );
    } else if (type.startsWith('$memrd')) {
      const net = instance.netOf(ports.DATA[0]) as Net;
      const data = net.drive(0, net.wire.width, source);
      this.work.memoryReads.push(() => data.assign(reader.read(ports.ADDR)));
    } else instance.addOperator(cell);
  }

  /** Yosys takes `inner.count` for a new wire of that name. */
  private joinHierarchicalNames(): void {
    const nets = this.instances.flatMap((instance) => instance.nets.filter(({ isNamed }) => isNamed));
    const driven = new Map(nets.filter(({ drivers }) => drivers.length > 0).map((net) => [net.path, net]));
    for (const net of nets) {
      const meant = net.drivers.length === 0 ? driven.get(net.path) : undefined;
      if (meant?.wire.width !== net.wire.width) continue;
      const link = net.drive(0, net.wire.width, undefined);
      this.later(() => link.assign(meant.read()));
    }
  }

  private digitsAtPowerUp(instance: Instance, bits: Bits, source: Source | undefined, own?: Register): string {
    const digits = digitsOf(bits);
    if (digits !== undefined) return digits;
    const value = instance.read(bits);
    this.faults.check(this.loops.breakLoops([value]));
    const given = (read: Value): bigint | undefined => {
      if (read === own) return 0n;
      if (!dependsOnRun(read)) return undefined;
      throw this.faults.refusal(source, `an initial value here depends on a signal or a memory; make it a constant`);
    };
    return evaluator(given)(value).toString(2).padStart(value.width, '0');
  }
}

/** At power-up, what is read from a memory has no driver yet. */
function dependsOnRun(value: Value): boolean {
  return isStored(value) || (value instanceof Wire && !value.driver);
}
