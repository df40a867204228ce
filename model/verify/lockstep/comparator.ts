// Runs the model beside a trace, and finds the first cycle on which they differ. Both sides are followed by their
// changes, so a stretch in which nothing changes costs almost nothing.

import type { Design } from '../../kit/design.ts';
import { labelsOf } from '../../kit/labels.ts';
import { Register, type Signal, StateMachine } from '../../kit/signal.ts';
import { allOnes } from '../../kit/value.ts';
import { Simulator, type SimulatorSnapshot } from '../../sim/simulator.ts';
import { type Column, partOf, type Samples, UNKNOWN } from './columns.ts';
import { History } from './history.ts';
import { IndexSet } from './index-set.ts';
import { CYCLES_AFTER, CYCLES_BEFORE, type Mismatch } from './mismatch.ts';
import { watchChanges } from './watch-changes.ts';

/** How far the model may run on before a mismatch stops it. */
const LONGEST_STRIDE = 2 ** 24;
/** How many cycles past the first difference `disagreements` are counted. A whole SPI word fits in these. */
export const RECOVERY_CYCLES = 1000;

interface Track {
  readonly column: Column;
  readonly signal: Signal;
  readonly model: History;
  /** Undefined for a state machine that is followed only for the report. */
  readonly trace: History | undefined;
}

type InputPin = 'ui_in' | 'rst_n';

interface InputChange {
  readonly cycle: number;
  readonly pin: InputPin;
  readonly value: number;
}

/** Where a comparator stands while the two sides agree. */
export interface ComparatorSnapshot {
  readonly model: SimulatorSnapshot;
  readonly inputs: readonly InputChange[];
  readonly excused: number;
}

export interface ComparatorOptions {
  /** Let a memory word that the model has not written hold anything. Otherwise it must be x. */
  readonly anyPowerUp?: boolean;
  /** How many cycles past the first difference to go on. */
  readonly lookahead?: number;
}

export type Sampled = Pick<Samples, 'columns' | 'values' | 'follow'>;

/** Compiles the model's programs for these columns, so that a later `Comparator` finds them ready. */
export function prepareComparator(design: Design, columns: readonly Column[]): void {
  new Comparator(design, { columns, values: new Float64Array(), follow: () => new IndexSet(0) }).compareUntil(1);
}

export class Comparator {
  /** The first cycle on which the two sides differ. */
  firstDifference = Number.POSITIVE_INFINITY;
  /** How many changes, on either side, have left a signal differing. */
  disagreements = 0;
  /** How many cycles differed but were excused. */
  unjudged = 0;
  /** How many times the trace changed after cycle 0, up to the first difference. */
  agreedChanges = 0;
  /** The trace's values at the first difference, and at each change after it. */
  readonly aftermath: { cycle: number; values: Float64Array }[] = [];
  private excused = -1;
  private hasExcusedDifference = false;
  private readonly samples: Sampled;
  private readonly lookahead: number;
  private readonly anyPowerUp: boolean;
  private readonly tracks: readonly Track[];
  private readonly states: readonly Track[];
  private readonly model: Simulator;
  /** The model, and a twin whose memories power up as ones: a word has been written once either has changed it. */
  private readonly simulators: Simulator[];
  /** In time order. */
  private inputs: InputChange[] = [];
  /** What the model last reported of each signal that is followed. */
  private reported = new Float64Array();
  /** The columns whose samples are new since the last cycle compared. */
  private readonly fresh: IndexSet;

  constructor(
    design: Design,
    samples: Sampled,
    { anyPowerUp = false, lookahead = CYCLES_AFTER }: ComparatorOptions = {},
  ) {
    this.samples = samples;
    this.anyPowerUp = anyPowerUp;
    this.lookahead = lookahead;
    this.fresh = samples.follow();
    this.tracks = samples.columns.map((column) => ({
      column,
      signal: design.signal(column.path),
      model: new History(),
      trace: new History(),
    }));
    this.states = design.registers
      .filter((register) => register instanceof StateMachine)
      .map((signal) => ({
        column: { name: signal.path, path: signal.path, low: 0, width: signal.width },
        signal,
        model: new History(),
        trace: undefined,
      }));

    const unreset = this.tracks.filter(({ signal }) => signal instanceof Register && signal.reset === undefined);
    this.model = new Simulator(design);
    this.simulators = [this.model];
    this.follow([...this.tracks.filter((track) => !unreset.includes(track)), ...this.states]);
    if (unreset.length > 0) {
      this.simulators.unshift(new Simulator(design));
      this.followWrites(this.simulators[0], unreset, 1);
      this.followWrites(this.model, unreset, 0);
    }
    this.poke('ena', 1);
  }

  /** How many cycles have been compared. */
  get cycles(): number {
    return this.model.cycle;
  }

  get columns(): readonly Column[] {
    return this.samples.columns;
  }

  get agrees(): boolean {
    return this.firstDifference === Number.POSITIVE_INFINITY;
  }

  /** Whether there is a mismatch, and enough cycles after it have been seen. */
  get isDone(): boolean {
    return this.cycles > this.firstDifference + this.lookahead;
  }

  /** Sets an input from `cycle` on. A fall of `rst_n` resets the registers even if it is over by the next edge. */
  drive(cycle: number, pin: InputPin, value: number): void {
    if (this.isDone) return;
    const before = this.inputs.findLastIndex((input) => input.cycle <= cycle);
    this.inputs.splice(before + 1, 0, { cycle, pin, value });
  }

  /** Takes the samples as the trace's values for each cycle before `end` that has not been compared yet. */
  compareUntil(end: number): void {
    if (this.cycles <= this.excused && this.excused < end) {
      this.compareStretch(this.excused);
      this.hasExcusedDifference = false;
      this.compareStretch(this.excused + 1);
      if (this.hasExcusedDifference) this.unjudged++;
      // What differed then must be looked at again, even if it stays as it is.
      this.fresh.fill();
    }
    this.compareStretch(end);
  }

  /** Has a difference on `cycle` only counted in `unjudged`. Any earlier cycle that was excused must be over. */
  excuse(cycle: number): void {
    this.excused = cycle;
  }

  private compareStretch(end: number): void {
    if (this.cycles >= end || this.isDone) return;
    const { fresh, tracks, cycles: first } = this;
    let hasChanged = false;
    for (let n = 0; n < fresh.size; n++) {
      const [trace, value] = [tracks[fresh.items[n]].trace as History, this.samples.values[fresh.items[n]]];
      hasChanged ||= value !== trace.value;
      trace.set(first, value, this.isInReport(first));
    }
    this.runUntil(first + 1);
    for (let n = 0; n < fresh.size; n++) this.compare(tracks[fresh.items[n]], first);
    fresh.clear();
    if (hasChanged && first > 0 && this.agrees) this.agreedChanges++;
    while (this.cycles < end && !this.isDone) {
      this.runUntil(Math.min(end, this.cycles + LONGEST_STRIDE, this.firstDifference + this.lookahead + 1));
    }
    if (!this.agrees && (hasChanged || this.aftermath.length === 0)) {
      this.aftermath.push({ cycle: first, values: this.samples.values.slice() });
    }
  }

  snapshot(): ComparatorSnapshot {
    return { model: this.model.snapshot(), inputs: [...this.inputs], excused: this.excused };
  }

  /** For a comparator of pins. Afterwards it still finds the first difference, but cannot describe it. */
  restore({ model, inputs, excused }: ComparatorSnapshot): void {
    this.model.restore(model);
    this.inputs = [...inputs];
    this.excused = excused;
    this.firstDifference = Number.POSITIVE_INFINITY;
    this.aftermath.length = 0;
    this.reported.fill(UNKNOWN);
    this.fresh.fill();
  }

  /** The numbers of the columns that differ at the first difference. */
  differingColumns(): number[] {
    const cycle = this.firstDifference;
    return this.tracks.flatMap(({ model, trace }, n) => (this.differ(model.at(cycle), trace?.at(cycle)) ? n : []));
  }

  mismatch(): Mismatch | undefined {
    if (this.agrees) return undefined;
    const cycle = this.firstDifference;
    const from = Math.max(0, cycle - CYCLES_BEFORE);
    const length = Math.min(this.cycles, cycle + CYCLES_AFTER + 1) - from;
    const around = (history?: History): number[] => Array.from({ length }, (_, n) => history?.at(from + n) ?? UNKNOWN);
    const waveOf = ({ column: { name, width }, signal, model }: Track) => ({
      name,
      width,
      labels: labelsOf(signal),
      model: around(model),
    });
    const differing = this.differingColumns().map((n) => this.tracks[n]);
    // A trace may have one pin under two names.
    const distinct = new Map(differing.map((track) => [track.column.name, track]));
    const differences = [...distinct.values()].map((track) => ({ ...waveOf(track), trace: around(track.trace) }));
    return { cycle, from, differences, states: this.states.map(waveOf) };
  }

  /** Stops early at a change of the inputs. */
  private runUntil(end: number): void {
    const { inputs, cycles } = this;
    while (inputs.length > 0 && inputs[0].cycle <= cycles) {
      this.poke(inputs[0].pin, inputs[0].value);
      inputs.shift();
    }
    const stop = inputs.length > 0 ? Math.min(end, inputs[0].cycle) : end;
    for (const simulator of this.simulators) simulator.run(stop - cycles);
  }

  private poke(pin: InputPin | 'ena', value: number): void {
    for (const simulator of this.simulators) {
      simulator.poke(pin, value);
      if (pin === 'rst_n' && value === 0) simulator.resetRegisters();
    }
  }

  private follow(tracks: readonly Track[]): void {
    const signals = [...new Set(tracks.map(({ signal }) => signal))];
    const parts = signals.map((signal) => tracks.filter((track) => track.signal === signal));
    this.reported = new Float64Array(signals.length).fill(UNKNOWN);
    watchChanges(this.model, signals, this.reported, (cycle, n, value) => {
      for (const track of parts[n]) this.record(track, cycle, partOf(track.column, value));
    });
  }

  /** Fills the words with `bit`. Each is unknown until something changes it. */
  private followWrites(simulator: Simulator, words: readonly Track[], bit: number): void {
    const signals = words.map(({ signal }) => signal);
    const fills = Float64Array.from(signals, ({ width }) => bit * allOnes(width));
    watchChanges(simulator, signals, fills, (cycle, n, value) => this.record(words[n], cycle, value));
    for (const [n, signal] of signals.entries()) simulator.poke(signal, fills[n]);
  }

  private record(track: Track, cycle: number, value: number): void {
    track.model.set(cycle, value, this.isInReport(cycle));
    this.compare(track, cycle);
  }

  private isInReport(cycle: number): boolean {
    return cycle <= this.firstDifference + CYCLES_AFTER;
  }

  private compare({ model, trace }: Track, cycle: number): void {
    if (!this.differ(model.value, trace?.value) || cycle > this.firstDifference + RECOVERY_CYCLES) return;
    if (cycle === this.excused) this.hasExcusedDifference = true;
    else {
      this.firstDifference = Math.min(this.firstDifference, cycle);
      this.disagreements++;
    }
  }

  private differ(expected: number, actual: number | undefined): boolean {
    return actual !== expected && actual !== undefined && !(this.anyPowerUp && expected === UNKNOWN);
  }
}
