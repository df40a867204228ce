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
