// Tells a difference in the game's terms. Of the other side it needs only the pins, so a trace will do.

import { BUTTONS, type ButtonEvent } from '../../board/buttons.ts';
import { CLOCK_HZ } from '../../board/clock.ts';
import { Address, addressOf, DIGITS } from '../../board/max7219.ts';
import type { Picture } from '../../board/picture.ts';
import { formatTime } from '../../board/time.ts';
import { counted } from '../../counted.ts';
import { hex } from '../../formats/text-records.ts';
import type { Chip } from '../../game/chips.ts';
import type { Game } from '../../game/game.ts';
import { GameBoard } from '../../game/game-board.ts';
import { followGame, type GameEvent } from './game-events.ts';
import { describePictures } from './picture-words.ts';
import {
  ALL_PINS,
  DISPLAY_PINS,
  PIN_FIELDS,
  type PinChange,
  pinsAt,
  pinsIn,
  SCORE_PINS,
  SPEAKER_PIN,
  scoreOn,
  valueOn,
  watchPins,
} from './pin-change.ts';
import { followRefresh, type Refresh } from './refresh.ts';
import type { DifferenceKind, Scene, Story } from './story.ts';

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

type Shown = Omit<Refresh, 'latches'>;
type Finding = Pick<Story, 'kind' | 'headline'>;

const MODULE_PLACES = ['top left', 'top right', 'bottom left', 'bottom right'];
const REGISTER_NAMES: Readonly<Record<number, string>> = {
  0: 'no operation',
  [Address.decodeMode]: 'decode mode',
  [Address.intensity]: 'intensity',
  [Address.scanLimit]: 'scan limit',
  [Address.shutdown]: 'shutdown',
  [Address.displayTest]: 'display test',
};

export function tellDifference(parting: Parting): Story {
  const { cycle, end, compared = ALL_PINS } = parting;
  const reference = replay(parting);
  const theirs = overlay(parting.changes, reference.changes, compared, cycle);
  const [chip, yours] = [reference.changes, theirs].map((changes) => followRefresh(reference.panel, changes, cycle));
  const [chipPins, yourPins] = [reference.changes, theirs].map((changes) => pinsAt(changes, cycle));
  const differing = chipPins ^ yourPins;
  const finding =
    (differing & (DISPLAY_PINS | SCORE_PINS) ? findInRefresh(parting, chip, yours, reference.board.game) : undefined) ??
    findAtPins(parting.chip, chipPins, yourPins, chip, yours);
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
    ...(findInScenes(chip, yours, board.game) as Finding),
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

function scoreText(bcd: number): string {
  return hex(bcd, 2).toUpperCase();
}

/** What a player would see differ once both refreshes have ended, if anything. */
function findInRefresh({ cycle, end }: Parting, chip: Refresh, yours: Refresh, game: Game): Finding | undefined {
  const silence = `sends the panel nothing in the next ${formatTime(end - cycle)}`;
  if (yours.latches.length === 0)
    return findInScenes(chip, yours, game, `the chip draws a new picture, and yours ${silence}`);
  if (chip.latches.length === 0)
    return findInScenes(chip, yours, game, `yours draws a new picture, and the chip ${silence}`);
  return findInScenes(chip, yours, game);
}

/** `ofPictures`, if given, is what to say if the pictures differ. */
function findInScenes(chip: Shown, yours: Shown, game: Game, ofPictures?: string): Finding | undefined {
  const scores = `the score is ${scoreText(yours.scoreBcd)} in yours, ${scoreText(chip.scoreBcd)} in the chip`;
  const hasSameScore = chip.scoreBcd === yours.scoreBcd;
  if (chip.picture.equals(yours.picture)) return hasSameScore ? undefined : { kind: 'score', headline: scores };
  const headline = ofPictures ?? describePictures(chip.picture, yours.picture, game);
  return { kind: 'picture', headline: hasSameScore ? headline : `${headline}; ${scores}` };
}

/** For a difference that leaves the pictures and the scores alike. */
function findAtPins({ hasSpeaker }: Chip, chipPins: number, yourPins: number, chip: Refresh, yours: Refresh): Finding {
  const differing = chipPins ^ yourPins;
  if (differing & DISPLAY_PINS) return findOnBus(chip, yours);
  if (differing & SCORE_PINS) {
    const [theirs, ours] = [yourPins, chipPins].map((pins) => scoreText(scoreOn(pins)));
    return {
      kind: 'timing',
      headline: `the scores end up the same, but yours shows ${theirs} while the chip shows ${ours}`,
    };
  }
  const kind: DifferenceKind = hasSpeaker && differing === SPEAKER_PIN ? 'sound' : 'spare pin';
  if (kind === 'sound') return { kind, headline: 'the speaker plays another note, or plays it at another time' };
  const clauses = PIN_FIELDS.filter(({ mask }) => mask & differing).map((field) => {
    const [theirs, ours] = [yourPins, chipPins].map((pins) =>
      valueOn(field, pins).toString(2).padStart(field.width, '0'),
    );
    return `${field.name} is ${theirs} in yours, ${ours} in the chip`;
  });
  return { kind, headline: clauses.join('; ') };
}

function findOnBus(chip: Refresh, yours: Refresh): Finding {
  const same = 'the pictures and scores are the same';
  const words = (headline: string): Finding => ({ kind: 'words', headline: `${same}, but ${headline}` });
  if (chip.latches.length === 0 && yours.latches.length > 0)
    return words('yours sends a refresh and the chip does not');
  if (yours.latches.length === 0 && chip.latches.length > 0)
    return words('the chip sends a refresh and yours does not');
  if (firstWrongWord(chip, yours).length > 0) return words('yours sends the panel other words');
  if (chip.latches.length === 0) return { kind: 'words', headline: 'the SPI pins differ, with no word for the panel' };
  if (chip.latches.length !== yours.latches.length) return words('yours sends the panel another number of words');
  const lag = (yours.endsAt ?? 0) - (chip.endsAt ?? 0);
  const how =
    lag === 0 || chip.endsAt === undefined || yours.endsAt === undefined
      ? 'the SPI pins change on other cycles'
      : `your refresh ends ${counted(Math.abs(lag), 'cycle')} (${formatTime(Math.abs(lag))}) ${lag > 0 ? 'later' : 'sooner'}`;
  return { kind: 'timing', headline: `${same}, and only their timing differs: ${how}` };
}

function firstWrongWord(chip: Refresh, yours: Refresh): string[] {
  for (const [n, ours] of chip.latches.entries()) {
    const theirs = yours.latches[n];
    if (!theirs) break;
    // The farthest module's word is sent first.
    const module = ours.words.findLastIndex((word, place) => word !== theirs.words[place]);
    if (module >= 0) {
      const [actual, expected] = [theirs, ours].map(({ words }) => describeWord(words[module]));
      return [
        `The first SPI word that differs is for the ${MODULE_PLACES[module]} module: ${actual} in yours, ${expected} in the chip.`,
      ];
    }
    if (n > 0 && theirs.clocks !== ours.clocks) {
      return [
        `Before the rise of CS on cycle ${theirs.cycle}, yours shifts ${theirs.clocks} bits and the chip ${ours.clocks}.`,
      ];
    }
  }
  return [];
}

function describeWord(word: number): string {
  const address = addressOf(word);
  const isDigit = address >= 1 && address <= DIGITS;
  return `${hex(word, 4)} (${isDigit ? `digit ${address}` : (REGISTER_NAMES[address] ?? 'no register')})`;
}

/** The last event whose refresh has ended by `shownBy`, unless a reset has come since. */
function momentOf(
  { events, cycle }: Parting,
  happened: readonly GameEvent[],
  shownBy: number,
): Pick<Story, 'moment' | 'occasion'> {
  const reset = events.findLast((event) => event.button === 'reset' && event.cycle <= cycle);
  const event = happened.findLast((one) => one.cycle <= shownBy && one.cycle > (reset?.cycle ?? -1));
  if (!event || (event.kind === 'start' && event.cycle >= cycle && !events.some(({ button }) => button === 'start'))) {
    if (reset) return { moment: 'after a reset', occasion: 'reset' };
    const isPressed = events.some((one) => one.cycle <= cycle);
    return { moment: isPressed ? 'before the first move' : 'at power-on', occasion: 'power-on' };
  }
  if (event.cycle >= cycle) return { moment: `after ${event.phrase}`, occasion: event.kind };
  const milliseconds = Math.round((1000 * (cycle - event.cycle)) / CLOCK_HZ);
  return {
    moment: `${milliseconds > 0 ? `${milliseconds} ms` : 'just'} after ${event.phrase}`,
    occasion: `later than ${event.kind}`,
  };
}

function lastKey({ events, cycle }: Parting): string[] {
  const presses = events.filter((event) => event.action !== 'release' && event.cycle <= cycle);
  const last = presses.at(-1);
  if (!last) return [];
  const together = presses.filter((event) => event.cycle === last.cycle).map(({ button }) => button);
  const release = events.find(
    ({ action, button, cycle: at }) => action === 'release' && button === last.button && at > last.cycle,
  );
  const held = release && release.cycle <= cycle ? `, held for ${counted(release.cycle - last.cycle, 'cycle')}` : '';
  const keys = new Intl.ListFormat('en-GB').format(together);
  return [`The last press was ${keys}${together.length > 1 ? ' together' : ''}, on cycle ${last.cycle}${held}.`];
}
