// Who wakes when. Each sleeper has a bit in the wake word, which is set in the cycle before it must run:
//
// - when a variable that it reads changes;
// - straight away, if it has just read a variable that changes on every cycle, such as an LFSR;
// - when a strobe that it waits for is about to be high.
//
// A strobe is a condition on free-running variables alone: a clock enable. A sleeper waits for one that it has found
// low, and for one under which it reads a variable that has changed.

import { bottomUp } from '../graph.ts';
import type { Variable } from './layout.ts';
import { type Block, type Fork, type Step, stepsIn, termsOf, writesIn } from './lower/step.ts';
import { argsOf, IF, type Term, termsIn, variablesIn } from './lower/term.ts';
import type { Schedule, Sleeper } from './schedule.ts';
import type { Flag } from './wasm/blocks.ts';
import { i32, type Place, setBits } from './wasm/code.ts';

/** Each strobe is computed on every cycle, so they must be few and small. */
const [MOST_STROBES, LARGEST_STROBE] = [4, 4];

/** A word of wake bits, and who reads what under it. */
class WakeList {
  readonly place: Place;
  private readonly termReaders = new Map<Term, number>();
  private readonly variableReaders = new Map<Variable, number>();

  constructor(place: Place) {
    this.place = place;
  }

  addReader(terms: readonly Term[], bits: number): void {
    for (const term of terms) addBits(this.termReaders, term, bits);
  }

  wakeOnChange(variable: Variable, bits: number): void {
    addBits(this.variableReaders, variable, bits);
  }

  /** Passes the readers of terms down to the variables in them, but for those `ignored`. */
  resolve(ignored: ReadonlySet<Variable> = new Set()): void {
    const { termReaders } = this;
    for (const term of termsIn([...termReaders.keys()]).reverse()) {
      const bits = termReaders.get(term) as number;
      this.addReader(term.args, bits);
      if (term.variable && !ignored.has(term.variable)) this.wakeOnChange(term.variable, bits);
    }
    termReaders.clear();
  }

  readersOf(variable: Variable): number {
    return this.variableReaders.get(variable) ?? 0;
  }
}

export class Sleep {
  /** Who runs on the next cycle. */
  readonly wake: WakeList;
  /** For each strobe, who runs when it is next high. */
  readonly strobes: ReadonlyMap<Term, WakeList>;
  /** The schedule's, with the steps added by which they stay awake or wait. */
  readonly sleepers: readonly Sleeper[];
  /** The bits of those that read an ever-changing variable on every path, and so never sleep. */
  readonly alwaysAwake: number;
  private readonly readsEverChanging: (term: Term) => boolean;

  /** `addPlace` gives room for a word of wake bits. */
  constructor({ freeRunning, everChanging, sleepers }: Schedule, addPlace: () => Place) {
    this.wake = new WakeList(addPlace());
    this.readsEverChanging = bottomUp<Term, boolean>(
      argsOf,
      ({ variable, args }) => everChanging.has(variable as Variable) || args.some(this.readsEverChanging),
    );
    const strobes = findStrobes(freeRunning, sleepers);
    const staysAwake = (step: Step): boolean =>
      !(isIf(step) && strobes.includes(step.subject)) && termsOf(step).some(this.readsEverChanging);
    this.alwaysAwake = sleepers.reduce((all, { block, bits }) => (block.some(staysAwake) ? all | bits : all), 0);
    const light = sleepers.filter(({ bits }) => (bits & this.alwaysAwake) === 0);
    const awaited = new Set(
      stepsIn(light.flatMap(({ block }) => block)).flatMap((step) => (isIf(step) ? step.subject : [])),
    );
    this.strobes = new Map(
      strobes.filter((strobe) => awaited.has(strobe)).map((strobe) => [strobe, new WakeList(addPlace())]),
    );
    this.sleepers = sleepers.map((sleeper) => (light.includes(sleeper) ? this.withWaking(sleeper) : sleeper));
    for (const list of this.lists) list.resolve(everChanging);
  }

  get lists(): WakeList[] {
    return [this.wake, ...this.strobes.values()];
  }

  flagsOf(variable: Variable): Flag[] {
    return this.lists.map((list): Flag => [list.place, list.readersOf(variable)]).filter(([, bits]) => bits !== 0);
  }

  private withWaking(sleeper: Sleeper): Sleeper {
    const { wake } = this;
    const { bits } = sleeper;
    const add = (list: WakeList): Step => ({ kind: 'insert', code: setBits(list.place, i32(bits)) });
    const writtenUnder = new Map<Variable, WakeList>();

    const rewrite = (block: Block, list: WakeList): Block =>
      block.flatMap((step): Block => {
        const strobe = list === wake && isIf(step) ? this.strobes.get(step.subject) : undefined;
        if (strobe) {
          const [high, low] = (step as Fork).blocks;
          const afterHigh = low.length > 0 ? [add(wake)] : [];
          return [
            {
              ...(step as Fork),
              blocks: [
                [...rewrite(high, strobe), ...afterHigh],
                [...rewrite(low, wake), add(strobe)],
              ],
            },
          ];
        }
        list.addReader(termsOf(step), bits);
        if (step.kind === 'write') {
          // What is written both under a strobe and outside it may have to be written back on the next cycle.
          if ((writtenUnder.get(step.variable) ?? list) !== list) wake.wakeOnChange(step.variable, bits);
          writtenUnder.set(step.variable, list);
        }
        const inner = step.kind === 'fork' ? { ...step, blocks: step.blocks.map((arm) => rewrite(arm, list)) } : step;
        return termsOf(step).some(this.readsEverChanging) ? [add(wake), inner] : [inner];
      });
    return { ...sleeper, block: rewrite(sleeper.block, wake) };
  }
}

function isIf(step: Step): step is Fork {
  return step.kind === 'fork' && step.keys === IF;
}

/** The most used first. */
function findStrobes(freeRunning: Block, sleepers: readonly Sleeper[]): Term[] {
  const free = new Set(writesIn(freeRunning).map(({ variable }) => variable));
  const uses = new Map<Term, number>();
  for (const step of stepsIn(sleepers.flatMap(({ block }) => block))) {
    if (!isIf(step) || step.subject.size > LARGEST_STROBE) continue;
    if (variablesIn([step.subject]).every((variable) => free.has(variable))) {
      uses.set(step.subject, (uses.get(step.subject) ?? 0) + 1);
    }
  }
  return [...uses]
    .sort(([, one], [, other]) => other - one)
    .map(([strobe]) => strobe)
    .slice(0, MOST_STROBES);
}

function addBits<Key>(map: Map<Key, number>, key: Key, bits: number): void {
  map.set(key, (map.get(key) ?? 0) | bits);
}
