// The digits 0 to 9, three LEDs wide and five high. Other digits and slices are dark.

import { lookup, type Module, select } from '../kit/index.ts';

// biome-ignore format: a digit on each line
export function digit_font(m: Module): void {
  const digit = m.input('digit', 4);
  const slice = m.input('slice', 3);
  const pixels = m.output('pixels', 3);

  const glyph = m.wire('glyph', lookup(digit, 15, [
    0b111_101_101_101_111,
    0b010_110_010_010_111,
    0b111_001_111_100_111,
    0b111_001_111_001_111,
    0b101_101_111_001_001,
    0b111_100_111_001_111,
    0b111_100_111_101_111,
    0b111_001_001_001_001,
    0b111_101_111_101_111,
    0b111_101_111_001_111,
  ]));

  pixels.assign(select(slice, 3, [
    glyph.bits(14, 12),
    glyph.bits(11, 9),
    glyph.bits(8, 6),
    glyph.bits(5, 3),
    glyph.bits(2, 0), 0, 0, 0,
  ]));
}
