// The board's buttons, and the chip's inputs that they are wired to. All are active low.

import { InputError, quote, suggest } from '../errors.ts';
import { CLOCK_HZ } from './clock.ts';

/** Bits 0 to 7 are `ui_in`; this one is `rst_n`. */
export const RESET_BIT = 8;

/** NOTE-01: the pin labelled up, `key3`, moves the snake down the panel, so the board crosses those two wires. */
export const WIRING = {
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
/** The bits of `ui_in` that the arrows leave free. */
export const SPARE_BUTTONS: readonly Button[] = ['key4', 'key5', 'key6', 'key7'];
export const ARCADE_BUTTONS = BUTTONS.filter((button) => !SPARE_BUTTONS.includes(button));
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

export function checkButton(button: string, chip: { name: string; buttons: readonly Button[] }): Button {
  if (chip.buttons.includes(button as Button)) return button as Button;
  if (BUTTONS.includes(button as Button)) {
    const cure = ARCADE_BUTTONS.includes(button as Button) ? 'use the arcade chip' : 'it is for Verilog of your own';
    throw new InputError(`the ${chip.name} chip has no ${button} button; ${cure}`);
  }
  throw new InputError(`unknown button ${quote(String(button))}; ${suggest(String(button), chip.buttons)}`);
}

export function byCycle(one: { cycle: number }, other: { cycle: number }): number {
  return one.cycle - other.cycle;
}
