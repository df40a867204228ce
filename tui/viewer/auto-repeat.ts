// A terminal sends a held key again and again, and the original chip would move the snake for each.
// Only the rhythm gives it away: one long gap, then short ones. The first repeat cannot be told from a second tap.

const FIRST_GAP_MS = { least: 150, most: 1000 };
/** Keys that come closer together than this were sent in one go. */
const LATER_GAP_MS = { least: 10, most: 100 };

export class AutoRepeat {
  private last = { key: '', time: 0, gap: 0, isHeld: false };

  /** To be told of every key. Returns whether it comes of holding the key down. */
  isHeld(key: string, time: number): boolean {
    const { last } = this;
    const gap = key === last.key ? time - last.time : Number.POSITIVE_INFINITY;
    const begins = last.gap >= FIRST_GAP_MS.least && last.gap <= FIRST_GAP_MS.most && gap >= LATER_GAP_MS.least;
    this.last = { key, time, gap, isHeld: (last.isHeld || begins) && gap <= LATER_GAP_MS.most };
    return this.last.isHeld;
  }
}
