// What happens on a clock edge. As with Verilog's `<=`, every read sees the value from before the edge,
// and the last write wins.

import { mistake } from './mistake.ts';
import type { Register } from './signal.ts';
import { toWidth, type Value } from './value.ts';

export type Statement = Assignment | Branch;

/** `targets` is one register, or all the words of a memory with `address` choosing among them. */
export interface Assignment {
  readonly kind: 'assignment';
  readonly targets: readonly Register[];
  readonly address?: Value;
  readonly value: Value;
  /** The bits that are written, if not all. */
  readonly mask?: Value;
}

/** Runs the arm that `subject` selects, else `otherwise`. A `when` is a branch on one bit with an arm for 1. */
export interface Branch {
  readonly kind: 'branch';
  readonly subject: Value;
  readonly arms: ReadonlyMap<number, Statement[]>;
  otherwise: Statement[];
}

/** A rise or a fall of one bit. `high` is for a latch: it comes again and again, for as long as the bit is 1. */
export interface Edge {
  readonly signal: Value;
  readonly kind: 'rising' | 'falling' | 'high';
}

/** Verilog's `always @(posedge a or negedge b)`: the body runs on each of the edges. */
export interface TriggeredBlock {
  readonly edges: readonly Edge[];
  readonly body: readonly Statement[];
}

type Body = () => void;

export interface WhenChain {
  elseWhen(condition: Value, body: Body): WhenChain;
  otherwise(body: Body): void;
}

let openBlock: Statement[] | undefined;

/** Runs `body` and gathers the statements that it makes. */
export function collect(body: Body): Statement[] {
  const outer = openBlock;
  const block: Statement[] = [];
  openBlock = block;
  try {
    body();
  } finally {
    openBlock = outer;
  }
  return block;
}

export function append(statement: Statement): void {
  if (!openBlock) {
    const subject = statement.kind === 'branch' ? statement.subject : statement.targets[0];
    throw mistake(`${subject} is used in a statement outside always()`);
  }
  openBlock.push(statement);
}

/** Verilog's `if`, continued by `.elseWhen()` and `.otherwise()`. */
export function when(condition: Value, body: Body): WhenChain {
  const branch = twoWay(condition, body);
  append(branch);
  return chainFrom(branch);
}

function twoWay(condition: Value, body: Body): Branch {
  const subject = toWidth(condition, 1, 'a condition');
  return { kind: 'branch', subject, arms: new Map([[1, collect(body)]]), otherwise: [] };
}

/** Each link goes after the one made last, whether the calls are chained or made one by one on the same object. */
function chainFrom(first: Branch): WhenChain {
  let last: Branch | undefined = first;
  const extend = (otherwise: Statement[], next?: Branch): void => {
    if (!last) throw mistake(`the when() on ${first.subject} has had its otherwise(), so nothing can follow`);
    last.otherwise = otherwise;
    last = next;
  };
  const chain: WhenChain = {
    elseWhen(condition, body) {
      const next = twoWay(condition, body);
      extend([next], next);
      return chain;
    },
    otherwise: (body) => extend(collect(body)),
  };
  return chain;
}

export function blocksOf(branch: Branch): Statement[][] {
  return [...new Set(branch.arms.values()), branch.otherwise];
}

/** The expressions that a statement itself evaluates, leaving out those of the statements inside it. */
export function expressionsOf(statement: Statement): Value[] {
  if (statement.kind === 'branch') return [statement.subject];
  return [statement.address, statement.value, statement.mask].filter((value) => value !== undefined);
}

/** Every expression of a block, its edges included. */
export function expressionsIn({ edges, body }: TriggeredBlock): Value[] {
  return [...edges.map(({ signal }) => signal), ...flatten(body).flatMap(expressionsOf)];
}

/** Every statement of a block, at any depth. */
export function flatten(block: readonly Statement[], found: Statement[] = []): Statement[] {
  for (const statement of block) {
    found.push(statement);
    if (statement.kind === 'branch') for (const inner of blocksOf(statement)) flatten(inner, found);
  }
  return found;
}
