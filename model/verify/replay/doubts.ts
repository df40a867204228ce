// The guesses that a check makes, and whether one of them could be the cause of a difference.

import type { ButtonEvent } from '../../board/buttons.ts';
import { formatTime } from '../../board/time.ts';
import type { Trace } from '../../formats/trace/trace.ts';
import type { TracedColumn } from '../lockstep/columns.ts';
import { named, type Pins } from './pins.ts';
import type { Recorder } from './recorder.ts';
import { type Outcome, recovers } from './trial.ts';

/** Each chip's first output comes within this many cycles of the release of reset. */
const CYCLES_TO_FIRST_OUTPUT = 8;
/** To be in step again for this many changes is no accident. */
const MANY_CHANGES = 16;
const NAME_THE_CLOCK = 'name the clock with --map clk=SIGNAL';

export interface Evidence {
  readonly trace: Trace;
  readonly pins: Pins;
  readonly recorder: Recorder;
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

  const { comparator, firstEdge, isInDoubt, disputed } = evidence.outcome;
  const differing = comparator.differingColumns().map((n) => pins.outputs[n]);
  if (differing.every((column) => isBesidePort(column, pins))) {
    const [{ name, slices }] = differing;
    const cure = `say which is the pin, with --map uo_out=SIGNAL or --map ${name}=SIGNAL`;
    return `only in ${named(slices[0])}, which may be an inner wire, as the port beside it agrees; ${cure}`;
  }
  if (!isInDoubt) return undefined;
  const cure = recorder.clockSignal ? 'have the testbench change its inputs on the falling edge' : 'dump the clock too';
  if (!disputed) {
    return `that may hang on the inputs that race with the rising clock edge, first at #${recorder.firstRace}; ${cure}`;
  }
  const cycle = Math.max(0, disputed.edge - firstEdge);
  const race = `ui_in[${disputed.pin}] races with the clock at cycle ${cycle} (${formatTime(cycle)}) and again soon after`;
  return `${race}: either the chip saw a pulse one cycle longer or shorter than it looks, or its debouncer is wrong; ${cure}`;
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
