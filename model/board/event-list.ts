// Button events in time order, at nine bytes each, because a script may have millions.
// A list only grows at its end and is never overwritten, so a slice shares its memory and costs nothing.

import { InputError } from '../errors.ts';
import { ACTIONS, BUTTONS, type Button, type ButtonEvent, byCycle, checkButton } from './buttons.ts';

const FIRST_CAPACITY = 16;

export class EventList implements Iterable<ButtonEvent> {
  private cycles = new Float64Array(0);
  /** The button's place in `BUTTONS`, then two bits for the action's place in `ACTIONS`. */
  private codes = new Uint8Array(0);
  private count = 0;

  /** Events at one cycle stay in the order in which they were given. */
  static from(events: Iterable<ButtonEvent>): EventList {
    if (events instanceof EventList) return events.slice();
    const list = new EventList();
    for (const event of [...events].sort(byCycle)) list.push(event);
    return list;
  }

  get length(): number {
    return this.count;
  }

  /** Past the last event it is infinite, so that a loop over what is due needs no other test. */
  cycleAt(index: number): number {
    return index < this.count ? this.cycles[index] : Number.POSITIVE_INFINITY;
  }

  get(index: number): ButtonEvent {
    const code = this.codes[index];
    return { cycle: this.cycles[index], action: ACTIONS[code & 3], button: BUTTONS[code >> 2] };
  }

  /** How many events come before `cycle`. */
  countBefore(cycle: number): number {
    let [low, high] = [0, this.count];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.cycles[middle] < cycle) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** `event` must not be earlier than the last one. */
  push({ cycle, action, button }: ButtonEvent): void {
    if (this.count === this.cycles.length) this.grow(Math.max(FIRST_CAPACITY, 2 * this.count));
    this.cycles[this.count] = cycle;
    this.codes[this.count++] = (BUTTONS.indexOf(button) << 2) | ACTIONS.indexOf(action);
  }

  /** A slice has no room to spare, so a push on it copies it first, and this list is not affected. */
  slice(start = 0, end = this.count): EventList {
    const slice = new EventList();
    slice.cycles = this.cycles.subarray(start, Math.min(end, this.count));
    slice.codes = this.codes.subarray(start, Math.min(end, this.count));
    slice.count = slice.cycles.length;
    return slice;
  }

  /** A list of the events of both. At one cycle, this list's come first. */
  mergedWith(events: Iterable<ButtonEvent>): EventList {
    const other = EventList.from(events);
    if (this.count === 0) return other;
    if (other.count === 0) return this.slice();
    const merged = new EventList();
    merged.grow(this.count + other.count);
    for (let mine = 0, theirs = 0; mine < this.count || theirs < other.count; ) {
      merged.push(this.cycleAt(mine) <= other.cycleAt(theirs) ? this.get(mine++) : other.get(theirs++));
    }
    return merged;
  }

  *[Symbol.iterator](): Iterator<ButtonEvent> {
    for (let index = 0; index < this.count; index++) yield this.get(index);
  }

  private grow(capacity: number): void {
    const { cycles, codes } = this;
    this.cycles = new Float64Array(capacity);
    this.codes = new Uint8Array(capacity);
    this.cycles.set(cycles);
    this.codes.set(codes);
  }
}

/** A user's events as a list, if each is one that `chip` can be given at cycle `now` or later. */
export function checkEvents(
  events: Iterable<ButtonEvent>,
  chip: { name: string; buttons: readonly Button[] },
  now: number,
): EventList {
  const given = events instanceof EventList ? events : [...events];
  for (const { cycle, action, button } of given) {
    if (!ACTIONS.includes(action)) throw new InputError(`unknown action; use ${ACTIONS.join(', ')}`);
    if (!Number.isInteger(cycle) || cycle < now) {
      throw new InputError(`cannot schedule for cycle ${cycle}; use a whole number from ${now} on`);
    }
    checkButton(button, chip);
  }
  return EventList.from(given);
}
