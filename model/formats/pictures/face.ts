// Where each LED of a chain stands in an image, and its shape: dots of a matrix, or segments of digits.

import { DIGITS } from '../../board/max7219.ts';
import { MODULE_LAYOUTS, type ModuleLayout } from '../../board/panel.ts';

/** How the LEDs of a chain are arranged. The chain fills rows of `columns` modules, from the top left. */
export interface Arrangement {
  readonly columns: number;
  readonly layout: ModuleLayout | 'digits';
}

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

export interface Face {
  readonly width: number;
  readonly height: number;
  /** By module, then digit, then bit. */
  readonly leds: readonly Led[];
}

const BITS = 8;
const MARGIN = 8;
const DOT_PITCH = 16;
const [DIGIT_PITCH, DIGIT_HEIGHT] = [48, 76];

/** From the middle of an LED outwards, a shade for each half pixel: a hot core, the lens, its rim, then a halo. */
const DOT_PROFILE = [15, 15, 15, 14, 14, 13, 12, 11, 10, 10, 9, 8, 6, 4, 3, 2, 1];
const SEGMENT_PROFILE = [13, 13, 12, 11, 10, 8, 5, 3, 1];

export function faceOf(modules: number, { columns, layout }: Arrangement): Face {
  const module = layout === 'digits' ? digitsFace() : matrixFace(layout);
  const place = (n: number): Led[] =>
    module.leds.map(({ x, y, sprite }) => ({
      x: MARGIN + (n % columns) * module.width + x,
      y: MARGIN + Math.floor(n / columns) * module.height + y,
      sprite,
    }));
  return {
    width: 2 * MARGIN + columns * module.width,
    height: 2 * MARGIN + Math.ceil(modules / columns) * module.height,
    leds: Array.from({ length: modules }, (_, n) => place(n)).flat(),
  };
}

function matrixFace(layout: ModuleLayout): Face {
  const sprite = stroke(DOT_PITCH, DOT_PITCH, DOT_PROFILE);
  const leds: Led[] = [];
  for (let y = 0; y < DIGITS; y++) {
    for (let x = 0; x < DIGITS; x++) {
      const [digit, bit] = MODULE_LAYOUTS[layout](x, y);
      leds[digit * BITS + bit] = { x: x * DOT_PITCH, y: y * DOT_PITCH, sprite };
    }
  }
  return { width: DIGITS * DOT_PITCH, height: DIGITS * DOT_PITCH, leds };
}

/** Digit 0 is the rightmost. From bit 0, the segments are G, F, E, D, C, B, A and the point. */
function digitsFace(): Face {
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
  const digit = (n: number): Led[] =>
    segments.map(([x, y, sprite]) => ({ x: (DIGITS - 1 - n) * DIGIT_PITCH + x, y, sprite }));
  return {
    width: DIGITS * DIGIT_PITCH,
    height: DIGIT_HEIGHT,
    leds: Array.from({ length: DIGITS }, (_, n) => digit(n)).flat(),
  };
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
