// All that is worked out for one design, each thing when it is first needed. Its simulators share it, and so share
// the work of V8's optimising compiler too.

import { cached, RecentlyUsed } from '../cached.ts';
import { InputError } from '../errors.ts';
import type { Design } from '../kit/design.ts';
import type { Value } from '../kit/value.ts';
import { Layout, WORD_BITS } from './layout.ts';
import { type Assumptions, Lowering } from './lower/lowering.ts';
import { levelOf, phasesOf } from './lower/phases.ts';
import { interpreter, type Term } from './lower/term.ts';
import { Terms } from './lower/terms.ts';
import { type Plan, Program } from './program.ts';
import { schedule } from './schedule.ts';
import type { Watcher } from './watch.ts';

/** Each set of watched signals has a program of its own. */
export const PROGRAMS_KEPT = 16;

/** The slot that holds a word or, for one that is computed, a function that computes it. */
export type Reader = number | ((state: Int32Array) => number);

class Compiler {
  readonly layout: Layout;
  private readonly design: Design;
  private readonly terms = new Terms();
  /** It assumes nothing but that the clock is low. */
  private readonly atRest: Lowering;
  private readonly plans = new RecentlyUsed<string, Plan>(PROGRAMS_KEPT);
  private readonly programs = new RecentlyUsed<string, Program>(PROGRAMS_KEPT);

  constructor(design: Design) {
    this.design = design;
    this.layout = new Layout(design);
    this.atRest = new Lowering(this.terms, this.layout, new Map([[design.clock, 0]]));
  }

  programFor(assumptions: Assumptions, watchers: readonly Watcher[]): Program {
    const { design, terms, layout } = this;
    const assumed = [...assumptions].join(' ');
    const plan = this.plans.get(assumed, () => {
      const phases = phasesOf(design, terms, layout, assumptions);
      return { ...phases, layout, schedule: schedule(phases), clock: layout.variablesOf(design.clock)[0] };
    });
    const watched = watchers.map(({ signals, batchSize }) => ({
      terms: signals.map((signal) => plan.atRest.word(signal)),
      batchSize,
    }));
    const key = watched.map(({ terms, batchSize }) => `${batchSize} ${terms.map(({ id }) => id)}`).join('\n');
    return this.programs.get(`${assumed}\n${key}`, () => new Program(plan, watched));
  }

  /** One for each word of the value, lowest first. */
  readonly readersOf = cached((value: Value): Reader[] => this.atRest.words(value).map(readerOf));

  /** Makes the levels in `state` count as having stood for ever, so that they are no edges. */
  assumeSettled(state: Int32Array): void {
    for (const [edge, { slot }] of this.layout.lastLevels) {
      state[slot] = interpreter(levelOf(edge, this.terms, this.atRest))(state);
    }
  }
}

export type { Compiler };

export const compilerFor = cached((design: Design) => new Compiler(design));

export function checkIsWord(value: Value, cure: string): void {
  if (value.width > WORD_BITS)
    throw new InputError(`${value} has ${value.width} bits, more than ${WORD_BITS}; ${cure}`);
}

function readerOf(term: Term): Reader {
  const { variable, args } = term;
  return variable && args.every(({ op }) => op === 'constant')
    ? variable.slot + (args[0]?.ones ?? 0)
    : interpreter(term);
}
