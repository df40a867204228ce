// The pictures that someone watching a chain would see. A picture is written a row at a time, so not every latch makes
// one: it counts when its refresh ends, or when the first of its changes is 20 ms old.

import { Chain } from '../../board/chain.ts';
import { DIGITS, type Max7219 } from '../../board/max7219.ts';
import { endsRefresh } from '../../board/panel.ts';

const LONGEST_REFRESH_NS = 20e6;

/** `chain` is valid during the call. */
type PictureListener = (time: number, chain: Chain) => void;

export class VisiblePictures {
  private readonly chain: Chain;
  private readonly listener: PictureListener;
  /** The registers after the last latch, and in the last picture. */
  private readonly latest: Chain;
  private readonly shown: Chain;
  /** The times of the first and last latches since the last picture. */
  private firstLatch: number | undefined;
  private lastLatch = 0;

  /** The LEDs start dark. Times are in nanoseconds. */
  constructor(chain: Chain, listener: PictureListener) {
    this.chain = chain;
    this.listener = listener;
    this.latest = new Chain(chain.modules.length);
    this.shown = new Chain(chain.modules.length);
  }

  /** The chain has just latched. */
  latch(time: number): void {
    if (time - (this.firstLatch ?? time) >= LONGEST_REFRESH_NS) this.flush();
    copyRegisters(this.chain, this.latest);
    this.firstLatch ??= time;
    this.lastLatch = time;
    if (endsRefresh(this.chain)) this.flush();
  }

  /** Counts what has been latched as a picture, if it looks new. */
  flush(): void {
    const { latest, shown } = this;
    this.firstLatch = undefined;
    if (latest.modules.every((module, n) => looksAlike(module, shown.modules[n]))) return;
    copyRegisters(latest, shown);
    this.listener(this.lastLatch, shown);
  }
}

export function copyRegisters(from: Chain, to: Chain): void {
  for (let n = 0; n < from.modules.length; n++) to.modules[n].registers.set(from.modules[n].registers);
}

function looksAlike(one: Max7219, other: Max7219): boolean {
  for (let digit = 0; digit < DIGITS; digit++) {
    const segments = one.segments(digit);
    if (segments !== other.segments(digit) || (segments !== 0 && one.duty !== other.duty)) return false;
  }
  return true;
}
