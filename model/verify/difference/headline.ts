// What differs, in one phrase: the most visible thing that does.

import { formatTime } from '../../board/time.ts';
import { counted } from '../../counted.ts';
import { describeWord } from '../../formats/spi-word.ts';
import { hex } from '../../formats/text-records.ts';
import type { Chip } from '../../game/chips.ts';
import type { Game } from '../../game/game.ts';
import { describePictures } from './picture-words.ts';
import { DISPLAY_PINS, PIN_FIELDS, SCORE_PINS, SPEAKER_PIN, scoreOn, valueOn } from './pin-change.ts';
import type { Refresh } from './refresh.ts';
import type { DifferenceKind, Story } from './story.ts';

export type Shown = Omit<Refresh, 'latches'>;
export type Headline = Pick<Story, 'kind' | 'headline'>;

const MODULE_PLACES = ['top left', 'top right', 'bottom left', 'bottom right'];

export function scoreText(bcd: number): string {
  return hex(bcd, 2).toUpperCase();
}

/** What a player would see differ once both refreshes have ended, if anything. `watched` is a number of cycles. */
export function headlineOfRefreshes(watched: number, chip: Refresh, yours: Refresh, game: Game): Headline | undefined {
  const silence = `sends the panel nothing in the next ${formatTime(watched)}`;
  if (yours.latches.length === 0)
    return headlineOfScenes(chip, yours, game, `the chip draws a new picture, and yours ${silence}`);
  if (chip.latches.length === 0)
    return headlineOfScenes(chip, yours, game, `yours draws a new picture, and the chip ${silence}`);
  return headlineOfScenes(chip, yours, game);
}

/** `ofPictures`, if given, is what to say if the pictures differ. */
export function headlineOfScenes(chip: Shown, yours: Shown, game: Game, ofPictures?: string): Headline | undefined {
  const scores = `the score is ${scoreText(yours.scoreBcd)} in yours, ${scoreText(chip.scoreBcd)} in the chip`;
  const hasSameScore = chip.scoreBcd === yours.scoreBcd;
  if (chip.picture.equals(yours.picture)) return hasSameScore ? undefined : { kind: 'score', headline: scores };
  const headline = ofPictures ?? describePictures(chip.picture, yours.picture, game);
  return { kind: 'picture', headline: hasSameScore ? headline : `${headline}; ${scores}` };
}

/** For a difference that leaves the pictures and the scores alike. */
export function headlineOfPins(
  { hasSpeaker }: Chip,
  chipPins: number,
  yourPins: number,
  chip: Refresh,
  yours: Refresh,
): Headline {
  const differing = chipPins ^ yourPins;
  if (differing & DISPLAY_PINS) return headlineOfBus(chip, yours);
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

function headlineOfBus(chip: Refresh, yours: Refresh): Headline {
  const same = 'the pictures and scores are the same';
  const words = (headline: string): Headline => ({ kind: 'words', headline: `${same}, but ${headline}` });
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

export function firstWrongWord(chip: Refresh, yours: Refresh): string[] {
  for (const [n, ours] of chip.latches.entries()) {
    const theirs = yours.latches[n];
    if (!theirs) break;
    // The farthest module's word is sent first.
    const module = ours.words.findLastIndex((word, place) => word !== theirs.words[place]);
    if (module >= 0) {
      const [actual, expected] = [theirs, ours].map(
        ({ words }) => `${hex(words[module], 4)} (${describeWord(words[module])})`,
      );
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
