// What pressing the buttons does to the chip's inputs over time.

import { type ButtonEvent, RESET_BIT, TAP_CYCLES, WIRING } from './buttons.ts';
import { EventList } from './event-list.ts';

const HOLD_CYCLES = { press: Number.POSITIVE_INFINITY, release: 0, tap: TAP_CYCLES };

/** The chip's inputs from `cycle` on. */
export interface InputLevels {
  readonly cycle: number;
  readonly ui_in: number;
  readonly rst_n: number;
}

export interface ButtonsSnapshot {
  readonly queue: EventList;
  readonly next: number;
  readonly heldUntil: readonly number[];
}

export class Buttons {
  /** The next cycle at which `advanceTo` has something to do. */
  nextChange = 0;
  /** It is replaced and never changed, so that snapshots can share it. */
  private queue = new EventList();
  private next = 0;
  /** What has been scheduled since the queue was last read. Many small batches then cost one merge. */
  private batches: EventList[] = [];
  /** For each input bit, the first cycle on which it is high again. */
  private heldUntil: number[] = new Array(RESET_BIT + 1).fill(0);

  /** Events at one cycle happen in the order in which they were given. */
  schedule(events: Iterable<ButtonEvent>): void {
    const batch = EventList.from(events);
    this.batches.push(batch);
    this.nextChange = Math.min(this.nextChange, batch.cycleAt(0));
  }

  /** Does one thing now, after whatever was scheduled for now. */
  apply(event: ButtonEvent): void {
    this.advanceTo(event.cycle);
    this.hold(event);
    this.nextChange = event.cycle;
  }

  advanceTo(cycle: number): InputLevels {
    this.mergeBatches();
    const { queue, heldUntil } = this;
    while (queue.cycleAt(this.next) <= cycle) this.hold(queue.get(this.next++));
    let nextChange = queue.cycleAt(this.next);
    let levels = 0;
    for (let bit = 0; bit <= RESET_BIT; bit++) {
      if (heldUntil[bit] <= cycle) levels |= 1 << bit;
      else nextChange = Math.min(nextChange, heldUntil[bit]);
    }
    this.nextChange = nextChange;
    return { cycle, ui_in: levels & 0xff, rst_n: levels >> RESET_BIT };
  }

  snapshot(): ButtonsSnapshot {
    this.mergeBatches();
    return { queue: this.queue, next: this.next, heldUntil: [...this.heldUntil] };
  }

  restore({ queue, next, heldUntil }: ButtonsSnapshot): void {
    this.queue = queue;
    this.next = next;
    this.batches = [];
    this.heldUntil = [...heldUntil];
    this.nextChange = 0;
  }

  private mergeBatches(): void {
    const { batches } = this;
    if (batches.length === 0) return;
    const added = batches.length === 1 ? batches[0] : batches.flatMap((batch) => [...batch]);
    this.queue = this.queue.slice(this.next).mergedWith(added);
    this.next = 0;
    this.batches = [];
  }

  private hold({ cycle, action, button }: ButtonEvent): void {
    this.heldUntil[WIRING[button]] = cycle + HOLD_CYCLES[action];
  }
}

/** The chip's inputs at cycle 0 and wherever they may change: what another simulator must apply to run `events`. */
export function* inputLevels(events: Iterable<ButtonEvent>): Generator<InputLevels> {
  const buttons = new Buttons();
  buttons.schedule(events);
  while (Number.isFinite(buttons.nextChange)) yield buttons.advanceTo(buttons.nextChange);
}
