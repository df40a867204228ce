// Compiles terms, each at the site that the placement gave it.

import type { Variable } from '../layout.ts';
import { hasConstant, IF, type Keys, type Term } from '../lower/term.ts';
import { arrayWord, type Code, choose, i32, jump, longOp, op, type Place } from './code.ts';
import type { Locals, ModuleWriter } from './module.ts';
import type { Scope, Site } from './placement.ts';

/** Arms that cost no more than this together are both evaluated, which is quicker than a wrongly predicted jump. */
const CHEAP_ARMS = 9;

export class ExpressionCompiler {
  private readonly module: ModuleWriter;
  private readonly locals: Locals;
  private readonly kept: Map<Site, Place>;
  private readonly load: (variable: Variable) => Code;

  /** `kept` has where each kept value is. `load` reads a variable as it was before the edge. */
  constructor(module: ModuleWriter, locals: Locals, kept: Map<Site, Place>, load: (variable: Variable) => Code) {
    this.module = module;
    this.locals = locals;
    this.kept = kept;
    this.load = load;
  }

  /** Code that leaves the term's value on the stack. */
  compile(term: Term, scope: Scope): Code {
    if (term.args.length === 0) return term.variable ? this.load(term.variable) : i32(term.ones);
    const site = siteOf(term, scope);
    return site.isKept ? (this.kept.get(site) as Place).get : this.compute(term, site);
  }

  /** Computes a value that is to be kept in `place`. */
  keep(term: Term, site: Site, place: Place): Code {
    this.kept.set(site, place);
    return place.set(this.compute(term, site));
  }

  /** Runs one of `arms`, which have been compiled already. */
  jump(subject: Code, keys: Keys, arms: readonly Code[], hasResult: boolean): Code {
    const place = this.locals.borrow();
    this.locals.giveBack([place]);
    return [place.set(subject), jump(place, keys, arms, hasResult)];
  }

  private compute(term: Term, site: Site): Code {
    const args = term.args.map((arg, n) =>
      site.arms?.[n - 1] ? this.arm(arg, site.arms[n - 1]) : this.compile(arg, site.scope),
    );
    const [first, second] = args;
    switch (term.op) {
      case 'constant':
      case 'load':
        return arrayWord((term.variable as Variable).slot, first).get;
      case 'table':
        return arrayWord(this.module.slotOfTable(term.table as number[]), first).get;
      case 'choice':
        if (term.keys !== IF) return this.jump(first, term.keys as Keys, args.slice(1), true);
        return isWorthAJump(term.args[0], site) ? choose(first, second, args[2]) : [second, args[2], first, op.select];
      case 'carry': {
        const [a, b, c, d] = args.map((arg) => [arg, longOp.widen]);
        return [a, b, longOp.mul, c, longOp.add, d, longOp.add, longOp.highWord];
      }
      case 'divLow':
      case 'divHigh':
        return [
          long(first, second),
          long(args[2], args[3]),
          longOp.div,
          longOp[term.op === 'divLow' ? 'lowWord' : 'highWord'],
        ];
      case 'xor':
        // V8 folds this into the comparison before it or the jump after it.
        return term.ones === 1 && term.args[1].op === 'constant' ? [first, op.eqz] : [args, op.xor];
      default:
        return [args, op[term.op]];
    }
  }

  private arm(term: Term, scope: Scope): Code {
    const kept = keptIn(scope).map(([inner, site]) => ({ inner, site, place: this.locals.borrow() }));
    const code = [kept.map(({ inner, site, place }) => this.keep(inner, site, place)), this.compile(term, scope)];
    this.locals.giveBack(kept.map(({ place }) => place));
    return code;
  }
}

/** What a scope keeps, each value after those that it is computed from. */
export function keptIn({ sites }: Scope): [Term, Site][] {
  return [...sites].filter(([, site]) => site.isKept).reverse();
}

function siteOf(term: Term, scope: Scope): Site {
  let owner = scope;
  while (!owner.sites.has(term)) owner = owner.parent as Scope;
  return owner.sites.get(term) as Site;
}

/**
 * Several bits seldom equal a given constant, so a jump on that is well predicted. It pays if the condition is kept,
 * since a `select` would then have to wait for it, where otherwise it is one with its comparison.
 */
function isWorthAJump(condition: Term, { arms, scope }: Site): boolean {
  const isRare = hasConstant(condition, 'eq') && condition.args[0].ones >= 7 && siteOf(condition, scope).isKept;
  return arms !== undefined && arms[0].cost + arms[1].cost > (isRare ? 0 : CHEAP_ARMS);
}

function long(high: Code, low: Code): Code {
  return [high, longOp.widen, longOp.raise, low, longOp.widen, longOp.or];
}
