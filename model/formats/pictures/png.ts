// Not through Node's zlib: that gives other bytes in other versions, and reference images must not change.

import { encode } from 'fast-png';
import type { Chain } from '../../board/chain.ts';
import type { Face } from './face.ts';
import { Canvas } from './led-image.ts';
import { PALETTE } from './palette.ts';

/** What the LEDs of `chain` show now. */
export function encodePng(chain: Chain, face: Face): Uint8Array {
  const canvas = new Canvas(face);
  canvas.paint(chain);
  const { width, height, pixels } = canvas;
  return encode(
    { width, height, data: pixels, channels: 1, palette: PALETTE.map((colour) => [...colour]) },
    { zlib: { level: 6 } },
  );
}
