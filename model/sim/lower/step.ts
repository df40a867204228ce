// Steps: the simulator's own form of a statement. As in the kit, every read sees the value from before the edge,
// and the last write wins.

import type { Variable } from '../layout.ts';
import type { Code } from '../wasm/code.ts';
import { hasConstant, IF, isConstant, type Keys, lowBits, type Term } from './term.ts';
import type { Terms } from './terms.ts';

export type Step = Write | Fork | Insert;
export type Block = readonly Step[];

export interface Write {
  readonly kind: 'write';
  readonly variable: Variable;
  /** For an array. It must be in range. */
  readonly index?: Term;
  readonly value: Term;
  /** The bits that are written, if not all. */
  readonly mask?: Term;
}

/** Runs the block that `subject` selects. */
export interface Fork {
  readonly kind: 'fork';
  readonly subject: Term;
  readonly keys: Keys;
  readonly blocks: readonly Block[];
}

/** Code of the simulator's own, which touches no variable. */
interface Insert {
  readonly kind: 'insert';
  readonly code: Code;
}

export function ifThen(terms: Terms, condition: Term, then: Block, otherwise: Block = []): Block {
  if (isConstant(condition)) return condition.ones ? then : otherwise;
  if (then.length > 0) return [{ kind: 'fork', subject: condition, keys: IF, blocks: [then, otherwise] }];
  return otherwise.length > 0 ? ifThen(terms, terms.not(condition), otherwise) : [];
}

export function fork(terms: Terms, subject: Term, keys: Keys, blocks: readonly Block[]): Block {
  if (keys.length === 0) return blocks[0];
  if (keys.length === 1) return ifThen(terms, terms.isAnyOf(subject, keys[0]), blocks[0], blocks[1]);
  return blocks.some((block) => block.length > 0) ? [{ kind: 'fork', subject, keys, blocks }] : [];
}

/** The terms that a step itself evaluates, leaving out those of the steps inside it. */
export function termsOf(step: Step): Term[] {
  if (step.kind === 'write') return [step.index, step.value, step.mask].filter((term) => term !== undefined);
  return step.kind === 'fork' ? [step.subject] : [];
}

/** Every step of a block, at any depth. */
export function stepsIn(block: Block, found: Step[] = []): Step[] {
  for (const step of block) {
    found.push(step);
    if (step.kind === 'fork') for (const inner of step.blocks) stepsIn(inner, found);
  }
  return found;
}

export function writesIn(block: Block): Write[] {
  return stepsIn(block).filter((step) => step.kind === 'write');
}

/** What `value` adds to a variable, if it is that variable plus a constant, wrapped at its width; else 0. */
export function incrementOf(variable: Variable, value: Term): number {
  const all = lowBits(variable.width);
  const sum = hasConstant(value, 'and') && value.args[1].ones === all ? value.args[0] : value;
  if (!hasConstant(sum, 'add') || sum.args[0].variable !== variable || sum.args[0].size > 0) return 0;
  const unused = 32 - variable.width;
  return (sum.args[1].ones << unused) >> unused;
}
