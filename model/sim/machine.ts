// A compiled program with its own memory, ready to run.

import { cached } from '../cached.ts';
import type { Design } from '../kit/design.ts';
import { source } from '../kit/signal.ts';
import type { Value } from '../kit/value.ts';
import { isStored } from './dataflow.ts';
import { ExpressionCompiler } from './expression.ts';
import { STATE_SLOT, WAKE_SLOT } from './layout.ts';
import { Program, type ProgramExports } from './program.ts';
import { assemble } from './wasm.ts';
import { Log, type Watcher } from './watch.ts';

/** Simulators of one design share programs, and with them the work of V8's optimising compiler. */
const programsOf = cached((_design: Design) => new Map<string, Program>());

export function programFor(design: Design, watchers: readonly Watcher[]): Program {
  const key = watchers.map(({ signals, batchSize }) => `${batchSize} ${signals}`).join('\n');
  const programs = programsOf(design);
  if (!programs.has(key)) programs.set(key, new Program(design, watchers));
  return programs.get(key) as Program;
}

export class Machine {
  readonly program: Program;
  readonly words: Int32Array;
  /** The part of `words` that is the design's inputs and registers. */
  readonly state: Int32Array;
  readonly logs: readonly Log[];
  readonly run: ProgramExports['run'];
  readonly observe: ProgramExports['observe'];
  private readonly imports: { env: { memory: WebAssembly.Memory } };

  constructor(program: Program) {
    const memory = program.layout.createMemory();
    this.program = program;
    this.imports = { env: { memory } };
    this.words = new Int32Array(memory.buffer);
    this.state = this.words.subarray(STATE_SLOT, STATE_SLOT + program.layout.stored.length);
    this.logs = program.logs.map((at) => new Log(this.words, at));
    const { run, observe } = this.instantiate<ProgramExports>(program.module);
    this.run = run;
    this.observe = observe;
  }

  /** To be called after the state is changed from outside. */
  wakeAll(): void {
    this.words[WAKE_SLOT] = -1;
  }

  /** The slot that holds a value or, for one that is computed, a function that computes it. */
  locate(value: Value): number | (() => number) {
    const origin = source(value);
    const { layout } = this.program;
    if (isStored(origin)) return layout.slot(origin);
    const body = new ExpressionCompiler(layout).compile(origin);
    return this.instantiate<{ compute(): number }>(assemble([{ name: 'compute', locals: 0, body }])).compute;
  }

  private instantiate<Exports>(module: WebAssembly.Module): Exports {
    return new WebAssembly.Instance(module, this.imports).exports as Exports;
  }
}
