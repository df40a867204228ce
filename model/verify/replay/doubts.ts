// The guesses that a check makes, and whether its verdict could hang on one of them.

import { type ButtonEvent, RESET_BIT, WIRING } from '../../board/buttons.ts';
import { formatTime } from '../../board/time.ts';
import type { Trace } from '../../formats/trace/trace.ts';
import type { Chip } from '../../game/chips.ts';
import type { TracedColumn } from '../lockstep/columns.ts';
import { named, type Pins } from './pins.ts';
import type { Recorder } from './recorder.ts';
import { type Outcome, recovers, type Trial } from './trial.ts';

/** Each chip's first output comes within this many cycles of the release of reset. */
const CYCLES_TO_FIRST_OUTPUT = 8;
/** To be in step again for this many changes is no accident. */
const MANY_CHANGES = 16;
const USE_THE_FALLING_EDGE = 'have the testbench change its inputs on the falling edge';
const NAME_THE_CLOCK = 'name the clock with --map clk=SIGNAL';

export interface Evidence {
  readonly trace: Trace;
  readonly pins: Pins;
  readonly recorder: Recorder;
  readonly chip: Chip;
  /** It has a difference. */
  readonly outcome: Outcome;
  readonly events: Iterable<ButtonEvent>;
  /** How many times `pins.innerClk` has risen since the release of reset. */
  readonly innerEdges: number | undefined;
}

/** Why the difference may be no fault of the design, and the cure; undefined if there is no doubt. */
export function doubtOf(evidence: Evidence): string | undefined {
  const { pins, recorder } = evidence;
  const aboutClock = recorder.clockSignal ? doubtOfClock(evidence) : doubtOfAssumedClock(evidence);
  if (aboutClock) return aboutClock;
  const absent = evidence.chip.buttons.find((button) => button !== 'reset' && !pins.ui_in[WIRING[button]]);
  if (absent) {
    const pin = `ui_in[${WIRING[absent]}]`;
    return `it has no ${pin}, so ${absent} was taken as never pressed; dump that pin, or name it with --map ${pin}=SIGNAL`;
  }

  const { comparator, firstEdge, isInDoubt, disputed } = evidence.outcome;
  if (recorder.mayHaveMissedReset && comparator.firstDifference === 0) {
    const race = `${named(pins.rst_n)} is released together with the clock's first edge, at #${recorder.released}`;
    return `${race}, so the chip may never have been reset; hold reset low for a few edges`;
  }
  const differing = comparator.differingColumns().map((n) => pins.outputs[n]);
  if (differing.every((column) => isBesidePort(column, pins))) {
    const [{ name, slices }] = differing;
    const cure = `say which is the pin, with --map uo_out=SIGNAL or --map ${name}=SIGNAL`;
    return `only in ${named(slices[0])}, which may be an inner wire, as the port beside it agrees; ${cure}`;
  }
  if (!isInDoubt) return undefined;
  const cure = recorder.clockSignal ? USE_THE_FALLING_EDGE : 'dump the clock too';
  if (!disputed) {
    const { keys, reset } = recorder.recording.firstRaces;
    return `that may hang on the inputs that race with the rising clock edge, first at #${keys ?? reset}; ${cure}`;
  }
  const cycle = Math.max(0, disputed.edge - firstEdge);
  const race = `ui_in[${disputed.pin}] races with the clock at cycle ${cycle} (${formatTime(cycle)}) and again soon after`;
  return `${race}: either the chip saw a pulse one cycle longer or shorter than it looks, or its debouncer is wrong; ${cure}`;
}

/**
 * To read a race on the wrong side of the edge would pass a design that is one cycle early or late. This gives the
 * reason to think that an agreeing `outcome` does so, and the cure; undefined if there is none.
 */
export function doubtOfPass(trial: Trial, outcome: Outcome): string | undefined {
  const race = trial.contradictedRace(outcome);
  if (race) {
    const { bit, timestamp, leads, slice } = race;
    const [read, shown] = leads ? ['after', 'before'] : ['before', 'after'];
    const reading = `${bit === RESET_BIT ? 'rst_n' : `ui_in[${bit}]`} changed just ${read} the clock's edge at #${timestamp}`;
    const fault = `so the design seems to be one cycle ${leads ? 'late' : 'early'}`;
    return `${reading}, but ${named(slice)} shows that it changed just ${shown}, ${fault}; to be sure, ${USE_THE_FALLING_EDGE}`;
  }
  // A testbench that sets reset after the edge, with <= or from cocotb, has most likely set the keys so too.
  const { sides } = outcome;
  const { clockSignal, recording } = trial.recorder;
  if (
    !clockSignal ||
    sides === 'mixed' ||
    sides.resetLeads ||
    !sides.keysLead ||
    !unsettledRaces(trial.recorder).keys
  ) {
    return undefined;
  }
  const reading = `the keys that race with the clock, first at #${recording.firstRaces.keys}, changed just before its edge, though reset changed just after it`;
  return `${reading}: either the testbench mixes = and <=, or the design reads its keys one cycle early; ${USE_THE_FALLING_EDGE}`;
}

/**
 * Whether the keys, and whether reset, race with the clock, and no register shows that they came first. A register
 * that takes a change on the next edge proves nothing, since a flip-flop too many in front of it would look the same.
 */
export function unsettledRaces({ recording, inputRegisters }: Recorder): { keys: boolean; reset: boolean } {
  const bits = [...(inputRegisters?.settled.values() ?? [])].filter(({ leads }) => leads).map(({ bit }) => bit);
  const { keys, reset } = recording.firstRaces;
  return {
    keys: keys !== undefined && !bits.some((bit) => bit !== RESET_BIT),
    reset: reset !== undefined && !bits.includes(RESET_BIT),
  };
}

function doubtOfClock({ pins: { clk, innerClk }, recorder, outcome, innerEdges = 0 }: Evidence): string | undefined {
  const { clockSignal, obstacle, dumpStop, edge } = recorder;
  if (clockSignal && !clk && !bearsOutClock(outcome)) {
    return `it has no clk, and ${named(clockSignal)} is only a guess; ${NAME_THE_CLOCK}`;
  }
  if (!clk || !innerClk || obstacle || dumpStop || Math.abs(innerEdges - edge) <= 1) return undefined;
  return `${named(clk)} and ${named(innerClk)} do not run together; say which is the chip's with --map clk=SIGNAL`;
}

function doubtOfAssumedClock({ trace, recorder, outcome, events }: Evidence): string | undefined {
  const cure = `dump the clock, or ${NAME_THE_CLOCK}`;
  if (!trace.hasTrueTimes) return "its times are missing or rounded; use the analyser's own file";
  if (!bearsOutClock(outcome) || !recorder.keepsTo10MHz) {
    return `no clock was found, and its outputs do not look like 10 MHz; ${cure}`;
  }
  for (const { cycle, action, button } of events) {
    const since = outcome.comparator.firstDifference - cycle;
    if (button === 'reset' && action === 'release' && since > 0 && since <= CYCLES_TO_FIRST_OUTPUT) {
      return `no clock was found, so the first edge after the reset on cycle ${cycle} is a guess; ${cure}`;
    }
  }
  return undefined;
}

/** The chip's first output comes on a fixed cycle, so to agree in that is to have the right clock. */
function bearsOutClock({ comparator }: Outcome): boolean {
  return comparator.agreedChanges > 0 || (recovers(comparator) && comparator.aftermath.length > MANY_CHANGES);
}

/** Whether `column` is a pin under the board's name, in a scope that also has it in the whole of `uo_out`. */
function isBesidePort(column: TracedColumn, { outputs }: Pins): boolean {
  const isInPort = ({ path, slices: [{ variable }] }: TracedColumn): boolean =>
    path === 'uo_out' && variable.width === 8;
  return !isInPort(column) && outputs.some((other) => other.name === column.name && isInPort(other));
}
