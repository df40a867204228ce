// Not through Node's zlib: that gives other bytes in other versions, and reference images must not change.

import { encode } from 'fast-png';
import type { Chain } from '../../board/chain.ts';
import type { Geometry } from './geometry.ts';
import { LedImage } from './led-image.ts';
import { PALETTE } from './palette.ts';

/** What the LEDs of `chain` show now. */
export function encodePng(chain: Chain, geometry: Geometry): Uint8Array {
  const image = new LedImage(geometry);
  image.paint(chain);
  const { width, height, pixels } = image;
  return encode(
    { width, height, data: pixels, channels: 1, palette: PALETTE.map((colour) => [...colour]) },
    { zlib: { level: 6 } },
  );
}
