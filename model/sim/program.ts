// Compiles a design, with what is watched in it, to a WebAssembly module.

import type { Design } from '../kit/design.ts';
import type { Signal } from '../kit/signal.ts';
import { type Counters, findCounters } from './counters.ts';
import { readsOfValue, type Stored, union } from './dataflow.ts';
import { EdgeCompiler, WATCH_BIT } from './edge.ts';
import { ExpressionCompiler } from './expression.ts';
import { Layout, WAKE_SLOT } from './layout.ts';
import { schedule as makeSchedule } from './schedule.ts';
import { assemble, type Code, doWhile, i32, ifThen, local, op, word } from './wasm.ts';
import { LogLayout, type Watcher } from './watch.ts';

export interface ProgramExports {
  /** Runs from 1 to `cycles` cycles, stopping early when a log is full. Returns how many it ran. */
  run(cycles: number): number;
  /** Logs the watched signals as they stand. */
  observe(): number;
}

const [limit, done, wake, awake, scratch] = [0, 1, 2, 3, 4].map(local);
const FIRST_REGISTER_LOCAL = 5;

export class Program {
  readonly layout: Layout;
  readonly logs: readonly LogLayout[];
  readonly counters: Counters;
  readonly module: WebAssembly.Module;

  constructor(design: Design, watchers: readonly Watcher[]) {
    const layout = new Layout(design);
    const schedule = makeSchedule(design);
    const watchedSignals: Signal[] = watchers.flatMap(({ signals }) => signals);
    const watched = union(watchedSignals.map(readsOfValue));
    const counters = findCounters(design, watchedSignals);
    const logs = watchers.map((watcher) => new LogLayout(layout, watcher));

    // What changes on every cycle lives in locals, which become machine registers.
    const memoryWords = union<Stored>(design.memories.map(({ words }) => words));
    const hot = [...schedule.freeRunning].filter((register) => !memoryWords.has(register));
    const inLocals = new Map(
      hot.map((register, n) => {
        const index = FIRST_REGISTER_LOCAL + 2 * n;
        return [register, { now: local(index), old: local(index + 1) }];
      }),
    );
    const expressions = new ExpressionCompiler(layout, inLocals);
    const loadHot = hot.map((register) => expressions.place(register).set(word(layout.slot(register)).get));
    const storeHot = hot.map((register) => word(layout.slot(register)).set(expressions.place(register).get));

    const edge = new EdgeCompiler({ layout, schedule, counters, expressions, watched, wake, awake, scratch }).compile();
    const observe = logs.map((log) => log.compile(expressions, done.get, scratch, limit.set(i32(0))));
    const observeIfChanged = ifThen(
      [wake.get, i32(WATCH_BIT), op.and],
      [wake.set([wake.get, i32(~WATCH_BIT), op.and]), observe],
    );
    const run: Code = [
      loadHot,
      wake.set(word(WAKE_SLOT).get),
      doWhile([edge, observeIfChanged, done.set([done.get, i32(1), op.add])], [done.get, limit.get, op.lt]),
      word(WAKE_SLOT).set(wake.get),
      storeHot,
      done.get,
    ];

    const locals = FIRST_REGISTER_LOCAL + 2 * hot.length;
    this.module = assemble([
      { name: 'run', locals, body: run },
      { name: 'observe', locals, body: [loadHot, observe, i32(0)] },
    ]);
    this.layout = layout;
    this.logs = logs;
    this.counters = counters;
  }
}
