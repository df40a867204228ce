// Compiles a design, with what is watched in it, to a WebAssembly module.

import { type Counters, directionOf, findCounters } from './counters.ts';
import type { Layout, Variable } from './layout.ts';
import { cycleLoop } from './loop.ts';
import type { Phases } from './lower/phases.ts';
import { type Block, stepsIn, termsOf, writesIn } from './lower/step.ts';
import { type Term, variablesIn } from './lower/term.ts';
import { FALL_BIT, type Schedule, SETTLE_BIT, WATCH_BIT } from './schedule.ts';
import { Sleep } from './sleep.ts';
import type { Flag, Hooks } from './wasm/blocks.ts';
import { type Code, i32, ifThen, op, type Place, word } from './wasm/code.ts';
import { Locals, ModuleWriter } from './wasm/module.ts';
import { LogLayout } from './watch.ts';

/** About as many as a processor has registers to spare. */
const MOST_IN_LOCALS = 10;

/** A design, ready to be compiled for some values of its steady inputs. */
export interface Plan extends Phases {
  readonly layout: Layout;
  readonly schedule: Schedule;
  readonly clock: Variable;
}

export interface Watched {
  readonly terms: readonly Term[];
  readonly batchSize: number;
}

export class Program {
  readonly plan: Plan;
  readonly writer: ModuleWriter;
  readonly module: WebAssembly.Module;
  readonly logs: readonly LogLayout[];
  readonly counters: Counters;
  /** The wake word, between calls. */
  readonly wakeSlot: number;
  /** Non-zero when a log holds something. */
  readonly loggedSlot: number;
  /** For the idle skip: each is set when a counter does anything but count, or a limit changes. */
  readonly taintSlots = new Map<Variable, number>();

  constructor(plan: Plan, watchers: readonly Watched[]) {
    const { layout, schedule, rise, fall, settle, levels } = plan;
    const writer = new ModuleWriter(layout.size);
    const watched = watchers.flatMap(({ terms }) => terms);
    this.plan = plan;
    this.writer = writer;
    this.wakeSlot = writer.allocate(1);
    this.loggedSlot = writer.allocate(1);
    this.counters = findCounters([...rise.flat(), ...fall, ...settle], watched);
    for (const variable of variablesIn(this.counters.comparisons.flat().map(({ term }) => term)).concat([
      ...this.counters.counters.keys(),
    ])) {
      if (!this.taintSlots.has(variable)) this.taintSlots.set(variable, writer.allocate(1));
    }

    // Locals become the processor's registers, but no other function can see them.
    const locals = new Locals(writer);
    const left = locals.add();
    const written = new Set(writesIn([...rise.flat(), ...fall, ...settle]).map(({ variable }) => variable));
    const settlesEachCycle = variablesIn(levels).some((variable) => written.has(variable));
    const isOneFunction = !schedule.isLarge && !settlesEachCycle;
    const sleep = new Sleep(schedule, () => (isOneFunction ? locals.add() : writer.addWord()));
    const hot = isOneFunction ? hottestIn(schedule) : [];
    const inLocals = new Map(hot.map((variable) => [variable, locals.add()]));
    wakeOtherPhases(sleep, plan, watched);

    const hooks = this.hooksFor(sleep, inLocals);
    this.logs = watchers.map((watcher) => new LogLayout(writer, watcher));
    const run = cycleLoop(this, { locals, left, sleep, hooks, inLocals, settlesEachCycle });
    writer.addFunction(locals, run, 'run');
    this.module = writer.assemble();
  }

  private hooksFor(sleep: Sleep, inLocals: ReadonlyMap<Variable, Place>): Hooks {
    const { counters } = this.counters;
    const taintOf = (variable: Variable): Place => word(this.taintSlots.get(variable) as number);
    const known = new Map<string, Flag[]>();
    return {
      placeOf: (variable) => inLocals.get(variable) ?? word(variable.slot),
      flagsOf: (variable) => {
        const isLimit = this.taintSlots.has(variable) && !counters.has(variable);
        const flags: Flag[] = [...sleep.flagsOf(variable), ...(isLimit ? [[taintOf(variable), 1] as const] : [])];
        const key = flags.map(([place, bits]) => `${place.get} ${bits}`).join();
        return known.get(key) ?? (known.set(key, flags).get(key) as Flag[]);
      },
      beforeWrite: (write) => {
        const direction = counters.get(write.variable)?.direction;
        if (direction === undefined) return undefined;
        const taint = taintOf(write.variable).set(i32(1));
        if (directionOf(write) !== direction) return () => taint;
        return (value, present): Code => ifThen([value, present, direction > 0 ? op.lt : op.gt], taint);
      },
    };
  }
}

function hottestIn({ everChanging, freeRunning }: Schedule): Variable[] {
  const variables = new Set([...everChanging, ...writesIn(freeRunning).map(({ variable }) => variable)]);
  const arrays = new Set(writesIn(freeRunning).flatMap(({ variable, index }) => (index ? variable : [])));
  return [...variables].filter((variable) => !arrays.has(variable)).slice(0, MOST_IN_LOCALS);
}

function wakeOtherPhases({ wake, sleepers }: Sleep, { fall, settle, levels }: Plan, watched: readonly Term[]): void {
  wake.addReader(watched, WATCH_BIT);
  wake.addReader(levels, SETTLE_BIT);
  wake.addReader(stepsIn(fall).flatMap(termsOf), FALL_BIT);
  wake.resolve();

  // Whoever writes a variable must run again after another phase has changed it.
  const variablesOf = (block: Block): Set<Variable> => new Set(writesIn(block).map(({ variable }) => variable));
  const [inFall, inSettle] = [variablesOf(fall), variablesOf(settle)];
  for (const variable of inFall) wake.wakeOnChange(variable, FALL_BIT);
  for (const { block, bits } of sleepers) {
    for (const variable of variablesOf(block))
      if (inFall.has(variable) || inSettle.has(variable)) wake.wakeOnChange(variable, bits);
  }
}
