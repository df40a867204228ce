// Checks anyone's trace against the model. A mismatch is reported only once no guess of ours could be its cause.

import type { ButtonEvent } from '../../board/buttons.ts';
import { formatTime } from '../../board/time.ts';
import { InputError, printable } from '../../errors.ts';
import type { Probe, Slice, Trace } from '../../formats/trace/trace.ts';
import { CHIP_NAMES, type Chip, type ChipName, getChip } from '../../game/chips.ts';
import { BOARD_PINS, bitsOf, type Column } from '../lockstep/columns.ts';
import type { Verdict } from '../lockstep/mismatch.ts';
import { mismatchInReset } from '../lockstep/reset-outputs.ts';
import { storyOf } from '../lockstep/story-of.ts';
import { TracedClock } from './clock.ts';
import { doubtOf, doubtOfPass, type Evidence, unsettledRaces } from './doubts.ts';
import { MOST_TIMER_SHIFT } from './pin-names.ts';
import { findPins, named, type Pins } from './pins.ts';
import { eventsOf } from './races.ts';
import { Recorder } from './recorder.ts';
import { type Outcome, type Sides, Trial } from './trial.ts';

/** The trace is first judged at this edge, and then whenever it has doubled, so that a mismatch ends the reading. */
const FIRST_JUDGED_EDGE = 2 ** 18;
/** No timer runs out sooner, at any `TIMER_SHIFT`. */
const SHORTEST_TIMER_CYCLES = 100;

export interface TraceVerdict extends Verdict {
  /** The buttons, from cycle 0. */
  readonly events: Iterable<ButtonEvent>;
  /** How many cycles the trace has, if it was read to its end. */
  readonly end: number;
  /** The trace's names for the outputs, the keys, the reset and, if it has one, the clock. */
  readonly signals: { outputs: string[]; keys: string[]; reset: string; clock: string | undefined };
  /** Whether the clock does not have a usual name, and was chosen because the trace agrees by it. */
  readonly isClockGuessed: boolean;
  /** When reset was first released, as the file writes it. */
  readonly released: bigint;
  readonly dumpStop: Recorder['dumpStop'];
  /** How the keys that change together with the clock's edge were read; undefined if none does. */
  readonly sides: Sides | undefined;
  /** The inputs that the design could read one cycle early or late, and still pass. */
  readonly unsettled: { readonly keys: boolean; readonly reset: boolean };
  /** The chip's pins that the trace does not have. */
  readonly absent: readonly string[];
  /** After a mismatch, the same chip with other parameters, if that agrees on every cycle. */
  readonly otherBuild: Chip | undefined;
}

export interface CheckOptions {
  readonly chip?: ChipName;
  /** The trace's signal for any of `MAP_TARGETS`. */
  readonly map?: ReadonlyMap<string, string>;
  readonly ignore?: readonly Column[];
  /** In place of what the trace says, or of 0. */
  readonly timerShift?: number;
  /** Whether the arcade chip was built for FC-16 modules. */
  readonly fc16?: boolean;
  /** Read on past a mismatch, so that `events` has every press. */
  readonly readsAll?: boolean;
}

export class TraceCheck {
  private readonly trace: Trace;
  private readonly options: CheckOptions;
  private readonly pins: Pins;
  /** One for each signal that may be the clock. */
  private readonly recorders: readonly Recorder[];
  private readonly innerClock: TracedClock | undefined;
  private readonly dumpedShift: Probe | undefined;
  private timerShift: number | undefined;
  private readonly trials = new Map<Recorder, Map<Chip, Trial>>();
  private nextJudgedEdge = FIRST_JUDGED_EDGE;
  private innerEdgeAtRelease = 0;

  constructor(trace: Trace, options: CheckOptions) {
    const pins = findPins(trace, options.map ?? new Map(), options.ignore ?? []);
    const clocks = pins.clk ? [pins.clk] : [...pins.likelyClocks, undefined];
    this.trace = trace;
    this.options = options;
    this.pins = pins;
    this.recorders = clocks.map((clock) => new Recorder(trace, pins, clock, getChip(options.chip)));
    this.innerClock = pins.innerClk && new TracedClock(trace.probe(pins.innerClk));
    this.dumpedShift = pins.timerShift && trace.probe(pins.timerShift);
    trace.onStep((time) => this.step(time));
  }

  /** For a trace that could not be read to its end: the verdict, if what was read of it already differs. */
  mismatchSoFar(): TraceVerdict | undefined {
    const differs = this.timerShift !== undefined && !this.bestTrial(false)[1].comparator.agrees;
    return differs ? this.verdict(false) : undefined;
  }

  /** To be called once the trace is over. It throws an `InputError` if the trace allows no verdict. */
  verdict(isWhole = true): TraceVerdict {
    const { pins, options } = this;
    const [{ released, hasBeenReset }] = this.recorders;
    if (released === undefined) {
      const cause = hasBeenReset
        ? 'is never released'
        : 'is never low for long enough to act, so the state of the chip is unknown';
      throw this.nothingToCompare(`${named(pins.rst_n)} ${cause}; record a reset and what follows`);
    }
    const [trial, outcome] = this.bestTrial(isWhole);
    const { recorder, chip } = trial;
    const { comparator, firstEdge, reading, sides } = outcome;
    const mismatch = comparator.mismatch();
    const twin = mismatch && isWhole && !recorder.obstacle ? this.agreeingChip(recorder, true) : undefined;
    const events = eventsOf(recorder.recording, chip, reading);
    if (!mismatch) this.checkPassIsEarned(trial, outcome);
    else if (!twin) this.checkMismatchIsEarned({ trace: this.trace, pins, recorder, chip, outcome, events });

    const inReset = recorder.outputsInReset && mismatchInReset(chip.design, pins.outputs, recorder.outputsInReset);
    const found = new Set([...pins.outputs, ...(options.ignore ?? [])].flatMap(bitsOf));
    const namesOf = (slices: readonly (Slice | undefined)[]): string[] => [
      ...new Set(slices.flatMap((slice) => (slice ? printable(slice.variable.path.replace(/\[\d+\]$/, '')) : []))),
    ];
    return {
      chip,
      cycles: comparator.cycles,
      compared: [...new Set(pins.outputs.map(({ name }) => name))],
      ignored: (options.ignore ?? []).map(({ name }) => name),
      unjudged: comparator.unjudged,
      mismatch: mismatch ?? inReset ?? recorder.pulses.mismatch(firstEdge),
      story: mismatch && storyOf({ chip, events }, comparator),
      otherChip: twin && twin.name !== chip.name ? twin.name : undefined,
      otherBuild: twin?.name === chip.name ? twin : undefined,
      events,
      end: mismatch ? Math.max(comparator.cycles, recorder.edge) : comparator.cycles,
      signals: {
        outputs: namesOf(pins.outputs.flatMap(({ slices }) => slices)),
        keys: namesOf(pins.ui_in),
        reset: named(pins.rst_n),
        clock: recorder.clockSignal && named(recorder.clockSignal),
      },
      isClockGuessed: !pins.clk,
      released,
      dumpStop: recorder.dumpStop,
      sides:
        recorder.recording.firstRaces.keys !== undefined && (recorder.clockSignal || sides === 'mixed')
          ? sides
          : undefined,
      unsettled: unsettledRaces(recorder),
      absent: BOARD_PINS.filter((pin) => !bitsOf(pin).every((bit) => found.has(bit))).map(({ name }) => name),
    };
  }

  private step(time: number): void {
    const { recorders, innerClock } = this;
    innerClock?.advance(time);
    let [isRecording, edge] = [false, 0];
    for (const recorder of recorders) {
      recorder.step(time);
      isRecording ||= recorder.obstacle === undefined;
      edge = Math.max(edge, recorder.recording.edge);
    }
    if (this.timerShift === undefined && recorders[0].released !== undefined) {
      this.timerShift = this.options.timerShift ?? Math.min(this.dumpedShift?.value ?? 0, MOST_TIMER_SHIFT);
      this.innerEdgeAtRelease = innerClock?.edge ?? 0;
    }
    if (!isRecording) this.trace.stop();
    if (edge < this.nextJudgedEdge || this.options.readsAll) return;
    this.nextJudgedEdge = 2 * edge;
    const [{ recorder }, { comparator, isInDoubt }] = this.bestTrial(false);
    // Until a guessed clock has been borne out, another may yet be.
    const isClockSettled = recorders.length === 1 || comparator.agreedChanges > 0;
    if (comparator.isDone && !isInDoubt && isClockSettled && !this.agreeingChip(recorder, false)) this.trace.stop();
  }

  private trialOf(recorder: Recorder, chip: Chip): Trial {
    const trials = this.trials.get(recorder) ?? new Map<Chip, Trial>();
    this.trials.set(recorder, trials);
    if (!trials.has(chip)) trials.set(chip, new Trial(recorder, this.pins.outputs, chip));
    return trials.get(chip) as Trial;
  }

  /** By the clock under which the trace agrees in the most changes. A signal that stands still agrees in none. */
  private bestTrial(isOver: boolean): [Trial, Outcome] {
    const chip = getChip(this.options.chip, this.timerShift, this.options.fc16);
    const judged = this.recorders.map((recorder): [Trial, Outcome] => {
      if (isOver) recorder.reachEdge();
      const trial = this.trialOf(recorder, chip);
      return [trial, trial.judge(isOver)];
    });
    const meritOf = ({ comparator: { agreedChanges, agrees } }: Outcome): number =>
      agreedChanges + (agrees === agreedChanges > 0 ? 0.5 : 0);
    return judged.reduce((best, next) => (meritOf(next[1]) > meritOf(best[1]) ? next : best));
  }

  /** Another chip, or this one with other parameters, which a trace often leaves out. */
  private agreeingChip(recorder: Recorder, isOver: boolean): Chip | undefined {
    const chip = getChip(this.options.chip, this.timerShift, this.options.fc16);
    const judge = (candidate: Chip) => this.trialOf(recorder, candidate).judgeUniformly(isOver).comparator;
    const others = CHIP_NAMES.filter((name) => name !== chip.name).map((name) => getChip(name, this.timerShift));
    if (chip.parameters.FC16 === 0) others.unshift(getChip(chip.name, this.timerShift, true));
    const other = others.find((candidate) => judge(candidate).agrees);
    const isShiftKnown = this.options.timerShift !== undefined || this.dumpedShift !== undefined;
    if (other || isShiftKnown || judge(chip).firstDifference < SHORTEST_TIMER_CYCLES) return other;
    // Each further halving makes the model part from a slower timer sooner, so the search ends when it begins to.
    for (let shift = 1; shift <= MOST_TIMER_SHIFT; shift++) {
      const { agrees, firstDifference } = judge(getChip(chip.name, shift, this.options.fc16));
      if (agrees) return getChip(chip.name, shift, this.options.fc16);
      if (firstDifference < judge(chip).firstDifference) break;
    }
    return undefined;
  }

  private checkPassIsEarned(trial: Trial, outcome: Outcome): void {
    const { obstacle, clockSignal } = trial.recorder;
    const { cycles, agreedChanges } = outcome.comparator;
    if (obstacle) throw new InputError(`${this.trace.file} agrees for ${cycles} cycles, but then ${obstacle}`);
    if (cycles === 0 && clockSignal) {
      const cure = 'record for longer and on both of its edges, or name the clock with --map clk=SIGNAL';
      throw this.nothingToCompare(`${named(clockSignal)} has no whole cycle after the reset; ${cure}`);
    }
    if (agreedChanges === 0) {
      throw this.nothingToCompare('no output changes after the reset; record for longer, and with the SPI pins');
    }
    const doubt = doubtOfPass(trial, outcome);
    if (doubt) throw new InputError(`${this.trace.file} agrees with the model only if ${doubt}`);
  }

  private checkMismatchIsEarned(evidence: Omit<Evidence, 'innerEdges'>): void {
    const { trace, innerClock } = this;
    const doubt = doubtOf({ ...evidence, innerEdges: innerClock && innerClock.edge - this.innerEdgeAtRelease });
    if (!doubt) return;
    const cycle = evidence.outcome.comparator.firstDifference;
    throw new InputError(`${trace.file} differs from the model at cycle ${cycle} (${formatTime(cycle)}), but ${doubt}`);
  }

  private nothingToCompare(cause: string): InputError {
    return new InputError(`${this.trace.file} has nothing to compare: ${cause}`);
  }
}
