// One `always` or `initial` block. Yosys has given each variable a temporary wire for each `if` or `case` that sets
// it, so a process assigns only such wires, and never reads one before it is complete. Its syncs then say when those
// values reach the user's signals: on an edge, at once, or at power-up.

import { cached } from '../../cached.ts';
import type { Register } from '../../kit/signal.ts';
import type { Edge, Statement } from '../../kit/statement.ts';
import type { Value } from '../../kit/value.ts';
import {
  type Bits,
  type Case,
  type Chunk,
  digitsOf,
  isCombinational,
  type Process,
  piecesOf,
  placed,
  type Run,
  type Switch,
  type Sync,
} from '../rtlil/syntax.ts';
import { passesOn } from '../rtlil/temporaries.ts';
import { lineOf } from './faults.ts';
import type { Instance } from './instance.ts';
import { canBeNonZero, Held } from './latches.ts';
import { Link, type Net } from './net.ts';
import { Selector } from './selector.ts';
import { joined, ones, part, spliced, zeros } from './values.ts';

/** Reads what is assigned to a run of a temporary. Undefined is a value that nothing will look at. */
type ReadAssigned = (run: Run, value: Bits) => Value | undefined;

/** Statements are walked by recursion, here and in the simulator. */
const DEEPEST_NESTING = 400;

/** Where a memory is not accessed, Yosys gives the address and the data to write as x. */
const PORT_TEMPORARY = /_ADDR\[|^\$\d+\$mem(2reg_)?wr\$.*_DATA\[/;

export class ProcessReader {
  private readonly instance: Instance;
  private readonly process: Process;
  /** Each temporary that is the next value of some bits of a register. */
  private readonly nextValues = new Map<Net, { target: Net; low: number }>();
  private readonly temporaries = new Map<Net, Link>();
  private oldBits: Map<Net, Link> | undefined;
  private readonly selectorOf = cached((choice: Switch) => new Selector(this.instance, choice));

  constructor(instance: Instance, process: Process) {
    this.instance = instance;
    this.process = process;
    const [{ assembly }, { source }] = [instance, process];
    const edges = process.syncs.filter(({ kind }) => kind.endsWith('edge'));
    if (edges.length > 0) this.addClocked(edges);
    for (const { kind, updates } of process.syncs.filter((sync) => !edges.includes(sync))) {
      for (const update of updates) {
        if (kind === 'init') assembly.addInitialValue(instance, update, source);
        else if (process.isInitial) assembly.addConstant(instance, update, source);
        else instance.drive(update[0], source, () => instance.read(update[1], update[0], source));
      }
    }
    this.findTemporaries(process.body);
    assembly.later(() => this.assignTemporaries());
    if (process.staleReads?.length) assembly.later(() => this.refuseStaleReads(), 'checks');
  }

  /** Every edge of a block has the same updates. */
  private addClocked(edges: readonly Sync[]): void {
    const { instance, process } = this;
    const [{ updates, writes }] = edges;
    for (const [[wire, low, width], value] of updates.flatMap(piecesOf)) {
      const [target, next] = [instance.nets[wire], instance.netOf(value[0])];
      // Yosys's own variables keep nothing from one edge to the next, and nor do most of a function's.
      if (!next || target.wire.name.startsWith('$'))
        instance.drive([[wire, low, width]], undefined, () => zeros(width));
      else {
        target.drivers.push({ low, width, source: process.source, value: undefined });
        this.nextValues.set(next, { target, low: low - (value[0] as Run)[1] });
      }
    }
    const { assembly } = instance;
    assembly.later(() => {
      const body = [
        ...this.statementsOf(process.body, ({ wire }) => !wire.isLoopCounter),
        ...writes.flatMap((write) => instance.memories.get(write.memory)?.write(write) ?? []),
      ];
      const triggers = edges.map(
        ({ kind, signal }): Edge => ({
          signal: part(instance.read(signal), 0, 1),
          kind: kind === 'posedge' ? 'rising' : 'falling',
        }),
      );
      assembly.triggered.push({ edges: triggers, body });
      for (const { target } of this.nextValues.values()) {
        if (!target.wire.isLoopCounter) continue;
        const block = () => ({ edges: triggers, body: this.statementsOf(process.body, (net) => net === target) });
        for (const { register } of assembly.holdings.get(target) ?? []) assembly.counterBlocks.set(register, block);
      }
    });
  }

  private findTemporaries({ assignments, switches }: Case, depth = 0): void {
    if (depth > DEEPEST_NESTING) {
      const message = `the ifs and cases of this block go over ${DEEPEST_NESTING} deep; turn a long row of ifs into a case`;
      throw this.instance.assembly.faults.refusal(this.process.source, message);
    }
    for (const chunk of assignments.flatMap(([target]) => target)) {
      const net = this.instance.netOf(chunk);
      if (!net || this.nextValues.has(net) || this.temporaries.has(net)) continue;
      this.temporaries.set(net, net.drive(0, net.wire.width, this.process.source));
    }
    for (const { cases } of switches) for (const inner of cases) this.findTemporaries(inner, depth + 1);
  }

  private assignTemporaries(): void {
    const { instance, process } = this;
    const canHold = isCombinational(process);
    this.assignEach(this.temporaries, (run, value) => {
      if (/^x+$/.test(digitsOf(value) ?? '') && PORT_TEMPORARY.test(instance.nets[run[0]].wire.name)) return undefined;
      const parts = this.withHolds(run, value).map(([chunk, isHeld]) => {
        const read = instance.read([chunk], [run], process.source);
        const net = instance.netOf(chunk) as Net;
        return canHold && isHeld
          ? new Held(net, (chunk as Run)[1], read, [process.source, net.wire.source].find(lineOf), () =>
              this.bitsHeld(net),
            )
          : read;
      });
      return joined(parts);
    });
  }

  /** Values with a 1 for each bit of a variable that the block leaves as it was. */
  private bitsHeld(net: Net): Value[] {
    const updates = this.process.syncs.flatMap(({ updates }) => updates.flatMap(piecesOf));
    const finals = updates.flatMap(([run, value]) => (this.instance.netOf(run) === net ? value : []));
    return finals.map((chunk) => this.oldBitsIn(chunk, false));
  }

  /** A 1 for each bit that is still a variable's old value. `isOld` is the answer for what is not a temporary. */
  private oldBitsIn(chunk: Chunk, isOld: boolean): Value {
    if (typeof chunk === 'string') return zeros(chunk.length);
    if (!this.oldBits) {
      this.oldBits = new Map([...this.temporaries.keys()].map((net) => [net, new Link(net, net.wire.width)]));
      this.assignEach(this.oldBits, (run, value) =>
        joined(this.withHolds(run, value).map((piece) => this.oldBitsIn(...piece))),
      );
    }
    const marks = this.oldBits.get(this.instance.nets[chunk[0]]);
    return marks ? part(marks, chunk[1], chunk[2]) : (isOld ? ones : zeros)(chunk[2]);
  }

  private refuseStaleReads(): void {
    const { instance, process } = this;
    for (const { name, run, message } of process.staleReads ?? []) {
      if (!canBeNonZero([this.oldBitsIn(run, true)])) continue;
      const { drivers, wire } = instance.nets.find(({ wire }) => wire.name === name) as Net;
      const source = [process.source, wire.source].find(lineOf);
      for (const { value } of drivers)
        if (value instanceof Link)
          value.driver = instance.assembly.faults.error(value.width, source, instance.prefix + message);
    }
  }

  /** Each chunk of `value`, and whether it is just the old value of the very bits that `run` stands for. */
  private withHolds([wire, low]: Run, value: Bits): [Chunk, boolean][] {
    const { wires } = this.instance.module;
    return placed(value).map(([chunk, offset]) => [
      chunk,
      passesOn(wires, wire, low + offset, chunk) && !this.temporaries.has(this.instance.netOf(chunk) as Net),
    ]);
  }

  private assignEach(links: ReadonlyMap<Net, Link>, read: ReadAssigned): void {
    const values = this.valuesOf(this.process.body, read, () => undefined);
    for (const [net, link] of links) link.assign(values.get(net) ?? zeros(link.width));
  }

  /** The temporaries that a case sets. `before` has their values as it begins. */
  private valuesOf(
    rule: Case,
    read: ReadAssigned,
    before: (net: Net) => Value | undefined,
  ): Map<Net, Value | undefined> {
    const values = new Map<Net, Value | undefined>();
    const present = (net: Net): Value | undefined => (values.has(net) ? values.get(net) : before(net));
    for (const [run, bits] of rule.assignments.flatMap(piecesOf)) {
      const net = this.instance.nets[run[0]];
      if (!this.temporaries.has(net)) continue;
      const value = read(run, bits);
      values.set(
        net,
        value && (run[2] === net.wire.width ? value : spliced(present(net) ?? zeros(net.wire.width), run[1], value)),
      );
    }
    for (const choice of rule.switches) {
      const selector = this.selectorOf(choice);
      const arms = selector.cases.map((inner) => inner && this.valuesOf(inner, read, present));
      const nets = [...new Set(arms.flatMap((arm) => [...(arm?.keys() ?? [])]))];
      const chosen = selector.chooseEach(
        nets.map((net) => arms.map((arm) => (arm?.has(net) ? arm.get(net) : present(net)))),
      );
      for (const [n, net] of nets.entries()) values.set(net, chosen[n]);
    }
    return values;
  }

  /** What a case does to the registers that are wanted. */
  private statementsOf({ assignments, switches }: Case, isWanted: (net: Net) => boolean): Statement[] {
    const runs: { register: Register; low: number; high: number; values: Value[] }[] = [];
    for (const [run, bits] of assignments.flatMap(piecesOf)) {
      const next = this.nextValues.get(this.instance.nets[run[0]]);
      const place = next && isWanted(next.target) && this.instance.assembly.registerAt(next.target, next.low + run[1]);
      if (!place) continue;
      const [value, last] = [this.instance.read(bits, [run], this.process.source), runs.at(-1)];
      // A `for` loop over a vector's bits becomes one assignment again.
      if (last?.register === place.register && last.high === place.low) {
        last.values.push(value);
        last.high += value.width;
      } else runs.push({ ...place, high: place.low + value.width, values: [value] });
    }
    const writes = runs.map(({ register, low, values }): Statement => {
      const [value, blank] = [joined(values), zeros(register.width)];
      if (value.width === register.width) return { kind: 'assignment', targets: [register], value };
      return {
        kind: 'assignment',
        targets: [register],
        value: spliced(blank, low, value),
        mask: spliced(blank, low, ones(value.width)),
      };
    });
    const branches = switches.flatMap((choice) => {
      const selector = this.selectorOf(choice);
      return selector.branch(selector.cases.map((inner) => (inner ? this.statementsOf(inner, isWanted) : [])));
    });
    return [...writes, ...branches];
  }
}
