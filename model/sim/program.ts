// Compiles a design, with what is watched in it, to a WebAssembly module.

import type { Design } from '../kit/design.ts';
import { type Counters, findCounters } from './counters.ts';
import { readsOfValue, type Stored, union } from './dataflow.ts';
import { EdgeCompiler } from './edge.ts';
import { ExpressionCompiler } from './expression.ts';
import { Layout, WAKE_SLOT } from './layout.ts';
import { schedule as makeSchedule } from './schedule.ts';
import { Sleep, WATCH_BIT } from './sleep.ts';
import { assemble, type Code, doWhile, i32, ifThen, Locals, op, word } from './wasm.ts';
import { LogLayout, type Watcher } from './watch.ts';

export interface ProgramExports {
  /** Runs from 1 to `cycles` cycles, stopping early when a log is full. Returns how many it ran. */
  run(cycles: number): number;
  /** Logs the watched signals as they stand. */
  observe(): number;
}

export class Program {
  readonly layout: Layout;
  readonly logs: readonly LogLayout[];
  readonly counters: Counters;
  readonly module: WebAssembly.Module;

  constructor(design: Design, watchers: readonly Watcher[]) {
    const layout = new Layout(design);
    const schedule = makeSchedule(design);
    const watched = watchers.flatMap(({ signals }) => signals);
    const counters = findCounters(design, watched);
    const logs = watchers.map((watcher) => new LogLayout(layout, watcher));

    const locals = new Locals();
    const [limit, done, scratch] = [locals.add(), locals.add(), locals.add()];
    const sleep = new Sleep(schedule, locals);
    const { wake } = sleep;
    sleep.wakeOnChange(union(watched.map(readsOfValue)), WATCH_BIT);

    // What changes on every cycle lives in locals, which become machine registers.
    const memoryWords = union<Stored>(design.memories.map(({ words }) => words));
    const hot = [...schedule.freeRunning].filter((register) => !memoryWords.has(register));
    const inLocals = new Map(hot.map((register) => [register, { now: locals.add(), old: locals.add() }]));
    const expressions = new ExpressionCompiler(layout, inLocals);
    const loadHot = hot.map((register) => expressions.place(register).set(word(layout.slot(register)).get));
    const storeHot = hot.map((register) => word(layout.slot(register)).set(expressions.place(register).get));

    const edge = new EdgeCompiler({ layout, schedule, counters, expressions, sleep, scratch }).compile();
    const observe = (cycle: Code): Code =>
      logs.map((log) => log.compile(expressions, cycle, scratch, limit.set(i32(0))));
    const hasCyclesLeft = [done.get, limit.get, op.lt];

    // The inner loop finishes the cycle, and goes on by itself for as long as every sleeper sleeps.
    const quietCycles = doWhile(
      [edge.restless, sleep.fireStrobes(expressions), done.set([done.get, i32(1), op.add])],
      [wake.get, op.eqz],
      hasCyclesLeft,
    );
    const logChanges = ifThen(
      [wake.get, i32(WATCH_BIT), op.and],
      [wake.set([wake.get, i32(~WATCH_BIT), op.and]), observe([done.get, i32(1), op.sub])],
    );
    const run: Code = [
      loadHot,
      wake.set(word(WAKE_SLOT).get),
      doWhile([sleep.beginCycle(), sleep.stopWaiting(), edge.sleepers, quietCycles, logChanges], hasCyclesLeft),
      word(WAKE_SLOT).set(sleep.handOver()),
      storeHot,
      done.get,
    ];

    this.module = assemble([
      { name: 'run', locals: locals.count, body: run },
      { name: 'observe', locals: locals.count, body: [loadHot, observe(i32(0)), i32(0)] },
    ]);
    this.layout = layout;
    this.logs = logs;
    this.counters = counters;
  }
}
