// Decides which processes run on every cycle, and gives each of the others a bit by which it is woken.

import type { Variable } from './layout.ts';
import { joinForks } from './lower/control-flow.ts';
import type { Phases } from './lower/phases.ts';
import { type Block, writesIn } from './lower/step.ts';
import { isConstant, variablesIn } from './lower/term.ts';
import { type Process, ProcessGraph } from './processes.ts';
import type { Part } from './wasm/placement.ts';

/** The bits of the wake word that say that a watched signal, a clock made by logic, or the fall needs attention. */
export const [WATCH_BIT, SETTLE_BIT, FALL_BIT] = [1, 2, 4];
const [FIRST_SLEEPER_BIT, SLEEPER_BITS] = [3, 29];

/** A design of more steps and terms than this is cut into functions, so that V8 compiles it in linear time. */
const LARGEST_IN_ONE_FUNCTION = 2500;
const LARGEST_PART = 500;
const LEAST_WORTH_SHARING = 24;

export interface Schedule {
  /** What no input can influence and what changes by itself, such as a divider or an LFSR. It runs on every cycle. */
  readonly freeRunning: Block;
  /** Those of its variables that are likely to change on every cycle. */
  readonly everChanging: ReadonlySet<Variable>;
  /** The rest, in the order in which they run. A sleeper runs only after something that it reads has changed. */
  readonly sleepers: readonly Sleeper[];
  readonly isLarge: boolean;
}

export interface Sleeper extends Part {
  readonly size: number;
}

export function schedule({ rise, fall, settle }: Phases): Schedule {
  const graph = new ProcessGraph(rise.flat());
  const writtenElsewhere = new Set(writesIn([...fall, ...settle]).map(({ variable }) => variable));
  const candidates = graph.processes.filter(
    ({ block, writes }) =>
      ![...writes].some((variable) => writtenElsewhere.has(variable)) && alwaysComputed(block).length > 0,
  );
  const closed = graph.closedAmong(candidates);
  const free = new Set(sizeOf(closed) <= LARGEST_IN_ONE_FUNCTION ? closed : []);
  const freeRunning = joinForks([...free].flatMap(({ block }) => block));
  const everChanging = [...free].flatMap(({ block, terms }) => {
    const reads = new Set(variablesIn(terms));
    return alwaysComputed(block).filter((variable) => reads.has(variable));
  });
  return {
    freeRunning,
    everChanging: new Set(everChanging),
    sleepers: pack(graph.processes.filter((process) => !free.has(process))),
    isLarge: sizeOf(graph.processes) > LARGEST_IN_ONE_FUNCTION,
  };
}

function sizeOf(processes: readonly Process[]): number {
  return processes.reduce((sum, { size }) => sum + size, 0);
}

/** The variables that are written whichever way the forks go, and not only with constants. */
function alwaysComputed(block: Block): Variable[] {
  const computed = new Set(writesIn(block).flatMap(({ variable, value }) => (isConstant(value) ? [] : variable)));
  return [...alwaysWritten(block)].filter((variable) => computed.has(variable));
}

function alwaysWritten(block: Block): Set<Variable> {
  const written = new Set<Variable>();
  for (const step of block) {
    if (step.kind === 'write') written.add(step.variable);
    if (step.kind !== 'fork') continue;
    const [first, ...others] = step.blocks.map(alwaysWritten);
    for (const variable of first) if (others.every((other) => other.has(variable))) written.add(variable);
  }
  return written;
}

/** Processes that share much logic run as one, so that they can keep it in the processor's registers. */
function joinSharers(processes: readonly Process[]): Process[][] {
  const groups = new Map(processes.map((process) => [process, [process]]));
  for (const process of processes) {
    for (const [owner, size] of process.shared) {
      const [own, other] = [groups.get(process) as Process[], groups.get(owner)];
      const isWorthIt = size >= Math.max(LEAST_WORTH_SHARING, Math.max(process.size, owner.size) / 2);
      if (!other || other === own || !isWorthIt || sizeOf(own) + sizeOf(other) > LARGEST_PART) continue;
      for (const member of own) groups.set(member, other);
      other.push(...own);
    }
  }
  const joined = new Map([...groups.values()].map((group): [Process[], Process[]] => [group, []]));
  for (const [process, group] of groups) joined.get(group)?.push(process);
  return [...joined.values()];
}

/** Where there are more processes than bits, neighbours are joined, and then share bits. */
function pack(processes: readonly Process[]): Sleeper[] {
  const units = joinSharers(processes);
  const fullSize = units.length <= SLEEPER_BITS ? 0 : Math.min(LARGEST_PART, sizeOf(processes) / SLEEPER_BITS);
  const groups: Process[][] = [];
  let size = Number.POSITIVE_INFINITY;
  for (const unit of units) {
    if (size >= fullSize || sizeOf(unit) >= fullSize) {
      groups.push([]);
      size = 0;
    }
    groups[groups.length - 1].push(...unit);
    size += sizeOf(unit);
  }
  return groups.map((group, n) => ({
    block: joinForks(group.flatMap(({ block }) => block)),
    bits: 1 << (FIRST_SLEEPER_BIT + Math.floor(n * Math.min(1, SLEEPER_BITS / groups.length))),
    size: sizeOf(group),
  }));
}
