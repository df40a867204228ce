import type { Chain } from '../board/chain.ts';
import { Canvas } from './canvas.ts';
import { bigEndian, deflate } from './deflate.ts';
import type { Face } from './face.ts';
import { PALETTE } from './palette.ts';

const SIGNATURE = [0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a];
/** Eight bits a pixel, from a palette; the standard compression and filters; no interlacing. */
const FORMAT = [8, 3, 0, 0, 0];

/** What the LEDs of `chain` show now. */
export function encodePng(chain: Chain, face: Face): Uint8Array {
  const canvas = new Canvas(face);
  canvas.paint(chain);
  const { width, height, pixels } = canvas;
  // Each row starts with a 0, for "not filtered".
  const stride = 1 + width;
  const rows = new Uint8Array(stride * height);
  for (let y = 0; y < height; y++) rows.set(pixels.subarray(y * width, (y + 1) * width), y * stride + 1);
  const led = face.leds[0].sprite;
  return Uint8Array.from([
    ...SIGNATURE,
    ...chunk('IHDR', [...bigEndian(width), ...bigEndian(height), ...FORMAT]),
    ...chunk('PLTE', PALETTE.flat()),
    ...chunk('IDAT', deflate(rows, [1, led.width, stride, led.height * stride])),
    ...chunk('IEND', []),
  ]);
}

function chunk(type: string, data: Iterable<number>): number[] {
  const body = [...new TextEncoder().encode(type), ...data];
  return [...bigEndian(body.length - type.length), ...body, ...bigEndian(crc32(body))];
}

function crc32(bytes: readonly number[]): number {
  let crc = -1;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc;
}
