// How `compare` keeps differences apart, and what it says of them.

import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { compare } from '../../../model/verify/compare/compare.ts';
import { parseOutputPin } from '../../../model/verify/lockstep/ignored-pins.ts';
import { compareProject, outcomesOf, titlesOf } from './comparing.ts';
import { editedChip } from './projects.ts';

const WRONG_OE = ['tt_um_snake.v', "8'h0f", "8'hff"];
const WRONG_CARRY = ['bcd_score.v', "units < 4'd9", "units < 4'd10"];
const WRONG_GAME_OVER = ['game_core.v', "16'hffff", "16'h5555"];
const WRONG_START = ['game_core.v', "8'h28", "8'h27"];

test('three faults are three differences, each with a short script and the register to look at', async () => {
  const comparison = await compareProject(await editedChip('datasheet', WRONG_OE, WRONG_CARRY, WRONG_GAME_OVER));
  expect(comparison.verdict).toBe('DIFFERS');
  expect(titlesOf(comparison)).toEqual([
    'at power-on: uio_oe is 11111111 in yours, 00001111 in the chip',
    'after the snake bites itself: the chip lights every LED for game over, and yours lights 128',
    'after apple 10: the score is 0A in yours, 10 in the chip',
  ]);
  const [, gameOver, carry] = comparison.differences;
  expect(gameOver.script).toMatch(/^# chip: datasheet\n50000 tap left\n\d+ end\n$/m);
  expect(gameOver.cause).toMatch(/game_core\.pixels.* in state SCAN: 16'h5555 in yours, 16'hffff in the chip/);
  expect(carry.cause).toContain('bcd_score.units');
  expect(comparison.setAside).toEqual(['uio_oe']);
  expect(outcomesOf(comparison)).toMatchObject({ 'each turn': 'same', 'each wall': 'differs', 'the carry': 'differs' });
});

test('a fault that every game meets is one difference, and an ignored pin is none', async () => {
  const project = await editedChip('datasheet', WRONG_OE, WRONG_START);
  const comparison = await compareProject(project, 'datasheet', { ignore: [parseOutputPin('uio_oe[7:4]')] });
  expect(titlesOf(comparison)).toEqual(['at power-on: the head is at (2, 7) in yours, (2, 8) in the chip']);
  expect(comparison.differences[0].cause).toBe("game_core.head starts as 8'h27 in yours, 8'h28 in the chip.");
  expect(comparison.summary).toContain('Not compared: uio_oe[7:4].');
  expect(new Set(Object.values(outcomesOf(comparison)))).toEqual(new Set(['differs']));
});

test('one wrong wire is one difference, though it spoils several registers', async () => {
  const wrongStep = ['game_core.v', "{head_x, head_y - 4'd1}", "{head_x, head_y + 4'd1}"];
  const { differences } = await compareProject(await editedChip('datasheet', wrongStep));
  expect(differences.map(({ cause }) => cause)).toEqual([
    expect.stringMatching(/is game_core\.head, .* It depends on game_core\.ahead, which was 8'h29 in yours, 8'h27 in/),
  ]);
});

test('a difference of timing does not hide a difference in the game', async () => {
  const quickerBus = ['spi_driver.v', 'state <= HOLD;', 'state <= RISE;'];
  const comparison = await compareProject(await editedChip('datasheet', quickerBus, WRONG_CARRY));
  expect(titlesOf(comparison)).toEqual([
    expect.stringMatching(
      /^at power-on: the pictures and scores are the same, and only their timing differs.* sooner$/,
    ),
    'after apple 10: the score is 0A in yours, 10 in the chip',
  ]);
  expect(outcomesOf(comparison)).toMatchObject({ 'each wall': 'same', bounce: 'skipped' });
});

test('one erratum is named as such', async () => {
  const { summary, differences } = await compareProject(
    await editedChip('datasheet', ['game_core.v', 'E3_REFUSES_REVERSAL = SILICON', 'E3_REFUSES_REVERSAL = 1']),
  );
  expect(differences.map(({ erratum }) => erratum.name)).toEqual(['E3']);
  expect(summary).toContain('In every scenario it is exactly the datasheet chip with erratum E3.');
});

test('a comparison that is stopped says so, and does not count what it did not finish', async () => {
  const stop = new AbortController();
  const chip = getChip('datasheet');
  const progress = [];
  const onProgress = (report) => progress.push(report) > 1 && stop.abort();
  const comparison = await compare(chip.design, chip, { signal: stop.signal, onProgress, clock: () => 0 });
  expect(progress[0]).toMatchObject({ activity: 'start', fraction: 0 });
  expect(comparison.summary).toMatch(/in \d+ of the \d+ scenarios and 0 random games.* stopped before its end/);
  expect(comparison.notReached).toContain('the end of "a long wait"');
});

test('a design too slow for the first scenario gets no verdict', async () => {
  const chip = getChip('datasheet');
  let now = 0;
  await expect(compare(chip.design, chip, { clock: () => (now += 30_000) })).rejects.toThrow(/simulates too slowly/);
});

test('a proof that never ends is given up, and proves nothing', async () => {
  const chip = getChip('datasheet');
  // Time stands still until the proof starts, and then flies.
  let [now, step] = [0, 0];
  const prove = () => new Promise(() => (step = 1000));
  const options = { prove, clock: () => (now += step) };
  expect(await compare(chip.design, chip, options)).toMatchObject({
    verdict: 'NO DIFFERENCE FOUND',
    proof: { outcome: 'not proved', remarks: ['it did not finish in 60 s'] },
  });
});

test('a proof that never ends does not hold up a difference, and is told to stop', async () => {
  const signals = [];
  const prove = (signal) => {
    signals.push(signal);
    return new Promise(() => {});
  };
  const comparison = await compareProject(await editedChip('datasheet', WRONG_GAME_OVER, WRONG_CARRY), 'datasheet', {
    prove,
  });
  expect(comparison.verdict).toBe('DIFFERS');
  expect(signals).toMatchObject([{ aborted: true }]);
});
