// What an autopilot is: it reads the registers, and acts through the buttons alone. It keeps no state of its own,
// so it can take over at any moment, also after a rewind.

import type { Button } from '../board/buttons.ts';
import type { Direction, Peek } from './game.ts';

export interface Advice {
  /** To be tapped now. */
  readonly tap?: Button;
  /** How many cycles to run before asking again; at least 1. */
  readonly wait: number;
  /** The game goes on, but the score has no further to go. */
  readonly atTopScore?: boolean;
}

export type Autopilot = (peek: Peek) => Advice;

/** The game timers count pulses of `slow_clk`. */
export const CYCLES_PER_COUNT = 10;

export const BUTTON_FOR: Readonly<Record<Direction, Button>> = {
  NORTH: 'up',
  SOUTH: 'down',
  WEST: 'left',
  EAST: 'right',
};
