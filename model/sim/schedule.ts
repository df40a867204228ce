// Cuts a design into processes, and decides which of them may sleep and in what order they run.

import type { Design } from '../kit/design.ts';
import { type Register, source } from '../kit/signal.ts';
import { flatten, isWhen, type Statement } from '../kit/statement.ts';
import type { Value } from '../kit/value.ts';
import { intersects, readsOf, readsOfValue, type Stored, union, writesOf } from './dataflow.ts';

/** Statements that share the registers that they write, and so run together. */
export interface Process {
  readonly statements: readonly Statement[];
  readonly reads: ReadonlySet<Stored>;
  readonly writes: ReadonlySet<Register>;
}

/** Processes in the order in which they run. One test passes over a whole group while all of it sleeps. */
export type Group = readonly (Process | Group)[];

export interface Schedule {
  /** Registers that no input can influence and that change by themselves, such as a divider or an LFSR. */
  readonly freeRunning: ReadonlySet<Stored>;
  /** The processes that write them. They run on every cycle, last. */
  readonly restless: readonly Process[];
  /** The others. A sleeper runs only after something that it reads has changed. */
  readonly sleepers: Group;
}

/** A process of more statements than this is a state machine, and likely to be awake while its neighbours sleep. */
const MOST_STATEMENTS_IN_SMALL_PROCESS = 12;

export function schedule(design: Design): Schedule {
  const processes = design.blocks.flatMap(split);
  const restless = findAutonomous(processes);
  const freeRunning = union(restless.map(({ writes }) => writes));
  const sleepers = processes.filter((process) => !restless.includes(process));
  return { freeRunning, restless: readersFirst(restless), sleepers: group(sleepers, freeRunning) };
}

export function membersOf(group: Process | Group): Process[] {
  return 'statements' in group ? [group] : group.flatMap(membersOf);
}

/** The condition of a `when`, if it depends on free-running registers alone: a clock enable. */
export function strobeOf(statement: Statement, freeRunning: ReadonlySet<Stored>): Value | undefined {
  if (statement.kind !== 'branch' || !isWhen(statement)) return undefined;
  const reads = [...readsOfValue(statement.subject)];
  return reads.length > 0 && reads.every((signal) => freeRunning.has(signal)) ? source(statement.subject) : undefined;
}

function split(block: readonly Statement[]): Process[] {
  let processes: Process[] = [];
  for (const statement of block) {
    const related = processes.filter(({ writes }) => intersects(writes, writesOf(statement)));
    const statements = [...related.flatMap((process) => process.statements), statement];
    const merged = { statements, reads: union(statements.map(readsOf)), writes: union(statements.map(writesOf)) };
    processes = [...processes.filter((process) => !related.includes(process)), merged];
  }
  return processes;
}

/** The largest set of processes that read only what each other write. */
function findAutonomous(candidates: readonly Process[]): readonly Process[] {
  const own = union<Stored>(candidates.map(({ writes }) => writes));
  const closed = candidates.filter(({ reads }) => reads.size > 0 && [...reads].every((signal) => own.has(signal)));
  return closed.length === candidates.length ? closed : findAutonomous(closed);
}

/** Small processes that wait for the same strobe, or for none, wake together. The largest process is tested first. */
function group(sleepers: readonly Process[], freeRunning: ReadonlySet<Stored>): Group {
  const sizeOf = ({ statements }: Process): number => flatten(statements).length;
  const small = new Map<Value | undefined, Process[]>();
  const large: Process[] = [];
  for (const process of readersFirst(sleepers)) {
    const strobe = process.statements.map((statement) => strobeOf(statement, freeRunning)).find(Boolean);
    if (sizeOf(process) > MOST_STATEMENTS_IN_SMALL_PROCESS) large.push(process);
    else small.set(strobe, [...(small.get(strobe) ?? []), process]);
  }
  const largest = large.toSorted((one, other) => sizeOf(other) - sizeOf(one)).slice(0, 1);
  return [[...small.values(), ...large.filter((process) => !largest.includes(process))], ...largest];
}

/** Registers are written in place, so each one that a later process reads costs a copy. This keeps those few. */
function readersFirst(processes: readonly Process[]): Process[] {
  const readers = new Map(
    processes.map((writer) => [writer, processes.filter(({ reads }) => intersects(writer.writes, reads)).length]),
  );
  return processes.toSorted((one, other) => (readers.get(one) as number) - (readers.get(other) as number));
}
