// Where each LED of a chain stands in an image, and its shape: dots of a matrix, or segments of digits.

import { DIGITS } from '../../board/max7219.ts';
import type { Wiring } from '../../board/wiring.ts';

interface Sprite {
  readonly width: number;
  readonly height: number;
  /** For each pixel, 0 where the LED does not reach, up to 15 at its heart. */
  readonly shades: Uint8Array;
}

export interface Led {
  readonly x: number;
  readonly y: number;
  readonly sprite: Sprite;
}

export interface Geometry {
  readonly width: number;
  readonly height: number;
  /** By module, then digit, then bit. */
  readonly leds: readonly Led[];
}

const MARGIN = 8;
const DOT_PITCH = 16;
const MATRIX_SIDE = DIGITS * DOT_PITCH;
const [DIGIT_PITCH, DIGIT_HEIGHT] = [48, 76];

/** From the middle of an LED outwards, a shade for each half pixel: a hot core, the lens, its rim, then a halo. */
const DOT_PROFILE = [15, 15, 15, 14, 14, 13, 12, 11, 10, 10, 9, 8, 6, 4, 3, 2, 1];
const SEGMENT_PROFILE = [13, 13, 12, 11, 10, 8, 5, 3, 1];

export function geometryOf(wiring: Wiring): Geometry {
  const isDigits = wiring.layout === 'digits';
  const [moduleWidth, moduleHeight] = isDigits ? [DIGITS * DIGIT_PITCH, DIGIT_HEIGHT] : [MATRIX_SIDE, MATRIX_SIDE];
  const leds = isDigits ? segmentsOf(wiring) : dotsOf(wiring);
  return {
    width: 2 * MARGIN + wiring.columns * moduleWidth,
    height: 2 * MARGIN + wiring.rows * moduleHeight,
    leds: leds.map(({ x, y, sprite }) => ({ x: MARGIN + x, y: MARGIN + y, sprite })),
  };
}

function dotsOf({ modules }: Wiring): Led[] {
  const sprite = stroke(DOT_PITCH, DOT_PITCH, DOT_PROFILE);
  return modules.flatMap(({ dots }) => dots.map(({ x, y }) => ({ x: x * DOT_PITCH, y: y * DOT_PITCH, sprite })));
}

/** Digit 0 is the rightmost. From bit 0, the segments are G, F, E, D, C, B, A and the point. */
function segmentsOf({ modules }: Wiring): Led[] {
  const [across, down, point] = [
    [24, 8],
    [8, 26],
    [8, 8],
  ].map(([width, height]) => stroke(width, height, SEGMENT_PROFILE));
  const segments: [number, number, Sprite][] = [
    [8, 34, across],
    [1, 10, down],
    [1, 40, down],
    [8, 64, across],
    [31, 40, down],
    [31, 10, down],
    [8, 4, across],
    [40, 64, point],
  ];
  return modules.flatMap(({ column, row }) =>
    Array.from({ length: DIGITS }).flatMap((_, digit) => {
      const left = ((column + 1) * DIGITS - 1 - digit) * DIGIT_PITCH;
      return segments.map(([x, y, sprite]) => ({ x: left + x, y: row * DIGIT_HEIGHT + y, sprite }));
    }),
  );
}

/** A line with round ends that fills the box; in a square box, a dot. */
function stroke(width: number, height: number, profile: readonly number[]): Sprite {
  const thickness = Math.min(width, height);
  // In half pixels, so that the arithmetic is whole and every machine draws the same.
  const away = (at: number, size: number): number => Math.max(0, Math.abs(2 * at + 1 - size) - (size - thickness));
  const shades = new Uint8Array(width * height).map((_, n) => {
    const [dx, dy] = [away(n % width, width), away(Math.floor(n / width), height)];
    return profile[Math.round(Math.sqrt(dx * dx + dy * dy))] ?? 0;
  });
  return { width, height, shades };
}
