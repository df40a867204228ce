// Makes a recording of a trace's pins by one clock. It starts at the first release of reset.

import { RESET_BIT, WIRING } from '../../board/buttons.ts';
import { CYCLE_NS, LONGEST_RUN } from '../../board/clock.ts';
import { formatTime } from '../../board/time.ts';
import { printable } from '../../errors.ts';
import { nameOf } from '../../formats/trace/names.ts';
import type { Probe, Slice, Trace } from '../../formats/trace/trace.ts';
import type { Chip } from '../../game/chips.ts';
import { Samples } from '../lockstep/columns.ts';
import type { IndexSet } from '../lockstep/index-set.ts';
import { OutputDelay } from '../lockstep/output-delay.ts';
import { PulseFinder } from '../lockstep/pulse-finder.ts';
import { EDGES_TO_RESET } from '../lockstep/reset-outputs.ts';
import { AssumedClock, type Clock, ROUNDING_NS, TracedClock } from './clock.ts';
import { InputRegisters } from './input-registers.ts';
import type { Pins } from './pins.ts';
import { Moment, Recording } from './recording.ts';

const LARGEST_RECORDING = 2 ** 29;

export class Recorder {
  readonly recording = new Recording();
  /** Undefined if 10 MHz is assumed. */
  readonly clockSignal: Slice | undefined;
  readonly pulses: PulseFinder;
  /** Undefined if the trace has no clock. */
  readonly inputRegisters: InputRegisters | undefined;
  /** The outputs at the end of the first reset, if it was long enough to have set them. */
  outputsInReset: Float64Array | undefined;
  /** Whether reset has been low, and when it was first released after that, as the file writes it. */
  hasBeenReset = false;
  released: bigint | undefined;
  /** Whether that reset never fell, and ended together with the only edge that could have seen it. */
  mayHaveMissedReset = false;
  /** When `$dumpoff` ended the recording, if it did. */
  dumpStop: { timestamp: bigint; time: number } | undefined;
  /** Why the recording could not go on to the end of the trace. */
  obstacle: string | undefined;

  private readonly trace: Trace;
  private readonly pins: Pins;
  private readonly outputs: Samples;
  private readonly changed: IndexSet;
  /** By bit, as in `WIRING`. */
  private readonly inputs: readonly (Probe | undefined)[];
  private readonly buttonBits: readonly number[];
  private readonly delay = new OutputDelay();
  private clock: Clock | undefined;
  private firstEdge = 0;
  /** The clock's count of edges when the trace began, for as long as reset has been low since then. */
  private edgeAtPowerOn: number | undefined;
  private edgeAtFall = 0;
  private hasBegun = false;
  /** Every key is up, and reset is low. */
  private levels = 0xff;
  private inputsAreStale = true;
  /** An input that is x or z, and the edge after which it became so. */
  private unknownInput: { slice: Slice; edge: number } | undefined;
  /** How much earlier and later in the cycle than the first the outputs have changed, in nanoseconds. */
  private readonly drift = { first: Number.NaN, earliest: 0, latest: 0 };

  constructor(trace: Trace, pins: Pins, clock: Slice | undefined, chip: Chip) {
    const markStale = (): void => {
      this.inputsAreStale = true;
    };
    this.trace = trace;
    this.pins = pins;
    this.clockSignal = clock;
    this.outputs = new Samples(trace, pins.outputs);
    this.pulses = new PulseFinder(this.outputs);
    this.inputRegisters = clock && new InputRegisters(trace, pins.scope, chip);
    this.changed = this.outputs.follow();
    this.inputs = [...pins.ui_in, pins.rst_n].map((slice) => slice && trace.probe(slice, markStale));
    this.buttonBits = chip.buttons.map((button) => WIRING[button]);
    this.clock = clock && new TracedClock(trace.probe(clock));
  }

  /** The number of the latest edge, as the recording counts them. */
  get edge(): number {
    return this.obstacle || this.dumpStop || !this.clock ? this.recording.edge : this.clock.edge - this.firstEdge;
  }

  /** Whether the cycle that the latest edge began is to be compared if the trace ends now, and how. */
  get lastCycle(): 'dropped' | 'lenient' | 'strict' {
    const { phase, period } = this.clock as Clock;
    if (this.obstacle || this.dumpStop || !this.clockSignal || !(phase >= period / 2)) return 'dropped';
    return this.momentNow() === Moment.early ? 'lenient' : 'strict';
  }

  /** Whether every output changed at about the same point of a 100 ns cycle, as it would with a 10 MHz clock. */
  get keepsTo10MHz(): boolean {
    const { first, earliest, latest } = this.drift;
    // Outputs with different delays may fall on both sides of the point that we have taken for the cycle's end.
    return latest - earliest < CYCLE_NS / 2 && first + earliest > -ROUNDING_NS && first + latest < CYCLE_NS;
  }

  /** To be called for each time in the trace. */
  step(time: number): void {
    if (this.obstacle) return;
    if (this.dumpStop) {
      const gap = `$dumpoff leaves a gap in its inputs from #${this.dumpStop.timestamp}; record it in one piece`;
      if (this.trace.isDumping) this.obstacle = gap;
      return;
    }
    this.clock?.advance(time);
    if (this.inputsAreStale || this.outputs.isStale) this.takeChanges(time);
    this.inputRegisters?.step((this.clock as TracedClock).isHigh);
  }

  private takeChanges(time: number): void {
    const { trace, outputs, recording } = this;
    const hasStarted = this.released !== undefined;
    if (!hasStarted && !this.start(time)) {
      outputs.latch();
      return;
    }
    if (!this.reachEdge()) return;
    if (!trace.isDumping) {
      this.dumpStop = { timestamp: trace.timestamp, time };
      return;
    }
    // A reset changes the outputs at once, so it goes first.
    if (this.inputsAreStale) this.takeInputs(hasStarted);
    const isInReset = this.levels >> RESET_BIT === 0;
    if (hasStarted && outputs.isStale && !isInReset) this.noteOutputTime();
    outputs.latch();
    this.pulses.step(time, recording.edge, (this.clock as Clock).period, isInReset);
    const { changed } = this;
    for (let n = 0; n < changed.size; n++) recording.addOutput(changed.items[n], outputs.values[changed.items[n]]);
    changed.clear();
  }

  /** Brings the recording up to the latest edge. Returns false if there is an obstacle to that. */
  reachEdge(): boolean {
    const { unknownInput, recording, edge } = this;
    if (this.obstacle || this.dumpStop) return false;
    if (unknownInput && edge > unknownInput.edge + Number(this.clock?.isAtEdge)) {
      this.obstacle = `its input ${printable(nameOf(unknownInput.slice))} is x or z; drive it to 0 or 1`;
    } else if (edge > LONGEST_RUN) {
      this.obstacle = `it goes on past the longest run, ${formatTime(LONGEST_RUN)}; check its timescale`;
    } else if (recording.length > LARGEST_RECORDING) {
      this.obstacle = 'its pins have changed too often to keep, over 100 million times; check a shorter trace';
    } else recording.advanceTo(edge);
    return !this.obstacle;
  }

  /** Returns true at the first release of reset. */
  private start(time: number): boolean {
    const reset = this.inputs[RESET_BIT] as Probe;
    const isLow = reset.unknown === 0 && reset.value === 0;
    if (!this.hasBegun && isLow) this.edgeAtPowerOn = this.clock?.edge;
    this.hasBegun = true;
    // A release that comes while the dump is off is at an unknown time.
    if (!this.trace.isDumping) this.hasBeenReset = false;
    else if (isLow && !this.hasBeenReset) [this.hasBeenReset, this.edgeAtFall] = [true, this.clock?.edge ?? 0];
    if (!this.hasBeenReset || reset.value === 0) return false;
    if (this.hasMissedReset()) {
      [this.hasBeenReset, this.edgeAtPowerOn] = [false, undefined];
      return false;
    }
    if (this.clock && this.clock.edge - this.edgeAtFall >= EDGES_TO_RESET)
      this.outputsInReset = this.outputs.values.slice();
    this.mayHaveMissedReset = this.clock?.isAtEdge === true && this.clock.edge - 1 === this.edgeAtPowerOn;
    this.clock ??= new AssumedClock(time);
    this.firstEdge = this.clock.edge;
    this.released = this.trace.timestamp;
    return true;
  }

  /**
   * A reset that is low from the start never falls, so in some simulators it does nothing until the clock rises.
   * If it is released before that, the outputs tell whether it acted: every chip resets MAX_CS to 1.
   */
  private hasMissedReset(): boolean {
    const { outputs, clock } = this;
    if (!clock || clock.edge !== this.edgeAtPowerOn) return false;
    outputs.latch();
    return outputs.columns.some(({ name }, n) => name === 'MAX_CS' && outputs.values[n] !== 1);
  }

  private takeInputs(hasStarted: boolean): void {
    const { inputs, recording, pins } = this;
    const moment = this.momentNow();
    const isInReset = this.levels >> RESET_BIT === 0;
    for (let bit = 0; bit <= RESET_BIT; bit++) {
      const [probe, old] = [inputs[bit], (this.levels >> bit) & 1];
      const level = !probe || (probe.unknown && bit === RESET_BIT) ? old : probe.value | probe.unknown;
      if (level === old) continue;
      this.levels ^= 1 << bit;
      // The keys that are down when the recording starts were pressed at some time before.
      recording.addInput(bit, level, hasStarted || bit === RESET_BIT ? moment : Moment.late);
      if (moment !== Moment.atEdge) continue;
      this.inputRegisters?.noteRace(recording.length, bit, level, recording.edge, this.trace.timestamp);
      if (bit < RESET_BIT) recording.firstRaces.keys ??= this.trace.timestamp;
      else if (isInReset) recording.firstRaces.reset ??= this.trace.timestamp;
    }
    this.inputsAreStale = false;

    const isRunning = this.levels >> RESET_BIT === 1;
    const bit = this.buttonBits.find((each) => inputs[each]?.unknown && (isRunning || each === RESET_BIT));
    const slice = bit === undefined ? undefined : bit === RESET_BIT ? pins.rst_n : pins.ui_in[bit];
    this.unknownInput = slice && { slice, edge: this.unknownInput?.edge ?? this.edge };
  }

  private momentNow(): number {
    const { isAtEdge, phase, period } = this.clock as Clock;
    if (isAtEdge) return Moment.atEdge;
    return !(phase >= period) && this.delay.mayExceed(phase) ? Moment.early : Moment.late;
  }

  private noteOutputTime(): void {
    const { drift } = this;
    const { phase } = this.clock as Clock;
    this.delay.note(phase);
    if (this.clockSignal) return;
    if (Number.isNaN(drift.first)) drift.first = phase;
    const shift = ((phase - drift.first + 1.5 * CYCLE_NS) % CYCLE_NS) - CYCLE_NS / 2;
    drift.earliest = Math.min(drift.earliest, shift);
    drift.latest = Math.max(drift.latest, shift);
  }
}
