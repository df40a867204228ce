// A difference told from the other side's pins alone.

import { expect, test } from 'vitest';
import { Picture } from '../../../model/board/picture.ts';
import { getChip } from '../../../model/game/chips.ts';
import { GameBoard } from '../../../model/game/game-board.ts';
import { parseScript } from '../../../model/script.ts';
import { describePictures } from '../../../model/verify/difference/picture-words.ts';
import { packPins } from '../../../model/verify/difference/pin-change.ts';
import { drawStory, titleOf } from '../../../model/verify/difference/story.ts';
import { tellDifference } from '../../../model/verify/difference/tell.ts';

function pinsOf({ chip, events, end }) {
  const board = new GameBoard({ chip });
  const changes = [];
  board.on('pins', (cycle, uo_out, uio_out) => changes.push({ cycle, pins: packPins(uo_out, uio_out, 0x0f) }));
  board.schedule(events);
  board.run(end);
  return changes;
}

/** The story of the datasheet chip under `text`, against the pins that `other` makes of that script. */
function storyOf(text, other) {
  const script = parseScript(text);
  const [ours, changes] = [pinsOf(script), other(script)];
  const first = ours.findIndex(({ cycle, pins }, n) => cycle !== changes[n]?.cycle || pins !== changes[n].pins);
  const cycle = Math.min(ours[first].cycle, changes[first]?.cycle ?? script.end);
  return tellDifference({ chip: script.chip, events: [...script.events], cycle, changes, end: script.end });
}

const playing = (text) => () => pinsOf(parseScript(text));
const edited = (edit) => (script) => pinsOf(script).map(edit);
const APPLE = '5ms tap up\n10ms tap right\n15ms end';

test('another picture is told by what is lit, with both panels and the first wrong word', () => {
  const story = storyOf('5ms tap up\n10ms end', playing('5ms tap down\n10ms end'));
  expect(titleOf(story)).toBe('after the first move (a turn up): the head is at (2, 9) in yours, (2, 7) in the chip');
  expect(drawStory(story).slice(8, 13)).toEqual([
    '. . . . . . . . . . . . . . . .     . . . . . . . . . . . . . . . .',
    '. . . # . . . . . . . . . . . .     . . # # . . . . . . . . . . . .  < row 7',
    '. . # . . . . . . . . . . . . .     . . # . . . . . . . . . . . . .',
    '. . # . . . . . . . . . . . . .     . . . . . . . . . . . . . . . .  < row 9',
    '. . . . . . . . . . . . . . . .     . . . . . . . . . . . . . . . .',
  ]);
  expect(story.details).toEqual([
    'The last press was up, on cycle 50000.',
    'The first SPI word that differs is for the bottom left module: 0204 (digit 2) in yours, 0200 (digit 2) in the chip.',
  ]);
});

test('the same picture at another time is a difference of timing', () => {
  const story = storyOf('5ms tap up\n10ms end', playing('50030 tap up\n10ms end'));
  expect(story.kind).toBe('timing');
  expect(story.headline).toMatch(/only their timing differs: your refresh ends 30 cycles \(3 us\) later$/);
});

test('a wrong score names the apple', () => {
  const story = storyOf(
    APPLE,
    edited(({ cycle, pins }) => ({ cycle, pins: pins & 0x10 ? pins | 0x20 : pins })),
  );
  expect(titleOf(story)).toBe('after apple 1: the score is 03 in yours, 01 in the chip');
});

test('an output that the board does not use is named with both values', () => {
  const story = storyOf(
    APPLE,
    edited(({ cycle, pins }) => ({ cycle, pins: pins | 0xff0000 })),
  );
  expect(titleOf(story)).toBe('at power-on: uio_oe is 11111111 in yours, 00001111 in the chip');
});

test('a picture that never comes is told as such', () => {
  const story = storyOf('10ms end', (script) => pinsOf({ ...script, chip: getChip('silicon') }));
  expect(titleOf(story)).toMatch(/^at power-on: the chip draws a new picture, and yours sends the panel nothing/);
});

test('a crash is named by its wall', () => {
  const start = '5ms tap up\n10ms tap left\n15ms tap up\n20ms tap left\n25ms tap up\n';
  const story = storyOf(`${start}30ms tap left\n35ms end`, playing(`${start}30ms tap right\n35ms end`));
  expect(titleOf(story)).toBe(
    'after the crash into the left wall: the chip lights every LED for game over, and yours lights 3',
  );
});

function pictureOf(...cells) {
  const leds = new Uint8Array(256);
  for (const [x, y] of cells) leds[16 * y + x] = 1;
  return new Picture(16, leds);
}

test.for([
  ['row 7 is lit in yours, row 8 in the chip', [1, 7], [2, 7], [5, 3]],
  ['your picture is mirrored left to right', [14, 8], [13, 8], [10, 3]],
  ['your picture is one row lower', [1, 9], [2, 9], [5, 4]],
  ['yours leaves the LED at (5, 3) dark', [1, 8], [2, 8]],
  ['yours also lights the LED at (8, 8)', [1, 8], [2, 8], [5, 3], [8, 8]],
  ['yours is dark, where the chip lights 3 LEDs'],
])('%s', ([words, ...cells]) => {
  expect(describePictures(pictureOf([1, 8], [2, 8], [5, 3]), pictureOf(...cells), undefined)).toBe(words);
});

test('a snake that is whole but in another place is told so', () => {
  const game = {
    phase: 'playing',
    head: { x: 2, y: 7 },
    body: [{ x: 2, y: 8 }],
    foods: [{ x: 3, y: 7 }],
    obstacles: [],
  };
  expect(describePictures(pictureOf([2, 7], [2, 8], [3, 7]), pictureOf([2, 6], [2, 7], [3, 7]), game)).toBe(
    'the snake is one row higher in yours, with its head at (2, 6) and not (2, 7)',
  );
});
