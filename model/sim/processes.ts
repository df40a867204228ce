// Cuts the rise of the clock into processes, and finds which of them feed which.

import { postOrder } from '../graph.ts';
import { addTo } from '../grouped.ts';
import type { Variable } from './layout.ts';
import { type Block, type Step, stepsIn, termsOf, writesIn } from './lower/step.ts';
import { type Term, termsIn } from './lower/term.ts';

/** Steps that share the variables that they write, and so run together. */
export class Process {
  readonly block: Block;
  /** Those that its steps evaluate. */
  readonly terms: readonly Term[];
  readonly writes: ReadonlySet<Variable>;
  /** How many steps and terms it has. A term that several processes share counts for the first. */
  size: number;
  /** For each earlier process, the size of the terms of that one which it uses too. */
  readonly shared = new Map<Process, number>();

  constructor(block: Block) {
    const steps = stepsIn(block);
    this.block = block;
    this.terms = steps.flatMap(termsOf);
    this.writes = new Set(steps.flatMap((step) => (step.kind === 'write' ? step.variable : [])));
    this.size = steps.length;
  }
}

type Node = Process | Term;

export class ProcessGraph {
  /**
   * Variables are written in place, so each one that a later process reads costs a copy. In this order readers come
   * first wherever no loop prevents it, and the largest process before all that it reads.
   */
  readonly processes: readonly Process[];
  private readonly writers = new Map<Variable, Process>();

  constructor(steps: Block) {
    const processes = split(steps);
    const owners = new Map<Term, Process>();
    for (const process of processes) {
      for (const variable of process.writes) this.writers.set(variable, process);
      for (const term of postOrder(process.terms, (term) => (owners.has(term) ? [] : term.args))) {
        const owner = owners.get(term);
        if (owner) process.shared.set(owner, (process.shared.get(owner) ?? 0) + term.size);
        else if (term.args.length > 0) {
          owners.set(term, process);
          process.size++;
        }
      }
    }
    const largest = processes.toSorted((one, other) => other.size - one.size).slice(0, 1);
    const nodes = postOrder<Node>([...largest, ...processes], (node) => this.inputsOf(node));
    this.processes = nodes.filter((node) => node instanceof Process).reverse();
  }

  /** The largest set of `candidates` that read only what each other write. */
  closedAmong(candidates: readonly Process[]): Process[] {
    const terms = termsIn(candidates.flatMap(({ terms }) => terms));
    const users = new Map<Node, Node[]>();
    for (const node of [...candidates, ...terms]) {
      for (const input of this.inputsOf(node)) addTo(users, input, node);
    }
    const own = new Set(candidates.flatMap(({ writes }) => [...writes]));
    const outside = terms.filter(({ variable }) => variable && !own.has(variable));
    const open = new Set(postOrder<Node>(outside, (node) => users.get(node) ?? []));
    return candidates.filter((process) => !open.has(process));
  }

  private inputsOf(node: Node): readonly Node[] {
    if (node instanceof Process) return node.terms;
    const writer = node.variable && this.writers.get(node.variable);
    return writer ? [...node.args, writer] : node.args;
  }
}

function split(steps: Block): Process[] {
  const writers = new Map<Variable, Step[]>();
  const writes = new Map(steps.map((step) => [step, [...new Set(writesIn([step]).map(({ variable }) => variable))]]));
  for (const [step, variables] of writes) {
    for (const variable of variables) addTo(writers, variable, step);
  }
  const groups = new Map<Step | Variable, Step[]>();
  const neighbours = (node: Step | Variable): (Step | Variable)[] =>
    ('kind' in node ? writes.get(node) : writers.get(node)) ?? [];
  for (const step of steps) {
    const group: Step[] = [];
    if (!groups.has(step)) for (const node of postOrder<Step | Variable>([step], neighbours)) groups.set(node, group);
    groups.get(step)?.push(step);
  }
  return [...new Set(groups.values())].map((block) => new Process(block));
}
