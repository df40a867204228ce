// The fixed pictures, a slice of each at a time. They are five slices high, but for the banner's seven.

import { lookup, type Module } from '../kit/index.ts';

// biome-ignore format: the literals are the pictures
export function artwork(m: Module): void {
  const slice = m.input('slice', 3);

  m.output('banner', lookup(slice, 32, [
    0b00111010010011001001011110000000,
    0b01000011010100101010010000000000,
    0b01000011010100101100010000000000,
    0b00110010110111101100011100000000,
    0b00001010110100101010010000000000,
    0b00001010010100101001010000000000,
    0b01110010010100101001011110000000,
  ]));

  m.output('skull', lookup(slice, 5, [
    0b01110,
    0b10101,
    0b11111,
    0b01110,
    0b01010,
  ]));

  m.output('prompt', lookup(slice, 3, [
    0b100,
    0b110,
    0b111,
    0b110,
    0b100,
  ]));

  m.output('quaver', lookup(slice, 4, [
    0b0010,
    0b0011,
    0b0010,
    0b1110,
    0b1110,
  ]));

  m.output('apple', lookup(slice, 5, [
    0b00010,
    0b01100,
    0b11111,
    0b11111,
    0b01110,
  ]));

  m.output('trophy', lookup(slice, 5, [
    0b11111,
    0b11111,
    0b01110,
    0b00100,
    0b01110,
  ]));

  m.output('one', lookup(slice, 2, [
    0b01,
    0b11,
    0b01,
    0b01,
    0b01,
  ]));

  m.output('bars', lookup(slice, 6, [
    0b110011,
    0b110011,
    0b110011,
    0b110011,
    0b110011,
  ]));

  m.output('win', lookup(slice, 14, [
    0b10001011101001,
    0b10001001001101,
    0b10101001001011,
    0b10101001001001,
    0b01010011101001,
  ]));
}
