// An animation of a chain's LEDs that plays in true time. It is written as it goes; a frame holds only what changed.

import gifenc from 'gifenc';
import { Chain } from '../../board/chain.ts';
import { InputError } from '../../errors.ts';
import type { Geometry, Led } from './geometry.ts';
import { LedImage } from './led-image.ts';
import { PALETTE } from './palette.ts';
import { copyRegisters } from './visible-pictures.ts';

/** A GIF counts time in hundredths of a second. */
const TICK_MS = 10;
/** Browsers play a shorter frame for ten ticks. */
const SHORTEST_FRAME = 2;
const LONGEST_FRAME = 65_535;
const LONGEST_PAUSE = (365 * 86_400_000) / TICK_MS;
const WIDEST_IMAGE = 65_535;
const TRANSPARENT = PALETTE.length;
const FRAME_OPTIONS = { colorDepth: Math.ceil(Math.log2(TRANSPARENT + 1)), dispose: 1, transparentIndex: TRANSPARENT };
/**
 * gifenc has no option for a frame's position, and writes (0, 0) at this offset in any frame but the first. Writing
 * the true position there lets a frame be only as large as what changed.
 */
const POSITION_OFFSET = 9;

export class GifWriter {
  private readonly encoder = gifenc.GIFEncoder({ auto: false });
  private readonly image: LedImage;
  private readonly write: (bytes: Uint8Array) => void;
  /** The picture whose frame is yet to be written, as its length is not known, and the tick at which it starts. */
  private readonly pending: Chain;
  private start: number;
  private isFirst = true;

  /** Times are in nanoseconds. It starts at `time`, with the LEDs dark. The bytes are only valid during the call. */
  constructor(modules: number, geometry: Geometry, time: number, write: (bytes: Uint8Array) => void) {
    if (geometry.width > WIDEST_IMAGE) throw new InputError('the display is too wide for a GIF; use fewer --columns');
    this.image = new LedImage(geometry);
    this.write = write;
    this.pending = new Chain(modules);
    this.start = toTicks(time);
    this.encoder.writeHeader();
  }

  /** A picture that would last less than the shortest frame gives way to the next, so that time stays true. */
  show(time: number, chain: Chain): void {
    if (toTicks(time) - this.start >= SHORTEST_FRAME) this.writeUntil(toTicks(time));
    copyRegisters(chain, this.pending);
  }

  close(time: number): void {
    this.writeUntil(Math.max(toTicks(time), this.start + SHORTEST_FRAME));
    this.encoder.finish();
    this.send();
  }

  private writeUntil(end: number): void {
    if (end - this.start > LONGEST_PAUSE) {
      throw new InputError("a picture stands for over a year, too long for a GIF; check the trace's timescale");
    }
    while (this.start < end) {
      const left = end - this.start;
      const ticks = left > LONGEST_FRAME ? LONGEST_FRAME - SHORTEST_FRAME : left;
      this.writeFrame(this.image.paint(this.pending), ticks * TICK_MS);
      this.start += ticks;
      this.send();
    }
  }

  private writeFrame(changed: readonly Led[], delay: number): void {
    const { image, encoder } = this;
    if (this.isFirst) {
      const options = { ...FRAME_OPTIONS, delay, first: true, palette: PALETTE };
      encoder.writeFrame(image.pixels, image.width, image.height, options);
      this.isFirst = false;
      return;
    }
    const { left, top, width, height } = boundsOf(changed);
    const patch = new Uint8Array(width * height).fill(TRANSPARENT);
    for (const { x, y, sprite } of changed) {
      for (let row = y; row < y + sprite.height; row++) {
        const [from, to] = [row * image.width + x, (row - top) * width + x - left];
        for (let n = 0; n < sprite.width; n++) patch[to + n] = image.pixels[from + n];
      }
    }
    encoder.writeFrame(patch, width, height, { ...FRAME_OPTIONS, delay, transparent: true });
    encoder.bytesView().set([left & 0xff, left >> 8, top & 0xff, top >> 8], POSITION_OFFSET);
  }

  private send(): void {
    this.write(this.encoder.bytesView());
    this.encoder.reset();
  }
}

function toTicks(nanoseconds: number): number {
  return Math.round(nanoseconds / (TICK_MS * 1e6));
}

/** One pixel if there are no LEDs. */
function boundsOf(leds: readonly Led[]): { left: number; top: number; width: number; height: number } {
  let [left, top] = [leds[0]?.x ?? 0, leds[0]?.y ?? 0];
  let [right, bottom] = [left + 1, top + 1];
  for (const { x, y, sprite } of leds) {
    [left, right] = [Math.min(left, x), Math.max(right, x + sprite.width)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y + sprite.height)];
  }
  return { left, top, width: right - left, height: bottom - top };
}
