// The board: a chip, its buttons, and four MAX7219s that see only DIN, CLK and CS.

import { InputError } from '../errors.ts';
import { labelOf, valueFor } from '../kit/labels.ts';
import type { Signal } from '../kit/signal.ts';
import { concat, type Value } from '../kit/value.ts';
import { Simulator, type SimulatorSnapshot } from '../sim/simulator.ts';
import type { Changes } from '../sim/watch.ts';
import { type Button, type ButtonEvent, checkButton } from './buttons.ts';
import { Chain, type ChainSnapshot, CS } from './chain.ts';
import { checkEvents } from './event-list.ts';
import { Buttons, type ButtonsSnapshot } from './inputs.ts';
import { type BoardEvents, Listeners } from './listeners.ts';
import { endsRefresh, litPicture } from './panel.ts';
import type { Picture } from './picture.ts';
import { checkPorts, type SocketedChip } from './socket.ts';
import { type Duration, toCycles } from './time.ts';
import { SNAKE_MODULES, snakeWiring, type Wiring, type WiringOptions } from './wiring.ts';

export interface BoardSettings {
  /** Jump over idle time. It is exact, and on by default. */
  readonly skip?: boolean;
  /** How the panel is wired, if not as ours is. */
  readonly wiring?: WiringOptions;
}

export interface BoardSnapshot {
  readonly chip: SocketedChip;
  readonly simulator: SimulatorSnapshot;
  readonly chain: ChainSnapshot;
  readonly buttons: ButtonsSnapshot;
  readonly bcd: number;
  readonly frames: number;
}

const DEFAULT_WAIT = '10s';

export class Board<Chip extends SocketedChip = SocketedChip> {
  readonly chip: Chip;
  readonly wiring: Wiring;
  private readonly chain = new Chain(SNAKE_MODULES);
  private readonly simulator: Simulator;
  private readonly keys: Signal;
  private readonly chipSelect: Value;
  private readonly buttons = new Buttons();
  private readonly listeners = new Listeners(() => this.simulator.cutShort());
  /** Defined while the simulator stops at each edge of CS, so that `latch` and `frame` are told on their very cycle. */
  private stopFollowingCs: (() => void) | undefined;
  private bcd = 0;
  /** The latest batch of changes of the pins, how many the chain has had, and how many of those latched it. */
  private levels: Int32Array = new Int32Array(0);
  private levelsDriven = 0;
  private latches = 0;

  constructor(chip: Chip, { skip, wiring }: BoardSettings = {}) {
    const { design } = chip;
    checkPorts(design);
    this.chip = chip;
    this.wiring = snakeWiring(wiring);
    this.simulator = new Simulator(design, { skip, inputs: { ena: 1, ui_in: 0xff }, steady: ['ena', 'uio_in'] });
    this.keys = design.signal('ui_in');
    this.chipSelect = design.signal('uo_out').bit(Math.log2(CS));
    const pins = concat(design.signal('uio_out'), design.signal('uo_out'));
    this.simulator.watch([pins], (changes) => this.followPins(changes));
  }

  /** How many cycles have run, which is also the number of the next one. */
  get cycle(): number {
    return this.simulator.cycle;
  }

  /** What the LEDs show now. In the middle of a refresh, that is part new and part old. */
  get picture(): Picture {
    return litPicture(this.panel, this.wiring);
  }

  /** How many refreshes have been completed. */
  get frames(): number {
    return this.panel.refreshes;
  }

  get score(): number {
    return 10 * (this.scoreBcd >> 4) + (this.scoreBcd & 15);
  }

  /** The eight score pins, tens in the high four bits. */
  get scoreBcd(): number {
    this.driveChainTo(this.listeners.pinsTold);
    return this.bcd;
  }

  /** How many cycles the idle skip has jumped. */
  get skippedCycles(): number {
    return this.simulator.skippedCycles;
  }

  /** Runs for a number of cycles, or for a time such as `'1.5s'`. */
  run(duration: Duration): void {
    this.advance(toCycles(duration));
  }

  /**
   * Runs until `signal` has the value or label `goal`, or satisfies it, or with no goal until it changes.
   * It runs at least one cycle. Returns false if `limit` passes first.
   */
  runUntil(
    signal: string,
    goal?: number | string | ((value: number) => boolean),
    limit: Duration = DEFAULT_WAIT,
  ): boolean {
    const watched = this.chip.design.signal(signal);
    const reached = this.goalTest(watched, goal);
    return this.runToBreakpoint(watched, () => reached(this.simulator.peek(watched)), limit);
  }

  /** Runs to the end of the next refresh. Returns false if `limit` passes first. */
  runToFrame(limit: Duration = DEFAULT_WAIT): boolean {
    const before = this.frames;
    return this.runToBreakpoint(this.chipSelect, () => this.frames > before, limit);
  }

  press(button: Button): void {
    this.act('press', button);
  }

  release(button: Button): void {
    this.act('release', button);
  }

  /** Presses a button now, and releases it after 1 ms of running. */
  tap(button: Button): void {
    this.act('tap', button);
  }

  /** Has `events`, such as a script's, happen as the board runs through their cycles. */
  schedule(events: Iterable<ButtonEvent>): void {
    this.listeners.checkIsOnTime();
    this.buttons.schedule(checkEvents(events, this.chip, this.cycle));
    this.simulator.cutShort();
  }

  /** The value of any signal, by its path in the Verilog or an unambiguous end of it, such as `game_core.state`. */
  peek(signal: Signal | string): number {
    return this.simulator.peek(signal);
  }

  /** As `peek`, for a signal of any width. */
  peekBigInt(signal: Signal | string): bigint {
    return this.simulator.peekBigInt(signal);
  }

  /** Overwrites a register or a memory word. */
  poke(signal: Signal | string, value: number): void {
    this.simulator.poke(signal, value);
  }

  /** Reports `values`, in batches, after the next cycle and each later one that changes any. Returns the way to stop. */
  watch(values: readonly Value[], listener: (changes: Changes) => void): () => void {
    return this.simulator.watch(values, listener);
  }

  /** Like `watch`, but `test` is called at the very cycle, and ends the run there by returning true. */
  breakOn(values: readonly Value[], test: () => boolean): () => void {
    return this.simulator.breakOn(values, test);
  }

  /** The name of a signal's value, such as `IDLE` or `EAST`, if its values have names. */
  peekLabel(signal: string): string | undefined {
    return labelOf(this.chip.design.signal(signal), this.peek(signal));
  }

  /** Returns the way to stop listening. */
  on<Name extends keyof BoardEvents>(name: Name, listener: BoardEvents[Name]): () => void {
    return this.listeners.add(name, listener);
  }

  snapshot(): BoardSnapshot {
    this.listeners.checkIsOnTime();
    return {
      chip: this.chip,
      simulator: this.simulator.snapshot(),
      chain: this.chain.snapshot(),
      buttons: this.buttons.snapshot(),
      bcd: this.bcd,
      frames: this.frames,
    };
  }

  restore(snapshot: BoardSnapshot): void {
    if (snapshot.chip !== this.chip) {
      throw new InputError(`the snapshot is of another chip; restore it on a ${snapshot.chip.name} board`);
    }
    this.simulator.restore(snapshot.simulator);
    this.chain.restore(snapshot.chain);
    this.buttons.restore(snapshot.buttons);
    this.bcd = snapshot.bcd;
    this.chain.refreshes = snapshot.frames;
  }

  private act(action: ButtonEvent['action'], button: Button): void {
    this.listeners.checkIsOnTime();
    this.buttons.apply({ cycle: this.cycle, action, button: checkButton(button, this.chip) });
    this.simulator.cutShort();
  }

  private runToBreakpoint(watched: Value, test: () => boolean, limit: Duration): boolean {
    const cycles = toCycles(limit);
    const stopWatching = this.simulator.breakOn([watched], test);
    try {
      return !this.advance(cycles);
    } finally {
      stopWatching();
    }
  }

  /** Returns false if a breakpoint stopped it. */
  private advance(cycles: number): boolean {
    const { simulator, buttons, listeners } = this;
    const end = simulator.cycle + cycles;
    let isRunning = true;
    while (isRunning && simulator.cycle < end) {
      if (listeners.haveChanged) this.followCsIfNeeded();
      if (buttons.nextChange <= simulator.cycle) this.applyButtons();
      isRunning = simulator.run(Math.min(end, buttons.nextChange) - simulator.cycle);
      listeners.rethrow();
    }
    return isRunning;
  }

  private followCsIfNeeded(): void {
    const { listeners, simulator } = this;
    if (listeners.has('latch') || listeners.has('frame')) {
      this.stopFollowingCs ??= simulator.breakOn([this.chipSelect], () => false);
    } else {
      this.stopFollowingCs?.();
      this.stopFollowingCs = undefined;
    }
    listeners.haveChanged = false;
  }

  private applyButtons(): void {
    const { ui_in, rst_n } = this.buttons.advanceTo(this.cycle);
    this.simulator.poke(this.keys, ui_in);
    this.simulator.poke(this.chip.design.resetPin, rst_n);
  }

  private followPins(changes: Changes): void {
    const { chain, listeners } = this;
    const { length } = changes;
    this.levels = changes.columns[0];
    this.levelsDriven = 0;
    this.latches = 0;
    if (listeners.has('pins')) listeners.tellPins(changes);
    this.driveChainTo(length);
    if (!this.stopFollowingCs || this.latches === 0) return;
    // The simulator has stopped at this edge of CS, so it is the last change.
    listeners.tell('latch', changes.cycle(length - 1), chain.words());
    if (endsRefresh(chain)) listeners.tell('frame', changes.cycle(length - 1));
  }

  /** The chain takes a batch of changes all at once, unless a `pins` listener looks at it on the way. */
  private get panel(): Chain {
    this.driveChainTo(this.listeners.pinsTold);
    return this.chain;
  }

  private driveChainTo(count: number): void {
    if (count <= this.levelsDriven) return;
    this.latches += this.chain.driveAll(this.levels, this.levelsDriven, count);
    this.levelsDriven = count;
    const pins = this.levels[count - 1];
    this.bcd = (pins >> 4) & 0xff;
  }

  private goalTest(signal: Signal, goal?: number | string | ((value: number) => boolean)): (value: number) => boolean {
    if (typeof goal === 'function') return goal;
    if (goal === undefined) {
      const before = this.simulator.peek(signal);
      return (value) => value !== before;
    }
    const wanted = valueFor(signal, goal);
    return (value) => value === wanted;
  }
}
