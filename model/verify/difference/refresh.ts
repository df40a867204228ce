// What one side's pins do to the panel, from the cycle on which the sides part until the refresh under way has ended.

import { Chain, type ChainSnapshot, CLK } from '../../board/chain.ts';
import { endsRefresh, litPicture } from '../../board/panel.ts';
import type { Picture } from '../../board/picture.ts';
import { type PinChange, pinsAt, scoreOn } from './pin-change.ts';

/** A rise of CS. */
export interface Latch {
  readonly cycle: number;
  /** The word in each module, nearest the chip first. */
  readonly words: readonly number[];
  /** How many bits were shifted in since the latch before, or since the sides parted. */
  readonly clocks: number;
}

export interface Refresh {
  readonly latches: readonly Latch[];
  /** Absent if no refresh ends in `changes`. */
  readonly endsAt?: number;
  readonly picture: Picture;
  readonly scoreBcd: number;
}

/** `before` is the panel as both sides left it, before the edge of `cycle`. */
export function followRefresh(before: ChainSnapshot, changes: readonly PinChange[], cycle: number): Refresh {
  const chain = new Chain(before.registers.length);
  chain.restore(before);
  const latches: Latch[] = [];
  let [clocks, last] = [0, before.pins];
  let endsAt: number | undefined;
  for (const change of [{ cycle, pins: pinsAt(changes, cycle) }, ...changes.filter((later) => later.cycle > cycle)]) {
    if (change.pins & ~last & CLK) clocks++;
    last = change.pins;
    if (!chain.drive(change.pins)) continue;
    latches.push({ cycle: change.cycle, words: chain.words(), clocks });
    clocks = 0;
    if (endsRefresh(chain)) {
      endsAt = change.cycle;
      break;
    }
  }
  return { latches, endsAt, picture: litPicture(chain), scoreBcd: scoreOn(last) };
}
