// Decides where each term is computed. One that has a single use is computed right there, so it costs nothing in the
// branches that do not need it. One with several is computed once, before them all, unless they are few and so
// seldom reached that a copy in each is cheaper. So the code grows in step with the design.

import { addTo } from '../../grouped.ts';
import type { Variable } from '../layout.ts';
import { type Block, type Step, stepsIn, termsOf } from '../lower/step.ts';
import { IF, type Term, termsIn } from '../lower/term.ts';

/** A block that runs as a whole, if any of `bits` is set in the word that says who is awake. */
export interface Part {
  readonly block: Block;
  readonly bits: number;
}

/** Code that runs all or not at all: a part, an arm of a fork, or an arm of a choice. */
export class Scope {
  readonly parent: Scope | undefined;
  readonly depth: number;
  /** A guess at how often it runs. */
  readonly weight: number;
  /** Roughly how many operations its terms take, with those of the scopes inside it. */
  cost = 0;
  readonly sites = new Map<Term, Site>();
  /** The scopes of each fork's arms. */
  readonly forks = new Map<Step, Scope[]>();
  /** For each step, the position that comes after it and all inside it. */
  readonly ends: number[] = [];

  constructor(parent?: Scope, share = 1) {
    this.parent = parent;
    this.depth = parent ? parent.depth + 1 : 0;
    this.weight = (parent?.weight ?? 1) * share;
  }
}

interface Use {
  readonly scope: Scope;
  /** The number of the first step that needs the term, counting through all the parts. */
  position: number;
  /** Those of the parts that need it. */
  bits: number;
  /** Whether the value is computed beforehand and kept, rather than on the spot. */
  isKept: boolean;
  /** How deep it lies within an expression. */
  readonly nesting: number;
}

/** One place at which a term is computed. */
export interface Site extends Use {
  /** For a choice, unless it lies too deep. */
  arms?: Scope[];
}

/** A guess at how often a part is awake when any is. */
const SHARE_AWAKE = 0.8;
const MOST_COPIES = 6;
/** A term of this size may be copied any number of times. */
const TINY = 2;
/** What it costs to keep a value in memory for other parts, in operations. */
const SHARING_COST = 3;
const JUMP_COST = 8;
const COSTS: Partial<Record<Term['op'], number>> = { mul: 2, carry: 4, div: 12, divLow: 16, divHigh: 16, table: 2 };
/** These keep the compiler's own recursion shallow. */
const [DEEPEST_EXPRESSION, DEEPEST_SCOPE] = [24, 40];

export class Placement {
  /** Its sites are computed before any part runs. */
  readonly root = new Scope();
  readonly parts: readonly Scope[];
  private readonly uses = new Map<Term, Use[]>();
  private readonly firstArrayWrites = new Map<Variable, Use>();
  private position = 0;

  constructor(parts: readonly Part[]) {
    const roots = stepsIn(parts.flatMap(({ block }) => block)).flatMap(termsOf);
    const terms = termsIn(roots);
    this.parts = parts.map(({ block, bits }) => this.survey(block, new Scope(this.root, SHARE_AWAKE), bits));
    for (const term of terms.reverse()) if (term.args.length > 0) this.place(term);
  }

  private survey(block: Block, scope: Scope, bits: number): Scope {
    for (const step of block) {
      const use = { scope, position: this.position++, bits, isKept: false, nesting: 0 };
      for (const term of termsOf(step)) this.addUse(term, use);
      if (step.kind === 'fork') {
        scope.forks.set(
          step,
          step.blocks.map((arm) => this.survey(arm, new Scope(scope, 1 / step.blocks.length), bits)),
        );
      } else if (step.kind === 'write' && step.index && !this.firstArrayWrites.has(step.variable)) {
        this.firstArrayWrites.set(step.variable, use);
      }
      scope.ends.push(this.position);
    }
    return scope;
  }

  private addUse(term: Term, use: Use): void {
    if (term.args.length > 0) addTo(this.uses, term, use);
  }

  private place(term: Term): void {
    for (const site of this.sitesOf(term, this.uses.get(term) as Use[])) {
      site.isKept ||= site.nesting > DEEPEST_EXPRESSION;
      const { scope, position, bits } = site;
      const nesting = site.isKept ? 0 : site.nesting + 1;
      const isJump = term.op === 'choice' && term.keys !== IF;
      for (let outer: Scope | undefined = scope; outer; outer = outer.parent)
        outer.cost += isJump ? JUMP_COST : (COSTS[term.op] ?? 1);
      if (term.op === 'choice' && scope.depth < DEEPEST_SCOPE) {
        site.arms = term.args.slice(1).map(() => new Scope(scope, 1 / (term.args.length - 1)));
      }
      scope.sites.set(term, site);
      for (const [n, arg] of term.args.entries()) {
        const arm = site.arms?.[n - 1];
        this.addUse(arg, { scope: arm ?? scope, position, bits, nesting, isKept: isJump && !site.arms });
      }
    }
  }

  private sitesOf(term: Term, uses: readonly Use[]): Site[] {
    // An array is written in place and cannot be copied, so it is read before the first write.
    const write = term.variable && this.firstArrayWrites.get(term.variable);
    if (write && uses.some(({ position }) => position > write.position))
      return [joined([...uses, { ...write, bits: 0 }])];
    if (uses.length === 1) return [{ ...uses[0] }];

    const used = new Set(uses.map(({ scope }) => scope));
    const groups = new Map<Scope, Use[]>();
    for (const use of uses) {
      let outermost = use.scope;
      for (let scope = outermost.parent; scope; scope = scope.parent) if (used.has(scope)) outermost = scope;
      addTo(groups, outermost, use);
    }
    const copies = [...groups.values()].map(joined);
    if (copies.length === 1) return copies;
    const shared = joined(copies);
    const costOfCopies = copies.reduce((sum, { scope }) => sum + scope.weight, 0) * term.size;
    const costOfSharing = shared.scope.weight * (term.size + (shared.scope === this.root ? SHARING_COST : 0));
    return costOfCopies < costOfSharing && (copies.length <= MOST_COPIES || term.size <= TINY) ? copies : [shared];
  }
}

/** One site that serves all of `uses`. */
function joined(uses: readonly Use[]): Site {
  if (uses.length === 1) return { ...uses[0] };
  let { scope, position, bits } = uses[0];
  for (const use of uses) {
    for (let other = use.scope; other !== scope; ) {
      if (other.depth > scope.depth) other = other.parent as Scope;
      else scope = scope.parent as Scope;
    }
    position = Math.min(position, use.position);
    bits |= use.bits;
  }
  return { scope, position, bits, isKept: true, nesting: 0 };
}
