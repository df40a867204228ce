// Cuts a design into processes, and decides which of them may sleep and in what order they run.

import type { Design } from '../kit/design.ts';
import type { Register } from '../kit/signal.ts';
import { blocksOf, expressionsOf, flatten, type Statement } from '../kit/statement.ts';
import { intersects, readsOf, readsOfValue, type Stored, union, writesOf } from './dataflow.ts';

/** Statements that share the registers that they write, and so run together. */
export interface Process {
  readonly statements: readonly Statement[];
  readonly reads: ReadonlySet<Stored>;
  readonly writes: ReadonlySet<Register>;
}

export interface Schedule {
  /** Registers that no input can influence and that change by themselves, such as a divider or an LFSR. */
  readonly freeRunning: ReadonlySet<Stored>;
  /** Processes that read a free-running register whichever way they branch. They run on every cycle. */
  readonly restless: readonly Process[];
  /**
   * The others, which run before them, in groups. A sleeper runs only after something that it reads has changed,
   * and a group is passed over with one test while all of it sleeps.
   */
  readonly sleepers: readonly (readonly Process[])[];
}

/** A process of more statements than this is a state machine, and likely to be awake while its neighbours sleep. */
const MOST_STATEMENTS_IN_GROUP = 12;

export function schedule(design: Design): Schedule {
  const processes = design.blocks.flatMap(split);
  const autonomous = findAutonomous(processes);
  const freeRunning = union(autonomous.map(({ writes }) => writes));
  const restless = processes.filter(
    (process) => autonomous.includes(process) || alwaysReads(process.statements, freeRunning),
  );
  const sleepers = processes.filter((process) => !restless.includes(process));
  const isLarge = ({ statements }: Process): boolean => flatten(statements).length > MOST_STATEMENTS_IN_GROUP;
  const small = readersFirst(sleepers.filter((process) => !isLarge(process)));
  const large = readersFirst(sleepers.filter(isLarge));
  const groups = [small, ...large.map((process) => [process])].filter((group) => group.length > 0);
  return { freeRunning, restless: readersFirst(restless), sleepers: groups };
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

/** Whether a statement's own expressions, leaving out the statements inside it, read any of `signals`. */
export function directlyReads(statement: Statement, signals: ReadonlySet<Stored>): boolean {
  return expressionsOf(statement).some((value) => intersects(readsOfValue(value), signals));
}

function alwaysReads(block: readonly Statement[], signals: ReadonlySet<Stored>): boolean {
  return block.some(
    (statement) =>
      directlyReads(statement, signals) ||
      (statement.kind === 'branch' && blocksOf(statement).every((inner) => alwaysReads(inner, signals))),
  );
}

/** Registers are written in place, so each one that a later process reads costs a copy. This keeps those few. */
function readersFirst(processes: readonly Process[]): Process[] {
  const waiting = [...processes];
  const ordered: Process[] = [];
  while (waiting.length > 0) {
    const copies = waiting.map(
      (process) =>
        [...process.writes].filter((register) =>
          waiting.some((other) => other !== process && other.reads.has(register)),
        ).length,
    );
    ordered.push(...waiting.splice(copies.indexOf(Math.min(...copies)), 1));
  }
  return ordered;
}
