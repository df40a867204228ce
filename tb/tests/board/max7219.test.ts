import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Chain } from '../../../model/board/chain.ts';
import { litPicture, storedPicture } from '../../../model/board/panel.ts';
import { wiringOf } from '../../../model/board/wiring.ts';

const [DIN, CLK, CS] = [1, 2, 4];

function shiftIn(chain, words, cs = 0) {
  for (const word of words) {
    for (let bit = 15; bit >= 0; bit--) {
      const din = (word >> bit) & DIN;
      for (const pins of [din, din | CLK, din]) chain.drive(pins | cs);
    }
  }
}

function send(chain, ...words) {
  shiftIn(chain, words);
  chain.drive(CS);
}

/** One module, after each of `words` has been latched in turn. */
function moduleAfter(...words) {
  const chain = new Chain(1);
  for (const word of words) send(chain, word);
  return chain.modules[0];
}

const AWAKE = [0x0c01, 0x0b07];
const shown = (module) => Array.from({ length: 8 }, (_, digit) => module.segments(digit));

test('a chain takes a batch of levels as it takes them one by one, whichever pins stand still', () => {
  const batch = fc.tuple(fc.nat(255), fc.array(fc.nat(255), { maxLength: 60, size: 'max' }));
  const property = fc.property(fc.array(batch, { minLength: 20, maxLength: 20 }), (batches) => {
    const [together, oneByOne] = [new Chain(2), new Chain(2)];
    for (const [moving, noise] of batches) {
      const { pins } = oneByOne.snapshot();
      const levels = Int32Array.from(noise, (bits) => pins ^ (bits & moving));
      const latches = levels.filter((level) => oneByOne.drive(level)).length;
      expect(together.driveAll(levels, 0, levels.length)).toBe(latches);
      expect([together.snapshot(), together.refreshes]).toEqual([oneByOne.snapshot(), oneByOne.refreshes]);
    }
  });
  fc.assert(property);
});

describe('a MAX7219', () => {
  test('powers up shut down, scanning one digit, undecoded, at the least intensity', () => {
    expect(shown(moduleAfter(0x0112, 0x0234))).toEqual([0, 0, 0, 0, 0, 0, 0, 0]);
    expect(shown(moduleAfter(0x0112, 0x0234, 0x0c01))).toEqual([0x12, 0, 0, 0, 0, 0, 0, 0]);
    expect(moduleAfter().duty).toBe(1 / 32);
  });

  test('ignores bits 15 to 12, the no-op, and addresses D and E', () => {
    expect(shown(moduleAfter(...AWAKE, 0xf811, 0x00ff, 0x0dff, 0x0eff))).toEqual([0, 0, 0, 0, 0, 0, 0, 0x11]);
  });

  test('takes three bits of scan limit, four of intensity and one of shutdown', () => {
    expect(shown(moduleAfter(0x0c01, 0x0301, 0x0402, 0x0bfa))).toEqual([0, 0, 1, 0, 0, 0, 0, 0]);
    expect(moduleAfter(0x0af2).duty).toBe(5 / 32);
    expect(moduleAfter(...AWAKE, 0x01ff, 0x0cfe).segments(0)).toBe(0);
  });

  test('lights everything in display test, even when shut down, and alters nothing', () => {
    expect(shown(moduleAfter(0x0f01))).toEqual(Array(8).fill(0xff));
    expect(shown(moduleAfter(0x0c01, 0x0155, 0x0f01, 0x0ffe))).toEqual([0x55, 0, 0, 0, 0, 0, 0, 0]);
  });

  test('decodes Code B for the chosen digits, with bit 7 as the point', () => {
    const font = Array.from({ length: 16 }, (_, code) => moduleAfter(...AWAKE, 0x0901, 0x0170 | code).segments(0));
    expect(Buffer.from(font).toString('hex')).toBe('7e306d79335b5f707f7b014f370e6700');
    expect(shown(moduleAfter(...AWAKE, 0x0902, 0x0181, 0x0281)).slice(0, 2)).toEqual([0x81, 0xb0]);
  });
});

describe('a chain', () => {
  test('puts the first of four words in the last module', () => {
    const chain = new Chain(4);
    send(chain, 0x0104, 0x0103, 0x0102, 0x0101);
    expect(chain.modules.map((module) => module.data(0))).toEqual([1, 2, 3, 4]);
  });

  test('shifts while CS is high, and latches only on its rise', () => {
    const chain = new Chain(1);
    shiftIn(chain, [0x0142], CS);
    chain.drive(0);
    expect(chain.modules[0].data(0)).toBe(0);
    chain.drive(CS);
    expect(chain.modules[0].data(0)).toBe(0x42);
  });

  test('latches the last 16 bits of a frame of any length', () => {
    const chain = new Chain(2);
    shiftIn(chain, [0x1234]);
    for (const pins of [DIN, DIN | CLK, CS]) chain.drive(pins);
    expect(chain.words()).toEqual([0x2469, 0x0000]);
  });

  test.for([1, 2, 3, 4, 7])('of %i holds the latest bits after every clock, and across a snapshot', (length) => {
    let chain = new Chain(length);
    let bits = '0'.repeat(16 * length);
    for (let n = 0; n < 400; n++) {
      const din = Math.imul(n * n, 0x9e3779b1) >>> 31;
      for (const pins of [din, din | CLK]) chain.drive(pins);
      bits = bits.slice(1) + din;
      if (n === 203) {
        const snapshot = chain.snapshot();
        chain = new Chain(length);
        chain.restore(snapshot);
      }
      const words = bits.match(/.{16}/g).map((word) => Number.parseInt(word, 2));
      expect(chain.words()).toEqual(words.reverse());
    }
  });

  test('runs top left, top right, bottom left, bottom right', () => {
    const chain = new Chain(4);
    send(chain, 0x080f, 0x0107, 0x0203, 0x0101);
    expect(storedPicture(chain).rows).toEqual([1, 0x300, 0, 0, 0, 0, 0, 0, 7, 0, 0, 0, 0, 0, 0, 0xf00]);
    expect(litPicture(chain).rows).toEqual(Array(16).fill(0));
  });

  test.for([
    ['parola', 2, 1],
    ['fc16', 5, 1],
    ['generic', 6, 5],
    ['icstation', 2, 6],
  ])('in the %s layout shows bit 2 of digit 1 at (%i, %i)', ([layout, x, y]) => {
    const chain = new Chain(1);
    send(chain, 0x0204);
    const rows = Array.from({ length: 8 }, (_, row) => (row === y ? 1 << x : 0));
    expect(storedPicture(chain, wiringOf(1, { layout })).rows).toEqual(rows);
  });
});
