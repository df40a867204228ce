// Plays the arcade chip, whose snake moves only on the timer.

import type { Button } from '../../board/buttons.ts';
import { CLOCK_HZ } from '../../board/clock.ts';
import { chooseDirection } from '../../game/route.ts';
import { Player } from './player.ts';

/** The screens are animated 16 times a second. */
export const BEAT = CLOCK_HZ / 16;
/** A button counts again once all have been still for 5 ms. */
export const REARM = CLOCK_HZ / 200;
/** Variants of the long game. Music keeps the idle skip from jumping far, so the others turn it off. */
export const [HARD, WITH_MUSIC] = ['hard', 'with music'];

/** Longer than the set-up, or than a refresh that has to wait for another. */
const REFRESH = 45_000;
const MOST_MOVES_TO_AN_APPLE = 400;

export class ArcadePlayer extends Player {
  readonly isArcade = true;

  async begin(variant?: string): Promise<void> {
    await this.settle();
    if (variant === HARD) await this.push('up');
    if (variant !== WITH_MUSIC) await this.push('down');
    await this.push('start');
  }

  /** Two turns can wait for their moves. Outside a game, the next beats show what has changed. */
  async finish(): Promise<void> {
    await this.settle();
    for (let step = 0; step < 2; step++) await (this.isPlaying ? this.nextMove() : this.watch(1));
  }

  protected async settle(): Promise<void> {
    await this.wait(REFRESH);
    await this.pair.compareAtRest();
  }

  async eat(): Promise<boolean> {
    const { score } = this.pair.reference;
    for (let moves = 0; moves < MOST_MOVES_TO_AN_APPLE && this.isPlaying; moves++) {
      await this.move(chooseDirection(this.game, { tailLag: 0, slack: 2 }));
      if (this.pair.reference.score > score) return true;
    }
    return false;
  }

  /** Taps a button, and waits until it would count again. */
  async push(button: Button): Promise<void> {
    this.tap(button);
    await this.wait(REARM);
    await this.settle();
  }

  /** Lets a screen play for a number of beats. */
  async watch(beats: number): Promise<void> {
    for (let beat = 0; beat < beats; beat++) {
      await this.wait(BEAT - REFRESH);
      await this.settle();
    }
  }
}
