// What the terminal and the page both draw as LEDs: the panel with its x-ray, the pins, and an SPI word's row.

import { addressOf, DIGITS } from '../board/max7219.ts';
import type { Cell } from '../game/game.ts';
import type { View } from './protocol.ts';

export type Part = 'unlit' | 'lit' | 'head' | 'body' | 'food' | 'obstacle';

/** Each LED, row by row. Only the picture says which are lit; the x-ray tells apart those that are. */
export function partsOf({ picture, game }: View, xray: boolean): Part[][] {
  const parts = picture.map((row) => Array.from(row, (led): Part => (led === '#' ? 'lit' : 'unlit')));
  if (!xray || !game) return parts;
  // At other times the arcade chip shows text. The original's end is all LEDs on, where the x-ray shows the crash.
  const showsGame = game.phase === 'playing' || game.phase === 'paused' || !picture.join('').includes('.');
  if (!showsGame) return parts;
  const colour = (cells: readonly Cell[], part: Part): void => {
    for (const { x, y } of cells) if (parts[y]?.[x] && parts[y][x] !== 'unlit') parts[y][x] = part;
  };
  colour(game.obstacles, 'obstacle');
  colour(game.body, 'body');
  colour(game.foods, 'food');
  colour([game.head], 'head');
  return parts;
}

/** The low `count` bits of `value`, the highest first. */
export function bitsOf(value: number, count = 8): Part[] {
  return Array.from({ length: count }, (_, n) => ((value >> (count - 1 - n)) & 1 ? 'lit' : 'unlit'));
}

/** The row of a module that an SPI word sets, from the left, where bit 0 is. It is empty for any other word. */
export function rowSetBy(word: number): Part[] {
  return addressOf(word) >= 1 && addressOf(word) <= DIGITS ? bitsOf(word).reverse() : [];
}
