// The game as a player thinks of it, read from a chip's registers. The panel's one colour cannot show this.

import type { Button } from '../board/buttons.ts';
import type { DIRECTIONS } from '../chip/direction.ts';

export const BOARD_SIDE = 16;

/** What our Verilog calls the three wires to the panel. */
export const SPI_SIGNALS = ['MAX_DIN', 'MAX_CLK', 'MAX_CS'];

export interface Cell {
  readonly x: number;
  readonly y: number;
}

export type Direction = (typeof DIRECTIONS)[number];

/** `starting` is the display's set-up. Only `arcade` has `title`, `paused` and `won`. */
export const PHASES = ['starting', 'title', 'playing', 'paused', 'over', 'won'] as const;

export interface Game {
  readonly phase: (typeof PHASES)[number];
  readonly head: Cell;
  readonly heading: Direction;
  /** From the neck to the tail. */
  readonly body: readonly Cell[];
  readonly foods: readonly Cell[];
  readonly obstacles: readonly Cell[];
}

/** Reads a signal by name, as `Board.peek` does. */
export type Peek = (signal: string) => number;

/** A register's `{x, y}`. */
export function cellOf(packed: number): Cell {
  return { x: packed >> 4, y: packed & 15 };
}

/** What a player is told besides the game itself. */
export interface GameStatus {
  /** The button that would start or continue a game at this moment, if the chip is waiting for one. */
  readonly startButton?: Button;
  /** Only the arcade chip has a best score and a hard mode. */
  readonly best?: number;
  readonly hard?: boolean;
}

/** The name of each value of `game_core.state`. A user's design may add states or renumber them. */
export type StateNames = readonly (string | undefined)[];
