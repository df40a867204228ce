// The board's buttons, and what pressing them does to the chip's inputs over time. All are active low.

import { InputError, quote, suggest } from '../errors.ts';
import { CLOCK_HZ } from './clock.ts';

/** Bits 0 to 7 are `ui_in`; this one is `rst_n`. */
const RESET_BIT = 8;

/** NOTE-01: the pin labelled up, `key3`, moves the snake down the panel, so the board crosses those two wires. */
const WIRING = {
  left: 0,
  right: 1,
  up: 2,
  down: 3,
  key0: 0,
  key1: 1,
  key2: 2,
  key3: 3,
  key4: 4,
  key5: 5,
  key6: 6,
  key7: 7,
  start: 4,
  select: 5,
  reset: RESET_BIT,
} as const;

export type Button = keyof typeof WIRING;
export const BUTTONS = Object.keys(WIRING) as readonly Button[];
export const ARCADE_BUTTONS = BUTTONS.filter((button) => !/^key[4-7]$/.test(button));
export const SNAKE_BUTTONS = ARCADE_BUTTONS.filter((button) => button !== 'start' && button !== 'select');

export const ACTIONS = ['press', 'release', 'tap'] as const;
export type Action = (typeof ACTIONS)[number];

/** A tap holds its button for 1 ms, unless something else happens to that button first. */
export const TAP_CYCLES = CLOCK_HZ / 1000;

/** It takes effect before the clock edge of `cycle`. */
export interface ButtonEvent {
  readonly cycle: number;
  readonly action: Action;
  readonly button: Button;
}

/** The chip's inputs from `cycle` on. */
export interface InputLevels {
  readonly cycle: number;
  readonly ui_in: number;
  readonly rst_n: number;
}

export function checkButton(button: string, chip: { name: string; buttons: readonly Button[] }): Button {
  const known = chip.buttons.find((name) => name === button);
  if (known) return known;
  if (BUTTONS.includes(button as Button)) {
    const cure = ARCADE_BUTTONS.includes(button as Button) ? 'use the arcade chip' : 'it is for Verilog of your own';
    throw new InputError(`the ${chip.name} chip has no ${button} button; ${cure}`);
  }
  throw new InputError(`unknown button ${quote(String(button))}; ${suggest(String(button), chip.buttons)}`);
}

export interface ButtonsSnapshot {
  readonly queue: readonly ButtonEvent[];
  readonly next: number;
  readonly heldUntil: readonly number[];
}

export class Buttons {
  /** The next cycle at which `advanceTo` has something to do. */
  nextChange = 0;
  /** In time order. It is replaced and never changed, so that snapshots can share it. */
  private queue: readonly ButtonEvent[] = [];
  private next = 0;
  private unsorted: ButtonEvent[] = [];
  /** For each input bit, the first cycle on which it is high again. */
  private heldUntil: number[] = new Array(RESET_BIT + 1).fill(0);

  /** Events at one cycle happen in the order in which they were given. */
  schedule(events: readonly ButtonEvent[]): void {
    for (const event of events) {
      this.unsorted.push(event);
      this.nextChange = Math.min(this.nextChange, event.cycle);
    }
  }

  /** Does one thing now, after whatever was scheduled for now. */
  apply(event: ButtonEvent): void {
    this.advanceTo(event.cycle);
    this.hold(event);
    this.nextChange = event.cycle;
  }

  advanceTo(cycle: number): InputLevels {
    this.sort();
    for (; this.queue[this.next]?.cycle <= cycle; this.next++) this.hold(this.queue[this.next]);
    const releases = this.heldUntil.filter((until) => until > cycle);
    this.nextChange = Math.min(this.queue[this.next]?.cycle ?? Number.POSITIVE_INFINITY, ...releases);
    const levels = this.heldUntil.reduce((bits, until, bit) => (until > cycle ? bits : bits | (1 << bit)), 0);
    return { cycle, ui_in: levels & 0xff, rst_n: levels >> RESET_BIT };
  }

  snapshot(): ButtonsSnapshot {
    this.sort();
    return { queue: this.queue, next: this.next, heldUntil: [...this.heldUntil] };
  }

  restore({ queue, next, heldUntil }: ButtonsSnapshot): void {
    this.queue = queue;
    this.next = next;
    this.unsorted = [];
    this.heldUntil = [...heldUntil];
    this.nextChange = 0;
  }

  private sort(): void {
    if (this.unsorted.length === 0) return;
    this.queue = this.queue.slice(this.next).concat(this.unsorted).sort(byCycle);
    this.next = 0;
    this.unsorted = [];
  }

  private hold({ cycle, action, button }: ButtonEvent): void {
    this.heldUntil[WIRING[button]] = { press: Number.POSITIVE_INFINITY, release: 0, tap: cycle + TAP_CYCLES }[action];
  }
}

export function byCycle(one: { cycle: number }, other: { cycle: number }): number {
  return one.cycle - other.cycle;
}

/** The chip's inputs at cycle 0 and wherever they may change: what another simulator must apply to run `events`. */
export function* inputLevels(events: readonly ButtonEvent[]): Generator<InputLevels> {
  const buttons = new Buttons();
  buttons.schedule(events);
  while (Number.isFinite(buttons.nextChange)) yield buttons.advanceTo(buttons.nextChange);
}
