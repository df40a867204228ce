import type { Signal } from '../kit/signal.ts';
import type { Chip } from './chips.ts';

/** The pulse with which the timer of one of our chips asks for a move. */
export function moveTickOf({ design, insides }: Chip): Signal {
  return design.signal(insides?.family === 'arcade' ? 'pacer.tick' : 'game_timer.game_tick');
}
