// A trace cannot show whether an input that changes together with a rising edge came before that edge or after it.
// Such a change is a race, and a reading is one way of settling all of a trace's races.

import { type Button, RESET_BIT, WIRING } from '../../board/buttons.ts';
import { EventList } from '../../board/event-list.ts';
import type { Chip } from '../../game/chips.ts';
import { Cursor, Moment, type Recording } from './recording.ts';

/** Whether the input that `cursor` has just read came before the edge. */
export type Reading = (cursor: Pick<Cursor, 'position' | 'pin'>) => boolean;

/** A fall of reset acts at once, so it makes no difference on which side of the edge it came. */
export function isRace({ moment, pin, value }: Cursor): boolean {
  return moment === Moment.atEdge && !(pin === RESET_BIT && value === 0);
}

/** The number of the first edge that an input acts on, which for a race depends on whether it `leads`. */
export function edgeOfInput(cursor: Cursor, leads: boolean): number {
  return cursor.edge + (cursor.moment === Moment.atEdge && (leads || !isRace(cursor)) ? 0 : 1);
}

/** The presses and releases of `chip`'s buttons in a recording, as a script has them. */
export function eventsOf(recording: Recording, chip: Chip, reading: Reading): EventList {
  // Of a bit's several names, the board's comes before `key0` and the like.
  const names = chip.buttons.toSorted((one, other) => Number(/^key/.test(one)) - Number(/^key/.test(other)));
  const buttons = Array.from({ length: RESET_BIT + 1 }, (_, bit) => names.find((name) => WIRING[name] === bit));
  const changes: { edge: number; button: Button; level: number }[] = [];
  let firstEdge: number | undefined;
  let fall: { edge: number } | undefined;
  const cursor = new Cursor(recording);
  for (let kind = cursor.next(); kind; kind = cursor.next()) {
    const button = kind === 'input' ? buttons[cursor.pin] : undefined;
    if (!button) continue;
    const change = { edge: edgeOfInput(cursor, isRace(cursor) && reading(cursor)), button, level: cursor.value };
    if (button === 'reset' && firstEdge === undefined) {
      firstEdge = change.edge;
      continue;
    }
    // A pulse of reset between two edges does to the game what a reset on the first of them would.
    if (button === 'reset' && change.level === 0) fall = change;
    else if (button === 'reset' && fall?.edge === change.edge) fall.edge--;
    changes.push(change);
  }
  return EventList.from(
    changes.map(({ edge, button, level }) => ({
      cycle: Math.max(0, edge - (firstEdge ?? 0)),
      action: level === 0 ? 'press' : 'release',
      button,
    })),
  );
}
