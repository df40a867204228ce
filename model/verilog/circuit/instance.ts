// One instance of a module. It is made in two passes: the first says who drives each net, and the second, once that
// is known for the whole design, works out what they drive it with.

import { constant, mux, type Value, WIDEST } from '../../kit/value.ts';
import {
  type Bits,
  type Cell,
  type Chunk,
  digitsOf,
  type Module,
  numberOf,
  placed,
  type Source,
  sliceOf,
  widthOf,
} from '../rtlil/syntax.ts';
import { variableOf } from '../rtlil/temporaries.ts';
import { nameInSource } from '../rtlil/variables.ts';
import type { Assembly } from './assembly.ts';
import type { MemoryReader } from './memory.ts';
import { Net } from './net.ts';
import { OPERATORS } from './operators.ts';
import { joined, part, resized } from './values.ts';

export class Instance {
  readonly assembly: Assembly;
  readonly module: Module;
  /** Its path and a dot, or nothing at the top. */
  readonly prefix: string;
  readonly nets: readonly Net[];
  /** By their names in RTLIL. */
  readonly memories = new Map<string, MemoryReader>();

  constructor(assembly: Assembly, module: Module, prefix: string) {
    this.assembly = assembly;
    this.module = module;
    this.prefix = prefix;
    this.nets = module.wires.map((wire) => new Net(wire, this.pathOf(nameInSource(wire.name)), assembly.faults));
    const tooWide = this.nets.find(({ wire }) => wire.width > WIDEST && !wire.isParameter);
    if (!tooWide) return;
    const { source, width } = tooWide.wire;
    throw assembly.faults.refusal(source, `${tooWide.path} has ${width} bits; a signal may have ${WIDEST}`);
  }

  /** An escaped name may hold anything, but a path is written into waveforms and terminals. */
  pathOf(name: string): string {
    return this.prefix + name.replace(/[^!-~]/g, '_');
  }

  /** `target` and `source` say where the value goes, for a message about it. */
  read(bits: Bits, target: Bits = [], source?: Source): Value {
    return joined(bits.map((chunk) => this.readChunk(chunk, target, source)));
  }

  /** Has `target` driven by what `compute` gives in the second pass. */
  drive(target: Bits, source: Source | undefined, compute: () => Value): void {
    const pieces = placed(target).flatMap(([chunk, low]) =>
      typeof chunk === 'string' || chunk[2] === 0
        ? []
        : { low, link: this.nets[chunk[0]].drive(chunk[1], chunk[2], source) },
    );
    if (pieces.length === 0) return;
    this.assembly.later(() => {
      const value = resized(compute(), widthOf(target));
      for (const { low, link } of pieces) link.assign(part(value, low, link.width));
    });
  }

  addConnections(): void {
    for (const [target, value] of this.module.connections) {
      if (this.netOf(target[0])?.wire.isParameter) continue;
      // An `assign` has no line of its own here, but its operator has.
      const source = value.map((chunk) => this.netOf(chunk)?.wire).find((wire) => wire?.name.startsWith('$'))?.source;
      this.drive(target, source, () => this.read(value, target));
    }
  }

  addOperator(cell: Cell): void {
    const { Y } = cell.ports;
    const outputs = Y ?? cell.ports.Q;
    if (outputs) this.drive(outputs, cell.source, () => this.operate(cell, widthOf(outputs)));
  }

  /** Joins an instance inside this one to its ports. */
  connect(child: Instance, { ports, source }: Cell): void {
    for (const [number, net] of child.nets.entries()) {
      const { name, direction, width } = net.wire;
      const outside = direction && Object.hasOwn(ports, name) ? ports[name] : [];
      if (outside.length === 0) continue;
      const isOutput = direction === 'output' || (direction === 'inout' && net.drivers.length > 0);
      if (isOutput) this.drive(outside, source, () => net.read());
      else child.drive([[number, 0, width]], source, () => this.read(sliceOf(outside, 0, width), outside, source));
    }
  }

  netOf(chunk: Chunk | undefined): Net | undefined {
    return typeof chunk === 'object' ? this.nets[chunk[0]] : undefined;
  }

  private readChunk(chunk: Chunk, target: Bits, source: Source | undefined): Value {
    if (typeof chunk !== 'string') return this.nets[chunk[0]].read(chunk[1], chunk[2]);
    if (!chunk.includes('z')) return constant(chunk.length, numberOf(chunk));
    const net = this.userNetFedBy(target[0]);
    const message = `${net?.path ?? 'a value here'} is tri-state (z), which cannot be simulated exactly; drive 0 or 1, and use uio_oe to let a pin float`;
    return this.assembly.faults.error(chunk.length, source ?? net?.wire.source, message);
  }

  /** The user's signal that a wire of Yosys's own is on the way to. */
  private userNetFedBy(chunk: Chunk | undefined): Net | undefined {
    const net = this.netOf(chunk);
    if (!net || net.isNamed) return net;
    const { name } = variableOf(net.wire);
    const connection = this.module.connections.find(([, value]) => value.some((other) => this.netOf(other) === net));
    return this.nets.find(({ wire }) => wire !== net.wire && wire.name === name) ?? this.netOf(connection?.[0][0]);
  }

  private operate({ type, ports, parameters, source }: Cell, width: number): Value {
    const read = (bits: Bits): Value => (bits.length > 0 ? this.read(bits, ports.Y, source) : constant(1, 0));
    if (type === '$mux') return mux(read(ports.S), read(ports.B), read(ports.A));
    if (!Object.hasOwn(OPERATORS, type)) {
      return this.assembly.faults.error(
        width,
        source,
        `${type} is for formal tools or testbenches, and cannot be simulated`,
      );
    }
    // No bit here is ever x or z.
    if (/^\$(eq|ne)x$/.test(type) && [...ports.A, ...ports.B].some((chunk) => /[xz]/.test(digitsOf([chunk]) ?? ''))) {
      return constant(1, Number(type === '$nex'));
    }
    const a = read(ports.A);
    const isSignedA = parameters.A_SIGNED === '1';
    const isSignedB = ports.B ? parameters.B_SIGNED === '1' : isSignedA;
    return OPERATORS[type]({ a, b: ports.B ? read(ports.B) : a, isSignedA, isSignedB, width });
  }
}
