// Replays the inputs of anyone's trace into the model, and compares the outputs.
// Cycle 0 is the first rising edge after the first reset. A cycle's outputs are the last before the next edge.

import { LONGEST_RUN } from '../../board/clock.ts';
import { inputLevels } from '../../board/inputs.ts';
import { formatTime } from '../../board/time.ts';
import { InputError, printable } from '../../errors.ts';
import { nameOf } from '../../formats/trace/names.ts';
import type { Probe, Slice, Trace } from '../../formats/trace/trace.ts';
import { CHIP_NAMES, type Chip, type ChipName, getChip } from '../../game/chips.ts';
import { BOARD_PINS, bitsOf, Samples } from '../lockstep/columns.ts';
import type { Verdict } from '../lockstep/mismatch.ts';
import { AssumedClock, type Clock, TracedClock } from './clock.ts';
import { MOST_TIMER_SHIFT } from './pin-names.ts';
import { findPins, type Pins } from './pins.ts';
import { bestOf, type Reading, readingsOf } from './reading.ts';

export interface TraceVerdict extends Verdict {
  /** The trace's names for the clock, if it has one, and for the reset. */
  readonly clock: string | undefined;
  readonly reset: string;
  /** When reset was first released, as the file writes it. */
  readonly released: bigint;
  /** The chip's pins that the trace does not have. */
  readonly absent: readonly string[];
}

export interface CheckOptions {
  readonly chip?: ChipName;
  /** The trace's signal for any of `MAP_TARGETS`. */
  readonly map?: ReadonlyMap<string, string>;
  /** In place of what the trace says, or of 0. */
  readonly timerShift?: number;
}

export class TraceCheck {
  private readonly trace: Trace;
  private chip: Chip;
  private readonly readTimerShift: () => number;
  private readonly pins: Pins;
  private readonly outputs: Samples;
  private readonly reset: Probe;
  private readonly keys: readonly (Probe | undefined)[];
  private clock: Clock | undefined;
  /** Empty until the first release of reset. The first entry is `chip`'s. */
  private readonly candidates = new Map<Chip, Reading[]>();
  private readings: Reading[] = [];
  private released = 0n;
  private levels = { ui_in: -1, rst_n: 1 };
  private inputsAreStale = true;
  private outputsHaveChanged = false;
  /** An input that is x or z, and the edge after which it became so. */
  private unknownInput: { slice: Slice; edge: number } | undefined;
  private isSuspended = false;
  /** Why the comparison could not go on to the end of the trace. */
  private obstacle: string | undefined;

  constructor(trace: Trace, { chip, map = new Map(), timerShift }: CheckOptions) {
    const pins = findPins(trace, map);
    const probeInput = (slice: Slice): Probe =>
      trace.probe(slice, () => {
        this.inputsAreStale = true;
      });
    this.trace = trace;
    this.chip = getChip(chip);
    const parameter = pins.timerShift && trace.probe(pins.timerShift);
    this.readTimerShift = () => timerShift ?? Math.min(parameter?.value ?? 0, MOST_TIMER_SHIFT);
    this.pins = pins;
    this.outputs = new Samples(trace, pins.outputs);
    this.reset = probeInput(pins.rst_n);
    this.keys = pins.ui_in.map((slice) => slice && probeInput(slice));
    this.clock = pins.clk && new TracedClock(trace.probe(pins.clk));
    trace.onStep((time) => this.step(time));
  }

  /** To be called once the trace is over. It throws an `InputError` if there was nothing to compare. */
  verdict(): TraceVerdict {
    const { trace, chip, pins, clock } = this;
    const reset = printable(nameOf(pins.rst_n));
    if (this.candidates.size === 0 || !clock) {
      const cause = this.levels.rst_n === 0 ? 'is never released' : 'is never low, so the state of the chip is unknown';
      throw new InputError(`${trace.file} has nothing to compare: ${reset} ${cause}; record a reset and what follows`);
    }
    if (!this.isSuspended && !this.obstacle) this.catchUp(clock, clock.hasSettled ? 1 : 0);
    const [{ comparator }, ...others] = [...this.candidates.values()].map(bestOf);
    const mismatch = comparator.mismatch();
    if (!mismatch) this.checkIsPass(comparator.cycles);
    const match = this.obstacle ? -1 : others.findIndex((other) => other.comparator.agrees);
    const found = new Set(pins.outputs.flatMap(bitsOf));
    return {
      chip,
      cycles: comparator.cycles,
      compared: [...new Set(pins.outputs.map(({ name }) => name))],
      mismatch,
      otherChip: mismatch && match >= 0 ? [...this.candidates.keys()][1 + match].name : undefined,
      clock: pins.clk && printable(nameOf(pins.clk)),
      reset,
      released: this.released,
      absent: BOARD_PINS.filter((pin) => !bitsOf(pin).every((bit) => found.has(bit))).map(({ name }) => name),
    };
  }

  private checkIsPass(cycles: number): void {
    const { trace, pins, obstacle } = this;
    if (obstacle) throw new InputError(`${trace.file} agrees for ${cycles} cycles, but then ${obstacle}`);
    const nothing = `${trace.file} has nothing to compare`;
    if (cycles === 0 && pins.clk) {
      const cause = `${printable(nameOf(pins.clk))} has no whole cycle after the reset`;
      throw new InputError(`${nothing}: ${cause}; record for longer, or name the clock with --map clk=SIGNAL`);
    }
    if (!this.outputsHaveChanged || cycles === 0) {
      throw new InputError(`${nothing}: no output changes after the reset; record for longer, and with the SPI pins`);
    }
  }

  private step(time: number): void {
    const { trace, outputs } = this;
    const hasStarted = this.candidates.size > 0;
    if (this.isSuspended) {
      if (trace.isDumping) this.giveUp('$dumpoff leaves a gap in its inputs; record it in one piece');
      return;
    }
    this.clock?.advance(time);
    if (!this.inputsAreStale && !outputs.isStale) return;
    if (!hasStarted && !this.start(time)) return;
    const clock = this.clock as Clock;
    this.catchUp(clock, 0);
    this.isSuspended = !trace.isDumping;
    if (this.isSuspended || this.obstacle) return;
    if (this.inputsAreStale) this.takeInputs(clock);
    this.outputsHaveChanged ||= hasStarted && outputs.isStale;
    outputs.latch();
  }

  /** Returns true at the first release of reset. */
  private start(time: number): boolean {
    const { reset, outputs } = this;
    outputs.latch();
    if (reset.unknown === 0 && reset.value === 0) this.levels.rst_n = 0;
    if (this.levels.rst_n === 1 || reset.value === 0) return false;
    this.clock ??= new AssumedClock(time);
    this.released = this.trace.timestamp;
    this.chip = getChip(this.chip.name, this.readTimerShift());
    for (const name of new Set([this.chip.name, ...CHIP_NAMES])) {
      const candidate = getChip(name, this.readTimerShift());
      this.candidates.set(candidate, readingsOf(candidate, outputs, this.clock));
    }
    this.readings = [...this.candidates.values()].flat();
    return true;
  }

  /** Compares the cycles that are over, and `extra` more. */
  private catchUp(clock: Clock, extra: number): void {
    const { unknownInput } = this;
    if (unknownInput && clock.edge > unknownInput.edge + Number(clock.isAtEdge)) {
      this.giveUp(`its input ${printable(nameOf(unknownInput.slice))} is x or z; drive it to 0 or 1`);
      return;
    }
    if (clock.edge > LONGEST_RUN) {
      this.giveUp(`it goes on past the longest run, ${formatTime(LONGEST_RUN)}; check its timescale`);
      return;
    }
    let isAnyDone = false;
    for (const { comparator, cycle } of this.readings) {
      comparator.compareUntil(cycle + extra);
      isAnyDone ||= comparator.isDone;
    }
    if (isAnyDone) this.readings = this.readings.filter(({ comparator }) => !comparator.isDone);
    if (this.readings.length === 0) this.trace.stop();
  }

  private takeInputs(clock: Clock): void {
    const { keys, reset, pins, levels } = this;
    const ui_in = keys.reduce((bits, key, bit) => bits | ((key ? key.value | key.unknown : 1) << bit), 0);
    const rst_n = reset.unknown ? levels.rst_n : reset.value;
    for (const reading of this.readings) {
      if (ui_in !== levels.ui_in) reading.setKeys(ui_in);
      if (rst_n !== levels.rst_n) reading.setReset(rst_n);
    }
    this.levels = { ui_in, rst_n };
    this.inputsAreStale = false;

    const bit = keys.findIndex((key, n) => key?.unknown && rst_n === 1 && isButton(this.chip, n));
    const slice = reset.unknown ? pins.rst_n : pins.ui_in[bit];
    this.unknownInput = slice && { slice, edge: this.unknownInput?.edge ?? clock.edge };
  }

  private giveUp(obstacle: string): void {
    this.obstacle = obstacle;
    this.trace.stop();
  }
}

/** Whether the board has a button on this bit of `ui_in`. */
function isButton({ buttons }: Chip, bit: number): boolean {
  const [{ ui_in }] = inputLevels(buttons.map((button) => ({ cycle: 0, action: 'press', button })));
  return ((ui_in >> bit) & 1) === 0;
}
