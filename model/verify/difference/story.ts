// A difference between two chips, told in the game's terms first and the pins' second. It is plain data.

/** What differs, from the most visible to the least. */
export type DifferenceKind =
  | 'picture'
  | 'score'
  | 'sound'
  /** The pictures and scores are the same, but the panel is sent other words. */
  | 'words'
  /** The pictures, scores and words are the same, but they come on other cycles. */
  | 'timing'
  /** An output that the board does not use. */
  | 'spare pin';

/** One side's board, once the refresh that was under way has ended. */
export interface Scene {
  /** A string for each row, with `#` for a lit LED and `.` for a dark one. */
  readonly picture: readonly string[];
  /** The score pins as two hexadecimal digits. */
  readonly score: string;
  /** The cycle on which that refresh ended; absent if this side finished none. */
  readonly drawnAt?: number;
}

export interface Story {
  readonly kind: DifferenceKind;
  /** What had just happened in the reference chip's game: `after apple 10`. */
  readonly moment: string;
  /** The kind of that event, such as `apple`, by which like differences are grouped. */
  readonly occasion: string;
  /** What differs: `the score is 0a in yours, 10 in the chip`. */
  readonly headline: string;
  readonly chip: Scene;
  readonly yours: Scene;
  /** Whole sentences: the last key, and the first SPI word that differs. */
  readonly details: readonly string[];
  /** The first cycle on which a pin differs. */
  readonly cycle: number;
  /** The names of the pins that differ on that cycle. */
  readonly pins: readonly string[];
  /** The cycle by which both refreshes have ended. */
  readonly settledAt: number;
}

/** One line: what had just happened, and what differs. */
export function titleOf({ moment, headline }: Story): string {
  return `${moment}: ${headline}`;
}

/** The two panels side by side with their scores, then the details. */
export function drawStory({ kind, chip, yours, details }: Story): string[] {
  const lines = details.length > 0 ? ['', ...details] : [];
  if (kind !== 'picture' && kind !== 'score') return lines;
  const spaced = (row: string): string => [...row].join(' ');
  const width = spaced(chip.picture[0]).length;
  const pair = (left: string, right: string): string => `${left.padEnd(width)}     ${right}`;
  const rows = chip.picture.map((row, y) => {
    const mark = row === yours.picture[y] ? '' : `  < row ${y}`;
    return pair(spaced(yours.picture[y]), spaced(row)) + mark;
  });
  return ['', pair(`yours, score ${yours.score}`, `the chip, score ${chip.score}`), ...rows, ...lines];
}
