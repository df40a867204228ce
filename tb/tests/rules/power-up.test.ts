// The model starts its unreset memory words at zero. A real chip's hold anything.

import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { Board, CHIP_NAMES } from '../../../model/index.ts';

/** The digest of the pins in an autopilot's game. */
function play(chip, contents) {
  const board = new Board({ chip });
  for (const [word, value] of contents) board.poke(word, value);
  const pins = createHash('sha256');
  board.on('pins', (...change) => pins.update(`${change}\n`));
  for (let turns = 0; board.score < 4 && turns < 2000; turns++) {
    const { tap, wait } = board.advise();
    if (tap) board.tap(tap);
    board.run(wait);
  }
  expect(board.score).toBe(4);
  return pins.digest('hex');
}

test.for(CHIP_NAMES)('%s: the pins do not depend on what the memories hold at power-up', (name) => {
  const chip = getChip(name);
  const unreset = chip.design.registers.filter(({ reset }) => reset === undefined);
  const contents = fc.tuple(
    ...unreset.map((word) => fc.tuple(fc.constant(word), fc.noBias(fc.nat(2 ** word.width - 1)))),
  );
  const withZeros = play(chip, []);
  fc.assert(
    fc.property(fc.noShrink(contents), (drawn) => play(chip, drawn) === withZeros),
    { numRuns: 3 },
  );
});
