// Compiles one clock edge.
//
// Registers are written in place, and copied first only where something later reads the old value.
// A write that changes a register wakes, for the next cycle, the sleeping processes that read it.

import type { Register } from '../kit/signal.ts';
import type { Assignment, Branch, Statement } from '../kit/statement.ts';
import { type Counters, stepDirection } from './counters.ts';
import { readsOf, type Stored, union, writesOf } from './dataflow.ts';
import type { ExpressionCompiler } from './expression.ts';
import type { Layout } from './layout.ts';
import { directlyReads, type Process, type Schedule } from './schedule.ts';
import { arrayWord, type Code, i32, ifThen, jumpTable, op, type Place, word } from './wasm.ts';

/** In the wake word: a watched signal may have changed. The other 31 bits are shared out among the sleepers. */
export const WATCH_BIT = 1;

export interface EdgeContext {
  readonly layout: Layout;
  readonly schedule: Schedule;
  readonly counters: Counters;
  readonly expressions: ExpressionCompiler;
  /** What the watched signals depend on. */
  readonly watched: ReadonlySet<Stored>;
  /** Locals: who runs on the next cycle, who runs on this one, and a value on its way to a register. */
  readonly wake: Place;
  readonly awake: Place;
  readonly scratch: Place;
}

export class EdgeCompiler {
  private readonly context: EdgeContext;
  private readonly order: readonly Process[];
  private readonly wakeBits = new Map<Process, number>();
  private readonly wakeMasks = new Map<Stored, number>();
  private readonly limits: ReadonlySet<unknown>;
  /** The wake bit of the sleeper being compiled; 0 in a restless process. */
  private ownBit = 0;

  constructor(context: EdgeContext) {
    this.context = context;
    const sleepers = context.schedule.sleepers.flat();
    this.order = [...sleepers, ...context.schedule.restless];
    this.limits = new Set(context.counters.comparisons.flat());
    for (const signal of context.watched) this.wakeMasks.set(signal, WATCH_BIT);
    for (const [n, process] of sleepers.entries()) {
      const bit = 2 << (n % 31);
      this.wakeBits.set(process, bit);
      // A process also wakes to bring the copies of its own registers up to date.
      for (const signal of union([process.reads, this.readByLater(process)])) {
        if (!context.schedule.freeRunning.has(signal)) this.wakeMasks.set(signal, this.wakeMask(signal) | bit);
      }
    }
  }

  /** The bits of the wake word to set when `signal` changes. */
  wakeMask(signal: Stored): number {
    return this.wakeMasks.get(signal) ?? 0;
  }

  compile(): Code {
    const { schedule, wake, awake, expressions } = this.context;
    const groups = schedule.sleepers.map((group) => {
      const members = group.map((process) => this.ifAwake([process], this.process(process)));
      return group.length > 1 ? this.ifAwake(group, members) : members;
    });
    const restless = schedule.restless.map((process) => this.process(process));
    expressions.overwritten = new Set();
    return [ifThen(wake.get, [awake.set(wake.get), wake.set([wake.get, i32(WATCH_BIT), op.and]), groups]), restless];
  }

  private ifAwake(processes: readonly Process[], body: Code): Code {
    const mask = processes.reduce((bits, process) => bits | (this.wakeBits.get(process) ?? 0), 0);
    return ifThen([this.context.awake.get, i32(mask), op.and], body);
  }

  private readByLater(process: Process): Register[] {
    const later = this.order.slice(this.order.indexOf(process) + 1);
    return [...process.writes].filter((register) => later.some(({ reads }) => reads.has(register)));
  }

  private process(process: Process): Code {
    this.ownBit = this.wakeBits.get(process) ?? 0;
    return [this.keepOld(this.readByLater(process)), this.block(process.statements)];
  }

  /** Copies `registers`, and has the code compiled from here on read the copies. */
  private keepOld(registers: readonly Register[]): Code {
    const { expressions } = this.context;
    const uncopied = registers.filter((register) => !expressions.overwritten.has(register));
    if (uncopied.length > 0) expressions.overwritten = union([expressions.overwritten, uncopied]);
    return uncopied.map((register) => expressions.oldPlace(register).set(expressions.place(register).get));
  }

  private block(statements: readonly Statement[]): Code {
    const { expressions, schedule } = this.context;
    const outer = expressions.overwritten;
    const code = statements.map((statement, n) => {
      const later = statements.slice(n + 1);
      const reread = [...writesOf(statement)].filter((register) => later.some((next) => readsOf(next).has(register)));
      // Free-running registers wake nobody: whoever has just read one stays awake instead.
      const stayAwake = directlyReads(statement, schedule.freeRunning) ? this.wakeUp(this.ownBit) : [];
      const copies = this.keepOld(reread);
      return [stayAwake, copies, statement.kind === 'branch' ? this.branch(statement) : this.assignment(statement)];
    });
    expressions.overwritten = outer;
    return code;
  }

  private branch({ subject, arms, otherwise }: Branch): Code {
    const subjectCode = this.context.expressions.compile(subject);
    const armCodes = new Map([...arms].map(([value, block]) => [value, this.block(block)]));
    const then = subject.width === 1 && arms.size === 1 ? armCodes.get(1) : undefined;
    if (then === undefined) return jumpTable(subjectCode, armCodes, this.block(otherwise));
    return ifThen(subjectCode, then, otherwise.length > 0 ? this.block(otherwise) : undefined);
  }

  private assignment(assignment: Assignment): Code {
    const { expressions, layout, scratch } = this.context;
    const { targets, address, value } = assignment;
    const [first] = targets;
    const target = address ? arrayWord(layout.slot(first), expressions.compile(address)) : expressions.place(first);
    const mask = targets.reduce((bits, register) => bits | this.wakeMask(register), 0);
    const taint = this.taint(assignment, target);
    if (mask === 0 && taint === undefined) return target.set(expressions.compile(value));
    const store = target.set(scratch.get);
    return [
      scratch.set(expressions.compile(value)),
      taint ?? [],
      mask === 0 ? store : ifThen([scratch.get, target.get, op.ne], [store, this.wakeUp(mask)]),
    ];
  }

  /** Notes, for the idle skip, a write to a counter that is not a plain step, or a change to a counter's limit. */
  private taint(assignment: Assignment, target: Place): Code | undefined {
    const { counters, layout, scratch } = this.context;
    const [register] = assignment.targets;
    const direction = counters.directions.get(register);
    if (!direction && !this.limits.has(register)) return undefined;
    const setTaint = word(layout.taintSlot(register)).set(i32(1));
    if (!direction) return ifThen([scratch.get, target.get, op.ne], setTaint);
    if (stepDirection(assignment) !== direction) return setTaint;
    const wraps = [scratch.get, target.get, direction === 'add' ? op.lt : op.gt];
    return ifThen(wraps, setTaint);
  }

  private wakeUp(mask: number): Code {
    const { wake } = this.context;
    return mask === 0 ? [] : wake.set([wake.get, i32(mask), op.or]);
  }
}
