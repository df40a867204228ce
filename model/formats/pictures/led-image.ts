// An image of a chain's LEDs, in the colours of `PALETTE`. Painting touches only the LEDs that have changed.

import type { Chain } from '../../board/chain.ts';
import { DIGITS } from '../../board/max7219.ts';
import type { Geometry, Led } from './geometry.ts';
import { glowOf, SHADES } from './palette.ts';

const UNPAINTED = 255;

export class LedImage {
  readonly width: number;
  readonly height: number;
  readonly pixels: Uint8Array;
  private readonly leds: readonly Led[];
  private readonly glows: Uint8Array;

  constructor({ width, height, leds }: Geometry) {
    this.width = width;
    this.height = height;
    this.pixels = new Uint8Array(width * height);
    this.leds = leds;
    this.glows = new Uint8Array(leds.length).fill(UNPAINTED);
  }

  /** Returns the LEDs that changed. */
  paint(chain: Chain): Led[] {
    const changed: Led[] = [];
    let n = 0;
    for (const module of chain.modules) {
      const lit = glowOf(module.duty);
      for (let digit = 0; digit < DIGITS; digit++) {
        const segments = module.segments(digit);
        for (let mask = 1; mask <= 0x80; mask <<= 1, n++) {
          const glow = segments & mask ? lit : 0;
          if (glow === this.glows[n]) continue;
          this.glows[n] = glow;
          this.paintLed(this.leds[n], glow);
          changed.push(this.leds[n]);
        }
      }
    }
    return changed;
  }

  private paintLed({ x, y, sprite: { width, height, shades } }: Led, glow: number): void {
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const shade = shades[row * width + column];
        if (shade > 0) this.pixels[(y + row) * this.width + x + column] = SHADES * glow + shade;
      }
    }
  }
}
