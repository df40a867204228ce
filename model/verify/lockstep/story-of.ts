// Hands a comparator's mismatch to the code that tells a difference in the game's terms.

import type { Script } from '../../script.ts';
import { DISPLAY_PINS, fieldOf, maskOf } from '../difference/pin-change.ts';
import type { Story } from '../difference/story.ts';
import { tellDifference } from '../difference/tell.ts';
import { UNKNOWN } from './columns.ts';
import type { Comparator } from './comparator.ts';

/** `comparator` has only pins. There is no story if a pin is x at the mismatch, as no board could show that. */
export function storyOf({ chip, events }: Omit<Script, 'end'>, comparator: Comparator): Story | undefined {
  const { aftermath, columns, firstDifference: cycle, cycles: end } = comparator;
  if (aftermath.length === 0 || aftermath[0].values.includes(UNKNOWN)) return undefined;
  const fields = columns.map(fieldOf);
  // A trace may have one pin under two names. The one that differs is told.
  const differing = new Set(comparator.differingColumns());
  const order = [...fields.keys()].sort((one, other) => Number(differing.has(one)) - Number(differing.has(other)));
  const changes = aftermath.map(({ cycle, values }) => ({
    cycle,
    pins: order.reduce((pins, n) => (pins & ~fields[n].mask) | (Math.max(0, values[n]) << fields[n].low), 0),
  }));
  const story = tellDifference({ chip, events: [...events], cycle, changes, end, compared: maskOf(columns) });
  // If the trace ends before the refresh does, nothing can be said of the pictures.
  const isCutOff = !comparator.isDone && (story.chip.drawnAt === undefined || story.yours.drawnAt === undefined);
  const isOnDisplay = [...differing].some((n) => fields[n].mask & DISPLAY_PINS);
  return isCutOff && isOnDisplay ? undefined : story;
}
