// Plays a game that shows a difference once more, to tell what happens in it.

import { formatScript } from '../../formats/script.ts';
import { labelsOf } from '../../kit/labels.ts';
import { StateMachine } from '../../kit/signal.ts';
import { OUTPUT_PORTS } from '../../ports.ts';
import { PIN_FIELDS, type PinChange, packPins, pinsAt, valueOn } from '../difference/pin-change.ts';
import { titleOf } from '../difference/story.ts';
import { tellDifference, tellDifferenceAtRest } from '../difference/tell.ts';
import { CYCLES_AFTER, CYCLES_BEFORE } from '../lockstep/mismatch.ts';
import { drawWaveform } from '../lockstep/waveform.ts';
import type { Difference } from './comparison.ts';
import type { Pair } from './pair.ts';
import type { Witness } from './shrink.ts';

/** Long enough to see a timed move that comes an apple's speed-up or two late. */
const AFTERMATH = 400_000;
/** The script runs on for this long after both refreshes have ended. */
const TAIL = 100;

export type Account = Pick<Difference, 'title' | 'story' | 'waveform' | 'script' | 'stopAt'>;

export async function examine(pair: Pair, { events, cycle, pins, restsAt }: Witness): Promise<Account> {
  const { reference, checker, standard } = pair;
  const { chip } = reference;
  const machines = chip.design.registers.filter((register) => register instanceof StateMachine);
  const from = Math.max(0, cycle - CYCLES_BEFORE);
  const end = restsAt ?? cycle + AFTERMATH;
  const near: { cycle: number; pins: number; states: number[] }[] = [];
  const changes: PinChange[] = [];
  await pair.goTo(events, from);
  checker.recording = changes;
  try {
    for (let at = from; at <= cycle + CYCLES_AFTER; at++) {
      await pair.play(events, at + 1, 0);
      const [uo_out, uio_out, uio_oe] = OUTPUT_PORTS.map((port) => reference.peek(port));
      const states = machines.map((machine) => reference.peek(machine));
      near.push({ cycle: at, pins: packPins(uo_out, uio_out, uio_oe), states });
    }
    await pair.play(events, end, 0);
  } finally {
    checker.recording = undefined;
  }

  const parting = { chip, events, cycle, changes, end };
  const story = restsAt
    ? tellDifferenceAtRest({ ...parting, compared: standard.pins }, pair.yours.picture)
    : tellDifference({ ...parting, compared: pair.exactPins });
  const differences = PIN_FIELDS.filter(({ mask }) => mask & pins).map((field) => ({
    ...field,
    labels: undefined,
    model: near.map((step) => valueOn(field, step.pins)),
    trace: near.map((step) => valueOn(field, pinsAt(changes, step.cycle))),
  }));
  const states = machines.map((machine, n) => ({
    name: machine.path,
    width: machine.width,
    labels: labelsOf(machine),
    model: near.map((step) => step.states[n]),
  }));
  const title = titleOf(story);
  return {
    title,
    story,
    waveform: drawWaveform({ cycle, from, differences, states }, 'yours'),
    script: `# The chips differ ${title}\n${formatScript({ chip, events, end: story.settledAt + TAIL })}`,
    stopAt: cycle,
  };
}
