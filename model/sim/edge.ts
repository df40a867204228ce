// Compiles what the processes do on a clock edge.
// Registers are written in place, and copied first only where something later reads the old value.

import type { Register } from '../kit/signal.ts';
import { type Assignment, type Branch, expressionsOf, isWhen, type Statement } from '../kit/statement.ts';
import { Constant } from '../kit/value.ts';
import { type Counters, stepDirection } from './counters.ts';
import { intersects, readsOf, readsOfValue, union, writesOf } from './dataflow.ts';
import type { ExpressionCompiler } from './expression.ts';
import type { Layout } from './layout.ts';
import { type Group, membersOf, type Process, type Schedule, strobeOf } from './schedule.ts';
import type { Sleep } from './sleep.ts';
import { arrayWord, type Code, i32, ifThen, jumpTable, op, type Place, word } from './wasm.ts';

export interface EdgeContext {
  readonly layout: Layout;
  readonly schedule: Schedule;
  readonly counters: Counters;
  readonly expressions: ExpressionCompiler;
  readonly sleep: Sleep;
  /** Holds a value on its way to a register. */
  readonly scratch: Place;
}

export class EdgeCompiler {
  private readonly context: EdgeContext;
  /** For each process, the registers of its own that later ones read. */
  private readonly readLater = new Map<Process, Register[]>();
  private readonly limits: ReadonlySet<unknown>;
  /** The wake bit of the process being compiled. */
  private ownBit = 0;

  constructor(context: EdgeContext) {
    const { schedule, sleep, counters } = context;
    this.context = context;
    this.limits = new Set(counters.comparisons.flat());
    const order = [...membersOf(schedule.sleepers), ...schedule.restless];
    for (const [n, process] of order.entries()) {
      const later = order.slice(n + 1);
      const readLater = [...process.writes].filter((register) => later.some(({ reads }) => reads.has(register)));
      this.readLater.set(process, readLater);
      sleep.enrol(process, readLater);
    }
  }

  compile(): { sleepers: Code; restless: Code } {
    const { schedule, expressions } = this.context;
    const sleepers = schedule.sleepers.map((member) => this.sleeper(member));
    const restless = schedule.restless.map((process) => this.process(process));
    expressions.overwritten = new Set();
    return { sleepers, restless };
  }

  private sleeper(member: Process | Group): Code {
    const body = 'statements' in member ? this.process(member) : member.map((inner) => this.sleeper(inner));
    return this.context.sleep.ifAwake(member, body);
  }

  private process(process: Process): Code {
    this.ownBit = this.context.sleep.bitOf(process);
    return [this.keepOld(this.readLater.get(process) as Register[]), this.block(process.statements)];
  }

  /** Copies `registers`, and has the code compiled from here on read the copies. */
  private keepOld(registers: readonly Register[]): Code {
    const { expressions } = this.context;
    const uncopied = registers.filter((register) => !expressions.overwritten.has(register));
    if (uncopied.length > 0) expressions.overwritten = union([expressions.overwritten, uncopied]);
    return uncopied.map((register) => expressions.oldPlace(register).set(expressions.place(register).get));
  }

  private block(statements: readonly Statement[]): Code {
    const { expressions } = this.context;
    const outer = expressions.overwritten;
    const parts = statements.map((statement, n) => {
      const later = statements.slice(n + 1);
      const reread = [...writesOf(statement)].filter((register) => later.some((next) => readsOf(next).has(register)));
      const copies = this.keepOld(reread);
      return { copies, work: statement.kind === 'branch' ? this.branch(statement) : this.assignment(statement) };
    });
    expressions.overwritten = outer;

    // A block often opens by clearing pulses that are clear already: one test passes over them all.
    const pulses = leadingPulses(statements);
    const clears = parts.splice(0, pulses.length);
    const anyIsSet = [i32(0), pulses.map((pulse) => [expressions.place(pulse).get, op.or])];
    const [copies, writes] = [clears.map((part) => part.copies), clears.map((part) => part.work)];
    return [copies, pulses.length > 0 ? ifThen(anyIsSet, writes) : [], parts.map((part) => [part.copies, part.work])];
  }

  private branch(branch: Branch): Code {
    const { expressions, schedule, sleep } = this.context;
    const subject = expressions.compile(branch.subject);
    const arms = new Map([...branch.arms].map(([value, block]) => [value, this.block(block)]));
    const otherwise = branch.otherwise.length > 0 ? this.block(branch.otherwise) : undefined;
    const strobe = this.ownBit === 0 ? undefined : strobeOf(branch, schedule.freeRunning);
    if (strobe) {
      const then = [arms.get(1) as Code, otherwise ? sleep.wakeUp(this.ownBit) : []];
      return ifThen(subject, then, [otherwise ?? [], sleep.waitFor(strobe, this.ownBit)]);
    }
    const choice = isWhen(branch)
      ? ifThen(subject, arms.get(1) as Code, otherwise)
      : jumpTable(subject, arms, otherwise ?? []);
    return [this.stayAwakeFor(branch), choice];
  }

  private stayAwakeFor(statement: Statement): Code {
    const { schedule, sleep } = this.context;
    const readsFreeRunning = expressionsOf(statement).some((value) =>
      intersects(schedule.freeRunning, readsOfValue(value)),
    );
    return readsFreeRunning ? sleep.wakeUp(this.ownBit) : [];
  }

  private assignment(assignment: Assignment): Code {
    const { expressions, layout, scratch, sleep } = this.context;
    const { targets, address, value } = assignment;
    const [first] = targets;
    const target = address ? arrayWord(layout.slot(first), expressions.compile(address)) : expressions.place(first);
    const wakeUp = sleep.afterChange(targets);
    const write = [target.set(scratch.get), wakeUp ?? []];
    return [
      this.stayAwakeFor(assignment),
      scratch.set(expressions.compile(value)),
      this.taint(assignment, target),
      !wakeUp || stepDirection(assignment) ? write : ifThen([scratch.get, target.get, op.ne], write),
    ];
  }

  /** Notes, for the idle skip, a write to a counter that is not a plain step, or a change to a counter's limit. */
  private taint(assignment: Assignment, target: Place): Code {
    const { counters, layout, scratch } = this.context;
    const [register] = assignment.targets;
    const direction = counters.directions.get(register);
    if (!direction && !this.limits.has(register)) return [];
    const setTaint = word(layout.taintSlot(register)).set(i32(1));
    if (!direction) return ifThen([scratch.get, target.get, op.ne], setTaint);
    if (stepDirection(assignment) !== direction) return setTaint;
    const wraps = [scratch.get, target.get, direction === 'add' ? op.lt : op.gt];
    return ifThen(wraps, setTaint);
  }
}

/** The one-bit registers that a block begins by clearing, if there are several. */
function leadingPulses(statements: readonly Statement[]): Register[] {
  const pulses: Register[] = [];
  for (const statement of statements) {
    if (statement.kind === 'branch' || statement.address) break;
    const { targets, value } = statement;
    if (!(value instanceof Constant) || value.width > 1 || value.value !== 0) break;
    pulses.push(targets[0]);
  }
  return pulses.length > 1 ? pulses : [];
}
