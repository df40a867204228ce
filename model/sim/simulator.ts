// Runs a design. Cycle n is the n-th rising clock edge: inputs change before it and outputs are read after it.

import { RecentlyUsed } from '../cached.ts';
import { InputError } from '../errors.ts';
import type { Design } from '../kit/design.ts';
import { valueFor } from '../kit/labels.ts';
import { isStored } from '../kit/reads.ts';
import { type Input, type Signal, source } from '../kit/signal.ts';
import type { Value } from '../kit/value.ts';
import { type Compiler, checkIsWord, compilerFor, PROGRAMS_KEPT, type Reader } from './compiler.ts';
import { WORD_BITS } from './layout.ts';
import { Machine } from './machine.ts';
import type { Program } from './program.ts';
import { IdleSkip, QUIET_STRETCH, type Stepper } from './skip.ts';
import type { Changes, Watcher } from './watch.ts';

export interface SimulatorOptions {
  /** Jump over idle time, exactly. On by default. */
  readonly skip?: boolean;
  /** The levels of inputs at power-up, by name. Others are 0. */
  readonly inputs?: Readonly<Record<string, number>>;
  /** Inputs that seldom change, as `rst_n` seldom does. The design is compiled for each set of values that they take. */
  readonly steady?: readonly string[];
}

export interface SimulatorSnapshot {
  readonly cycle: number;
  readonly state: Int32Array;
}

/** V8 moves to its optimised code only between calls, so no call runs for long. */
const LONGEST_CALL = 65_536;
const WORDS_IN_BATCH = 16_384;
/** How long `rst_n` is low before cycle 0. */
const RESET_CYCLES = 9;

interface Engine {
  readonly machine: Machine;
  readonly skip: IdleSkip;
}

export class Simulator {
  readonly design: Design;
  private readonly compiler: Compiler;
  private readonly skips: boolean;
  private readonly assumptions: Map<Input, number>;
  private readonly engines = new RecentlyUsed<Program, Engine>(PROGRAMS_KEPT);
  private readonly stepper: Stepper & { cycle: number; stopped: boolean };
  /** By name. A plain object, because V8 looks up a literal name in one faster than in a Map. */
  private readonly readers: Record<string, Reader | undefined> = Object.setPrototypeOf({}, null);
  private watchers: readonly Watcher[] = [];
  /** Undefined until first needed, and again after the watchers or the steady inputs change. */
  private engine: Engine | undefined;
  /** The engine's, if there is one. */
  private state: Int32Array;
  private listening = false;
  private atBreakpoint = false;
  private leapt = 0;

  constructor(design: Design, { skip = true, inputs = {}, steady = [] }: SimulatorOptions = {}) {
    this.design = design;
    this.compiler = compilerFor(design);
    this.skips = skip;
    this.assumptions = new Map([design.resetPin, ...steady.map((name) => design.signal(name))].map((pin) => [pin, 0]));
    this.state = new Int32Array(this.compiler.layout.size);
    this.stepper = {
      cycle: 0,
      stopped: false,
      step: (cycles) => this.step(cycles),
      leap: (cycles) => {
        this.stepper.cycle += cycles;
        this.leapt += cycles;
      },
    };
    this.powerUp({ ...inputs, rst_n: 1 });
  }

  /** How many cycles have run, which is also the number of the next one. */
  get cycle(): number {
    return this.stepper.cycle;
  }

  /** How many cycles the idle skip has jumped. */
  get skippedCycles(): number {
    return this.leapt;
  }

  peek(signal: Signal | string): number {
    const name = typeof signal === 'string' ? signal : signal.path;
    let reader = this.readers[name];
    if (reader === undefined) {
      checkIsWord(this.find(signal), 'use peekBigInt()');
      [reader] = this.compiler.readersOf(this.find(signal));
      this.readers[name] = reader;
    }
    return this.read(reader);
  }

  peekBigInt(signal: Signal | string): bigint {
    const readers = this.compiler.readersOf(this.find(signal));
    return readers.reduceRight((high: bigint, reader) => (high << BigInt(WORD_BITS)) | BigInt(this.read(reader)), 0n);
  }

  /** Sets an input from the next cycle on, or overwrites a register. */
  poke(signal: Signal | string, value: number): void {
    const target = this.find(signal);
    if (!isStored(target)) throw new InputError(`${target} is a wire; poke an input or a register`);
    const checked = valueFor(target, value);
    if ((this.assumptions.get(target) ?? checked) !== checked) {
      this.park();
      this.assumptions.set(target, checked);
    }
    this.compiler.layout.store(this.state, target, checked);
    this.engine?.machine.wakeAll();
  }

  /** What `rst_n` does to the kit's registers the moment that it falls. */
  resetRegisters(): void {
    for (const register of this.design.registers) if (register.reset !== undefined) this.poke(register, register.reset);
  }

  /** Runs `cycles` cycles with the inputs as they are. Returns false if a breakpoint stopped it. */
  run(cycles: number): boolean {
    if (this.listening) throw new InputError('a listener cannot run the chip; call run() after it has returned');
    const { skip } = this.engine ?? this.start();
    const { stepper } = this;
    stepper.stopped = false;
    this.atBreakpoint = false;
    try {
      if (this.skips && cycles > QUIET_STRETCH) skip.runTo(stepper.cycle + cycles, stepper);
      else this.step(cycles);
    } catch (error) {
      throw error instanceof WebAssembly.RuntimeError ? oscillation(this.design) : error;
    }
    return !this.atBreakpoint;
  }

  /** From a listener: has the run in progress return as soon as the listeners have. */
  cutShort(): void {
    this.stepper.stopped = true;
  }

  /**
   * Reports `signals` after the next cycle, and after each later one that changes any of them. Reports come in
   * batches, all before `run` returns, so inside `listener` the simulator may be further on. Returns the way to stop.
   */
  watch(signals: readonly Value[], listener: (changes: Changes) => void): () => void {
    const batchSize = Math.ceil(WORDS_IN_BATCH / (1 + signals.length));
    return this.addWatcher({ signals, batchSize, listener: (changes) => void listener(changes), reported: undefined });
  }

  /** Like `watch`, but `test` is called at the very cycle, and ends the run there by returning true. */
  breakOn(signals: readonly Value[], test: () => boolean): () => void {
    return this.addWatcher({ signals, batchSize: 1, listener: test, reported: undefined });
  }

  snapshot(): SimulatorSnapshot {
    return { cycle: this.cycle, state: this.state.slice() };
  }

  restore({ cycle, state }: SimulatorSnapshot): void {
    this.park();
    this.state.set(state);
    this.stepper.cycle = cycle;
    for (const pin of this.assumptions.keys()) this.assumptions.set(pin, this.peek(pin));
    for (const watcher of this.watchers) watcher.reported = undefined;
  }

  /** The kit's registers start at their reset values. Verilog's are reset by running their own blocks. */
  private powerUp(inputs: Readonly<Record<string, number>>): void {
    const { design, compiler, state } = this;
    for (const register of design.registers)
      if (register.initial) compiler.layout.store(state, register, register.initial);
    for (const [name, level] of Object.entries(inputs)) this.poke(name, level);
    if (design.triggered.length === 0) return;
    compiler.assumeSettled(state);
    this.poke(design.resetPin, 0);
    this.run(RESET_CYCLES);
    this.poke(design.resetPin, 1);
    this.stepper.cycle = 0;
  }

  private read(reader: Reader): number {
    return (typeof reader === 'number' ? this.state[reader] : reader(this.state)) >>> 0;
  }

  private find(signal: Signal | string): Signal {
    return typeof signal === 'string' ? this.design.signal(signal) : signal;
  }

  private addWatcher(watcher: Watcher): () => void {
    for (const signal of watcher.signals) checkIsWord(signal, 'watch a part of it');
    this.park();
    this.watchers = [...this.watchers, watcher];
    return () => {
      this.park();
      this.watchers = this.watchers.filter((other) => other !== watcher);
    };
  }

  private park(): void {
    if (this.listening) throw new InputError('a listener cannot restore or change watches; do it after run() returns');
    if (!this.engine) return;
    // The state stays where it is, in the memory of the machine that last ran.
    const { logs } = this.engine.machine;
    for (const [n, watcher] of this.watchers.entries()) watcher.reported = logs[n].reported;
    this.engine = undefined;
  }

  private start(): Engine {
    const program = this.compiler.programFor(this.assumptions, this.watchers);
    const engine = this.engines.get(program, () => {
      const machine = new Machine(program);
      return { machine, skip: new IdleSkip(machine) };
    });
    const { machine } = engine;
    machine.state.set(this.state);
    machine.wakeAll();
    for (const [n, watcher] of this.watchers.entries()) machine.logs[n].reported = watcher.reported;
    this.state = machine.state;
    this.engine = engine;
    return engine;
  }

  private step(cycles: number): boolean {
    const { machine } = this.engine as Engine;
    const { stepper } = this;
    let quiet = true;
    for (let left = cycles; left > 0 && !stepper.stopped; ) {
      const ran = machine.run(Math.min(left, LONGEST_CALL));
      left -= ran;
      stepper.cycle += ran;
      if (machine.words[machine.program.loggedSlot] !== 0) {
        quiet = false;
        this.deliver(machine, stepper.cycle - ran);
      }
    }
    return quiet;
  }

  private deliver({ logs }: Machine, firstCycle: number): void {
    for (let n = 0; n < logs.length; n++) logs[n].take(firstCycle);
    this.listening = true;
    try {
      for (let n = 0; n < logs.length; n++) {
        if (logs[n].length > 0 && this.watchers[n].listener(logs[n]) === true) this.atBreakpoint = true;
      }
    } finally {
      this.listening = false;
    }
    this.stepper.stopped ||= this.atBreakpoint;
  }
}

function oscillation({ name, signals, inputs, triggered }: Design): InputError {
  const clocks = new Set(triggered.flatMap(({ edges }) => edges.map(({ signal }) => source(signal))));
  const named = signals.filter((signal) => clocks.has(source(signal)) && !inputs.includes(source(signal) as Input));
  const cure = `look at its latches and clocks: ${named.slice(0, 8).join(', ')}`;
  return new InputError(`${name} oscillates, since its blocks keep making each other's edges; ${cure}`);
}
