// Who follows a board. One that throws must not make the panel miss its pins, so its error waits for the batch to end.

import { InputError, quote, suggest } from '../errors.ts';
import type { Changes } from '../sim/watch.ts';

export interface BoardEvents {
  /** The first cycle run, and each later one on which an output changes. The chip may be further on by then. */
  pins(cycle: number, uo_out: number, uio_out: number): void;
  /** CS has just risen. `words` has the word that each module latched, nearest the chip first. */
  latch(cycle: number, words: readonly number[]): void;
  /** A refresh of the panel has just been completed. */
  frame(cycle: number): void;
}

type EventName = keyof BoardEvents;
type Entry = { readonly listener: (...args: never[]) => void };

export class Listeners {
  /** Set when one is added or removed. */
  haveChanged = false;
  /** In a `pins` listener, how many changes of its batch have been told, this one included; else 0. */
  pinsTold = 0;
  /** Each list is replaced and never changed, so a listener may add or remove any. */
  private readonly entries: Record<EventName, readonly Entry[]> = { pins: [], latch: [], frame: [] };
  private readonly tellEachOfPins: BoardEvents['pins'] = (...args) => this.tell('pins', ...args);
  /** The usual single listener is called directly, so that V8 can inline it. */
  private onPins = this.tellEachOfPins;
  private readonly interrupt: () => void;
  private failure: { error: unknown } | undefined;

  /** `interrupt` has the run in progress return soon. */
  constructor(interrupt: () => void) {
    this.interrupt = interrupt;
  }

  add<Name extends EventName>(name: Name, listener: BoardEvents[Name]): () => void {
    const names = Object.keys(this.entries);
    if (!names.includes(name)) throw new InputError(`unknown event ${quote(name)}; ${suggest(name, names)}`);
    if (name !== 'pins') this.checkIsOnTime();
    const entry = { listener };
    this.replace(name, [...this.entries[name], entry]);
    return () =>
      this.replace(
        name,
        this.entries[name].filter((other) => other !== entry),
      );
  }

  has(name: EventName): boolean {
    return this.entries[name].length > 0;
  }

  tell<Name extends EventName>(name: Name, ...args: Parameters<BoardEvents[Name]>): void {
    for (const { listener } of this.entries[name]) {
      try {
        Reflect.apply(listener, undefined, args);
      } catch (error) {
        this.fail(error);
      }
    }
  }

  /** As `tell`, for the event that comes millions of times a second. `changes` has `uio_out` above `uo_out`. */
  tellPins(changes: Changes): void {
    const { length, cycles, firstCycle } = changes;
    const [levels] = changes.columns;
    for (let n = 0; n < length; n++) {
      const { onPins } = this;
      const pins = levels[n];
      this.pinsTold = n + 1;
      try {
        onPins(firstCycle + cycles[n], pins & 0xff, pins >> 8);
      } catch (error) {
        this.fail(error);
      }
    }
    this.pinsTold = 0;
  }

  /** Throws the first error that a listener has thrown since the last call. */
  rethrow(): void {
    const { failure } = this;
    if (!failure) return;
    this.failure = undefined;
    throw failure.error;
  }

  /** For what needs the chip to stand at the cycle of the event. */
  checkIsOnTime(): void {
    if (this.pinsTold === 0) return;
    throw new InputError('the chip is ahead of a pins listener; act in a latch or frame listener, or after runUntil()');
  }

  private replace(name: EventName, entries: readonly Entry[]): void {
    this.entries[name] = entries;
    const { pins } = this.entries;
    this.onPins = pins.length === 1 ? (pins[0].listener as BoardEvents['pins']) : this.tellEachOfPins;
    this.haveChanged = true;
    this.interrupt();
  }

  private fail(error: unknown): void {
    this.failure ??= { error };
    this.interrupt();
  }
}
