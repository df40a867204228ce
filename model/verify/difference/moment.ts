// When a difference comes, in terms of the game and its buttons.

import type { ButtonEvent } from '../../board/buttons.ts';
import { CLOCK_HZ } from '../../board/clock.ts';
import { counted, listOf } from '../../counted.ts';
import type { GameEvent } from './game-events.ts';
import type { Story } from './story.ts';

/** The buttons from power-on, and the cycle of the difference. */
interface Moment {
  readonly events: readonly ButtonEvent[];
  readonly cycle: number;
}

/** The last event whose refresh has ended by `shownBy`, unless a reset has come since. */
export function momentOf(
  { events, cycle }: Moment,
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

export function lastKey({ events, cycle }: Moment): string[] {
  const presses = events.filter((event) => event.action !== 'release' && event.cycle <= cycle);
  const last = presses.at(-1);
  if (!last) return [];
  const together = presses.filter((event) => event.cycle === last.cycle).map(({ button }) => button);
  const release = events.find(
    ({ action, button, cycle: at }) => action === 'release' && button === last.button && at > last.cycle,
  );
  const held = release && release.cycle <= cycle ? `, held for ${counted(release.cycle - last.cycle, 'cycle')}` : '';
  const keys = listOf(together);
  return [`The last press was ${keys}${together.length > 1 ? ' together' : ''}, on cycle ${last.cycle}${held}.`];
}
