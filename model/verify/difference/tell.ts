// Tells a difference in the game's terms. Of the other side it needs only the pins, so a trace will do.

import { BUTTONS, type ButtonEvent } from '../../board/buttons.ts';
import type { Picture } from '../../board/picture.ts';
import type { Chip } from '../../game/chips.ts';
import { GameBoard } from '../../game/game-board.ts';
import { followGame, type GameEvent } from './game-events.ts';
import {
  firstWrongWord,
  type Headline,
  headlineOfPins,
  headlineOfRefreshes,
  headlineOfScenes,
  type Shown,
  scoreText,
} from './headline.ts';
import { lastKey, momentOf } from './moment.ts';
import {
  ALL_PINS,
  DISPLAY_PINS,
  PIN_FIELDS,
  type PinChange,
  pinsAt,
  pinsIn,
  SCORE_PINS,
  scoreOn,
  watchPins,
} from './pin-change.ts';
import { followRefresh, type Refresh } from './refresh.ts';
import type { Scene, Story } from './story.ts';

/** Enough for the display's set-up and a whole refresh. With more, a refresh that comes late is recognised too. */
export const CYCLES_TO_TELL = 40_000;

/** Where the other side's pins part from the chip's, and what they do next. */
export interface Parting {
  /** One of our chips. */
  readonly chip: Chip;
  /** The buttons from power-on, the same on both sides. */
  readonly events: readonly ButtonEvent[];
  /** The first cycle on which a compared pin differs. */
  readonly cycle: number;
  /** The other side's pins. The first entry is at or before `cycle`. */
  readonly changes: readonly PinChange[];
  /** The first cycle for which the other side's pins are not known. */
  readonly end: number;
  /** The packed pins that are compared: all, by default. On the others, the other side is taken to do as the chip does. */
  readonly compared?: number;
}

export function tellDifference(parting: Parting): Story {
  const { cycle, end, compared = ALL_PINS } = parting;
  const reference = replay(parting);
  const theirs = overlay(parting.changes, reference.changes, compared, cycle);
  const [chip, yours] = [reference.changes, theirs].map((changes) => followRefresh(reference.panel, changes, cycle));
  const [chipPins, yourPins] = [reference.changes, theirs].map((changes) => pinsAt(changes, cycle));
  const differing = chipPins ^ yourPins;
  const finding =
    (differing & (DISPLAY_PINS | SCORE_PINS)
      ? headlineOfRefreshes(end - cycle, chip, yours, reference.board.game)
      : undefined) ?? headlineOfPins(parting.chip, chipPins, yourPins, chip, yours);
  const isDrawn = (differing & DISPLAY_PINS) !== 0 || finding.kind === 'picture' || finding.kind === 'score';
  const settledAt = isDrawn ? Math.max(lastLatchOf(chip, cycle), lastLatchOf(yours, cycle)) : cycle;
  return {
    ...finding,
    ...momentOf(
      parting,
      reference.happened,
      differing & DISPLAY_PINS ? (chip.endsAt ?? cycle) : cycle + CYCLES_TO_TELL,
    ),
    chip: sceneOf(chip),
    yours: sceneOf(yours),
    details: [...lastKey(parting), ...(isDrawn ? firstWrongWord(chip, yours) : [])],
    cycle,
    pins: namesOf(differing),
    settledAt: Math.min(settledAt, end - 1),
  };
}

/** For sides whose timing differs anyway: tells what they show at `end`, where the other side has `picture`. */
export function tellDifferenceAtRest(parting: Parting, picture: Picture): Story {
  const { cycle, changes, end, compared = ALL_PINS } = parting;
  const { board, happened, changes: ours } = replay(parting);
  board.run(end - board.cycle);
  const isPictureCompared = (compared & DISPLAY_PINS) === DISPLAY_PINS;
  const chip = { picture: board.picture, scoreBcd: board.scoreBcd };
  const yours = { picture: isPictureCompared ? picture : board.picture, scoreBcd: scoreOn(pinsAt(changes, end)) };
  return {
    ...(headlineOfScenes(chip, yours, board.game) as Headline),
    ...momentOf(parting, happened, end),
    chip: sceneOf(chip),
    yours: sceneOf(yours),
    details: lastKey({ ...parting, cycle: end }),
    cycle,
    pins: namesOf((pinsAt(ours, cycle) ^ pinsAt(changes, cycle)) & compared),
    settledAt: end,
  };
}

/** The end of the refresh or, if there is none, of the words that are sent soon after `cycle`. */
function lastLatchOf({ endsAt, latches }: Refresh, cycle: number): number {
  return endsAt ?? latches.findLast((latch) => latch.cycle < cycle + CYCLES_TO_TELL)?.cycle ?? cycle;
}

function namesOf(pins: number): string[] {
  return PIN_FIELDS.filter(({ mask }) => mask & pins).map(({ name }) => name);
}

/** Plays the chip's own game again, for what had happened, the panel at the parting, and the pins from then on. */
function replay({ chip, events, cycle, end }: Parting) {
  const board = new GameBoard({ chip: { ...chip, buttons: BUTTONS } });
  const happened: GameEvent[] = [];
  followGame(board, (event) => happened.push(event));
  board.schedule(events);
  board.run(cycle);
  const panel = board.snapshot().chain;
  const changes: PinChange[] = [];
  watchPins(board, (batch) => {
    for (let n = 0; n < batch.length; n++) changes.push({ cycle: batch.cycle(n), pins: pinsIn(batch, n) });
  });
  board.runToFrame(end - cycle);
  return { board, happened, panel, changes };
}

/** `theirs` on the `compared` pins and `ours` on the others. */
function overlay(theirs: readonly PinChange[], ours: readonly PinChange[], compared: number, from: number) {
  if (compared === ALL_PINS) return theirs;
  const sides = [
    ...theirs.map((change) => ({ ...change, mask: compared })),
    ...ours.map((change) => ({ ...change, mask: ALL_PINS & ~compared })),
  ].sort((one, other) => one.cycle - other.cycle);
  const merged = new Map<number, number>();
  let pins = 0;
  for (const change of sides) {
    pins = (pins & ~change.mask) | (change.pins & change.mask);
    merged.set(Math.max(from, change.cycle), pins);
  }
  return [...merged].map(([cycle, pins]): PinChange => ({ cycle, pins }));
}

function sceneOf({ picture, scoreBcd, endsAt }: Shown): Scene {
  return { picture: picture.lines(), score: scoreText(scoreBcd), drawnAt: endsAt };
}
