// Runs a design. Cycle n is the n-th rising clock edge: inputs change before it and outputs are read after it.

import { InputError } from '../errors.ts';
import type { Design } from '../kit/design.ts';
import { valueFor } from '../kit/labels.ts';
import type { Signal } from '../kit/signal.ts';
import type { Value } from '../kit/value.ts';
import { isStored, type Stored } from './dataflow.ts';
import { LOGGED_SLOT, STATE_SLOT, storedIn } from './layout.ts';
import { Machine, programFor } from './machine.ts';
import type { Program } from './program.ts';
import { IdleSkip, QUIET_STRETCH, type Stepper } from './skip.ts';
import type { Changes, Watcher } from './watch.ts';

export interface SimulatorOptions {
  /** Jump over idle time, exactly. On by default. */
  readonly skip?: boolean;
}

export interface SimulatorSnapshot {
  readonly cycle: number;
  readonly state: Int32Array;
}

/** V8 moves to its optimised code only between calls, so no call runs for long. */
const LONGEST_CALL = 65_536;
const WORDS_IN_BATCH = 16_384;
const RESET_PIN_SLOT = STATE_SLOT;

/** A machine, and what is worked out for it as it is used. */
interface Engine {
  readonly machine: Machine;
  readonly skip: IdleSkip;
  /** By name. A plain object, because V8 looks up a literal name in one faster than in a Map. */
  readonly readers: Record<string, number | (() => number) | undefined>;
}

export class Simulator {
  readonly design: Design;
  private readonly stored: readonly Stored[];
  private readonly skips: boolean;
  private readonly engines = new Map<Program, Engine>();
  private readonly stepper: Stepper & { cycle: number; stopped: boolean };
  private watchers: readonly Watcher[] = [];
  /** Undefined until first needed, and again after the watchers change. Meanwhile `parked` is the state. */
  private engine: Engine | undefined;
  private parked: Int32Array;
  private listening = false;
  private atBreakpoint = false;
  private leapt = 0;

  constructor(design: Design, { skip = true }: SimulatorOptions = {}) {
    this.design = design;
    this.skips = skip;
    this.stored = storedIn(design);
    this.parked = new Int32Array(this.stored.length);
    this.stepper = {
      cycle: 0,
      stopped: false,
      step: (cycles) => this.step(cycles),
      leap: (cycles) => {
        this.stepper.cycle += cycles;
        this.leapt += cycles;
      },
    };
    this.poke(design.resetPin, 1);
    this.resetRegisters();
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
    const { machine, readers } = this.engine ?? this.start();
    const name = typeof signal === 'string' ? signal : signal.path;
    let reader = readers[name];
    if (reader === undefined) {
      reader = machine.locate(this.find(signal));
      readers[name] = reader;
    }
    return (typeof reader === 'number' ? machine.words[reader] : reader()) >>> 0;
  }

  /** Sets an input from the next cycle on, or overwrites a register. */
  poke(signal: Signal | string, value: number): void {
    const target = this.find(signal);
    if (!isStored(target)) throw new InputError(`${target} is a wire; poke an input or a register`);
    this.state[this.stored.indexOf(target)] = valueFor(target, value);
    this.engine?.machine.wakeAll();
  }

  /** What `rst_n` does the moment that it falls. */
  resetRegisters(): void {
    const { state } = this;
    const { inputs, registers } = this.design;
    for (let n = 0; n < registers.length; n++)
      state[inputs.length + n] = registers[n].reset ?? state[inputs.length + n];
    this.engine?.machine.wakeAll();
  }

  /** Runs `cycles` cycles with the inputs as they are. Returns false if a breakpoint stopped it. */
  run(cycles: number): boolean {
    if (this.listening) throw new InputError('a listener cannot run the chip; call run() after it has returned');
    const { machine, skip } = this.engine ?? this.start();
    const { stepper } = this;
    stepper.stopped = false;
    this.atBreakpoint = false;
    if (machine.words[RESET_PIN_SLOT] === 0) this.holdInReset(machine, cycles);
    else if (this.skips && cycles > QUIET_STRETCH) skip.runTo(stepper.cycle + cycles, stepper);
    else this.step(cycles);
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
    this.parked = state.slice();
    this.stepper.cycle = cycle;
    for (const watcher of this.watchers) watcher.reported = undefined;
  }

  private get state(): Int32Array {
    return this.engine?.machine.state ?? this.parked;
  }

  private find(signal: Signal | string): Signal {
    return typeof signal === 'string' ? this.design.signal(signal) : signal;
  }

  private addWatcher(watcher: Watcher): () => void {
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
    const { state, logs } = this.engine.machine;
    this.parked = state.slice();
    for (const [n, watcher] of this.watchers.entries()) watcher.reported = logs[n].reported;
    this.engine = undefined;
  }

  private start(): Engine {
    const program = programFor(this.design, this.watchers);
    let engine = this.engines.get(program);
    if (!engine) {
      const machine = new Machine(program);
      engine = { machine, skip: new IdleSkip(machine), readers: Object.setPrototypeOf({}, null) };
      this.engines.set(program, engine);
    }
    const { machine } = engine;
    machine.state.set(this.parked);
    machine.wakeAll();
    for (const [n, watcher] of this.watchers.entries()) machine.logs[n].reported = watcher.reported;
    this.engine = engine;
    return engine;
  }

  private holdInReset(machine: Machine, cycles: number): void {
    if (cycles === 0) return;
    this.resetRegisters();
    machine.observe();
    this.stepper.cycle += 1;
    this.deliver(machine, this.stepper.cycle - 1);
    if (!this.stepper.stopped) this.stepper.cycle += cycles - 1;
  }

  private step(cycles: number): boolean {
    const { machine } = this.engine as Engine;
    const { stepper } = this;
    let quiet = true;
    for (let left = cycles; left > 0 && !stepper.stopped; ) {
      const ran = machine.run(Math.min(left, LONGEST_CALL));
      left -= ran;
      stepper.cycle += ran;
      if (machine.words[LOGGED_SLOT] !== 0) {
        quiet = false;
        this.deliver(machine, stepper.cycle - ran);
      }
    }
    return quiet;
  }

  private deliver({ words, logs }: Machine, firstCycle: number): void {
    words[LOGGED_SLOT] = 0;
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
