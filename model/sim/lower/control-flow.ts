// Turns multiplexers back into branches. `r <= enable ? x : r` becomes `if (enable) r <= x`, and registers that test
// the same thing share one test. Then an idle register costs nothing, and the idle skip can see what counts.

import type { Variable } from '../layout.ts';
import { type Block, type Fork, fork, incrementOf, type Step, type Write, writesIn } from './step.ts';
import { hasConstant, type Keys, lowBits, type Term } from './term.ts';
import type { Terms } from './terms.ts';

/** A narrower register comes round soon enough to be treated as ordinary state. */
export const NARROWEST_COUNTER = 8;
const DEEPEST_UNFOLDING = 24;
/** A multiplexer that feeds many registers is left whole for most of them, so that the code stays linear. */
const MOST_VISITS = 4;

export class ControlFlow {
  private readonly terms: Terms;
  private readonly visits = new Map<Term, number>();

  constructor(terms: Terms) {
    this.terms = terms;
  }

  recover(block: Block): Block {
    return joinForks(this.unfoldBlock(block, []));
  }

  /** `enclosing` has what each enclosing block has written so far, and is added to. */
  private unfoldBlock(block: Block, enclosing: readonly Set<Variable>[], written = new Set<Variable>()): Block {
    const open = [...enclosing, written];
    return block.flatMap((step): Block => {
      if (step.kind === 'insert') return [step];
      if (step.kind === 'fork') {
        const inArms = step.blocks.map(() => new Set<Variable>());
        const blocks = step.blocks.map((arm, n) => this.unfoldBlock(arm, open, inArms[n]));
        for (const variables of inArms) for (const variable of variables) written.add(variable);
        return fork(this.terms, step.subject, step.keys, blocks);
      }
      const isUntouched = !open.some((variables) => variables.has(step.variable));
      const steps = step.index || step.mask ? [step] : this.unfoldWrite(step, isUntouched);
      if (steps.length > 0) written.add(step.variable);
      return steps;
    });
  }

  private unfoldWrite({ variable, value }: Write, isUntouched: boolean): Block {
    const { terms } = this;
    const old = terms.load(variable);
    const choices = this.choicesWorthUnfolding(variable, value);
    const references = new Map<Term, number>();
    for (const arm of [...choices.values()].flatMap(({ arms }) => arms))
      references.set(arm, (references.get(arm) ?? 0) + 1);
    const isShared = (term: Term): boolean => choices.has(term) && (references.get(term) ?? 0) > 1;
    const leavesOf = (term: Term): Term[] =>
      choices.get(term)?.arms.flatMap((arm) => (isShared(arm) ? [arm] : leavesOf(arm))) ?? [term];

    /** `present` is what the variable is due to become if nothing more is written. */
    const unfold = (term: Term, present: Term | undefined, isRoot = false): Block => {
      if (term === present) return [];
      const choice = isRoot || !isShared(term) ? choices.get(term) : undefined;
      if (!choice) return [{ kind: 'write', variable, value: term }];
      // A value that several arms fall back on came from an earlier statement, and becomes one again.
      const earlier = isRoot ? leavesOf(term).find(isShared) : undefined;
      const blocks = choice.arms.map((arm) => unfold(arm, earlier ?? present));
      return [...(earlier ? unfold(earlier, present, true) : []), ...fork(terms, choice.subject, choice.keys, blocks)];
    };
    return unfold(value, isUntouched ? old : undefined, true);
  }

  /** The multiplexers in `value` on the way to the variable's own old value, or to a step of it. */
  private choicesWorthUnfolding(variable: Variable, value: Term): Map<Term, Choice> {
    const old = this.terms.load(variable);
    const choices = new Map<Term, Choice>();
    const seen = new Set<Term>();
    const leadsToOld = (term: Term, depth: number): boolean => {
      if (term === old || (variable.width >= NARROWEST_COUNTER && incrementOf(variable, term) !== 0)) return true;
      const visits = this.visits.get(term) ?? 0;
      if (seen.has(term) || depth > DEEPEST_UNFOLDING || visits >= MOST_VISITS) return choices.has(term);
      seen.add(term);
      const choice = this.asChoice(term, old);
      if (!choice) return false;
      this.visits.set(term, visits + 1);
      if (choice.arms.map((arm) => leadsToOld(arm, depth + 1)).includes(true)) choices.set(term, choice);
      return choices.has(term);
    };
    leadsToOld(value, 0);
    return choices;
  }

  /** It sees through the cut to a register's width, and takes `count + enable` for a choice too. */
  private asChoice(term: Term, old: Term): Choice | undefined {
    const { terms } = this;
    const isCut = hasConstant(term, 'and') && term.args[1].ones === old.ones;
    const { op, args, keys } = isCut ? term.args[0] : term;
    const cut = (arm: Term): Term => terms.mask(arm, old.ones);
    if (keys) return { subject: args[0], keys, arms: args.slice(1).map(cut) };
    const counts = (op === 'add' || op === 'sub') && args[0] === old && old.ones >= lowBits(NARROWEST_COUNTER);
    return counts && args[1].ones === 1
      ? { subject: args[1], keys: [[1]], arms: [cut(terms[op](old, terms.one)), old] }
      : undefined;
  }
}

interface Choice {
  readonly subject: Term;
  readonly keys: Keys;
  readonly arms: readonly Term[];
}

/** Moves each fork up into an earlier one on the same test, unless a write between the two forbids it. */
export function joinForks(block: Block): Block {
  const joined: (Step | (Fork & { blocks: Step[][] }))[] = [];
  const forks = new Map<string, number>();
  const lastWrites = new Map<Variable, number>();
  for (const step of block) {
    const variables = block.length > 1 ? writesIn([step]).map(({ variable }) => variable) : [];
    let place = joined.length;
    if (step.kind === 'fork') {
      const test = `${step.subject.id} ${step.keys.join(';')}`;
      const earlier = forks.get(test) ?? place;
      if (variables.every((variable) => (lastWrites.get(variable) ?? 0) <= earlier)) place = earlier;
      joined[place] ??= { ...step, blocks: step.blocks.map(() => []) };
      const { blocks } = joined[place] as { blocks: Step[][] };
      for (const [n, arm] of step.blocks.entries()) for (const inner of arm) blocks[n].push(inner);
      forks.set(test, place);
    } else joined.push(step);
    for (const variable of variables) lastWrites.set(variable, place);
  }
  return joined.map((step) => (step.kind === 'fork' ? { ...step, blocks: step.blocks.map(joinForks) } : step));
}
