// What we know of a chip beyond its pins. Nothing outside this folder names a signal inside a chip.

import { arcadeAutopilot } from './arcade-autopilot.ts';
import { readArcadeGame } from './arcade-game.ts';
import type { Autopilot } from './autopilot.ts';
import type { Game, Peek } from './game.ts';
import { snakeAutopilot } from './snake-autopilot.ts';
import { readSnakeGame } from './snake-game.ts';

export interface Insides {
  /** The state machine that a viewer shows first, and steps by. */
  readonly mainState: string;
  /** What a waveform shows unless asked otherwise. They stand still while the chip idles, so the skip still works. */
  readonly gameRegisters: readonly string[];
  readonly readGame: (peek: Peek) => Game;
  readonly autopilot: Autopilot;
}

export const SNAKE_INSIDES: Insides = {
  mainState: 'game_core.state',
  gameRegisters: [
    'game_core.first',
    'body_fifo.write_ptr',
    'game_core.state',
    'game_core.game_over',
    'game_core.head',
    'game_core.heading',
    'game_core.food',
  ],
  readGame: readSnakeGame,
  autopilot: snakeAutopilot,
};

export const ARCADE_INSIDES: Insides = {
  mainState: 'game_core.state',
  gameRegisters: [
    'game_core.state',
    'body_ring.head',
    'turn_queue.heading',
    'body_ring.tail',
    'body_ring.head_ptr',
    'body_ring.tail_ptr',
    'spawner.wanted',
    'spawner.food_b',
    'spawner.food_a',
  ],
  readGame: readArcadeGame,
  autopilot: arcadeAutopilot,
};
