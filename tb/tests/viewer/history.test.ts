import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { Board, CHIP_NAMES, parseScript } from '../../../model/index.ts';
import { Instrument } from '../../../model/session/instrument.ts';
import { Pacer } from '../../../model/session/pacer.ts';
import { Timeline } from '../../../model/session/timeline.ts';
import { inspect } from '../../../model/session/views.ts';

const UNITS = ['cycle', 'state', 'word', 'picture', 'move'];
const SECOND = 10_000_000;
const ME = {};

function instrumentFor(chip, script) {
  const instrument = new Instrument(
    script ? new Timeline(parseScript(script, { chip })) : Timeline.blank(getChip(chip)),
  );
  return { instrument, hands: instrument.hands, timeline: instrument.timeline, board: instrument.timeline.board };
}

function runFor(instrument, cycles) {
  const { board } = instrument.timeline;
  instrument.resume();
  for (const end = board.cycle + cycles; board.cycle < end && !instrument.paused; ) instrument.runTowards(end);
}

function stepOnce(instrument, unit) {
  Array.from(instrument.step(unit));
  return instrument.timeline.board.cycle;
}

describe.for(CHIP_NAMES)('on the %s chip', (chip) => {
  test.for(UNITS)('steps back by %s retrace the steps forwards, in all that can be seen', (unit) => {
    const { instrument, hands, timeline, board } = instrumentFor(chip);
    hands.autopilot = true;
    runFor(instrument, 2 * SECOND - 3);
    const everything = () => JSON.stringify([board.cycle, board.picture.rows, board.score, inspect(timeline)]);
    const forwards = Array.from({ length: 8 }, () => stepOnce(instrument, unit) && everything());
    expect(new Set(forwards).size).toBe(8);
    for (const expected of forwards.slice(0, -1).reverse()) {
      instrument.stepBack(unit);
      expect(everything()).toBe(expected);
    }
    for (const expected of forwards.slice(1)) expect(stepOnce(instrument, unit) && everything()).toBe(expected);
  });

  test('whatever is pressed, stepped and rewound, the history replays to the pins that were seen', () => {
    const button = fc.constantFrom(...getChip(chip).buttons);
    const deed = fc.oneof(
      fc.tuple(fc.constantFrom('tap', 'press', 'release'), button),
      fc.tuple(fc.constant('back'), fc.constantFrom(...UNITS)),
      fc.tuple(fc.constant('run'), fc.oneof(fc.nat(100), fc.nat(60_000), fc.nat(1_500_000))),
      fc.tuple(fc.constant('autopilot'), fc.boolean()),
    );
    const property = fc.property(fc.array(deed, { minLength: 15, maxLength: 30 }), (deeds) => {
      const { instrument, hands, timeline, board } = instrumentFor(chip);
      const seen = followPins(board);
      for (const [what, how] of deeds) {
        if (what === 'run') runFor(instrument, how);
        else if (what === 'back') instrument.stepBack(how);
        else if (what === 'autopilot') hands.autopilot = how;
        else hands.act(ME, what, how);
      }
      runFor(instrument, timeline.end - board.cycle + 1);
      const replay = new Board({ chip });
      const replayed = followPins(replay);
      replay.schedule(timeline.events);
      replay.run(timeline.end);
      expect(replayed.join()).toBe(seen.join());
      expect(replay.snapshot().simulator).toEqual(board.snapshot().simulator);
    });
    fc.assert(property, { numRuns: 15 });
  });
});

/** Every change of the pins. When time goes back, what had come after is forgotten. */
function followPins(board) {
  const changes = [];
  board.on('pins', (cycle, uo_out, uio_out) => {
    const pins = 256 * uo_out + uio_out;
    while (changes.at(-1)?.[0] >= cycle) changes.pop();
    if (changes.at(-1)?.[1] !== pins) changes.push([cycle, pins]);
  });
  return changes;
}

test('each unit ends where the datasheet says', () => {
  const { instrument, timeline, board } = instrumentFor('datasheet');
  const words = Array.from({ length: 25 }, () => stepOnce(instrument, 'word') && timeline.probe.words.at(-1));
  expect(words).toEqual([0x0900, 0x0a02, 0x0b07, 0x0c01, 0x0f00].flatMap((word) => Array(5).fill(word)));
  expect(stepOnce(instrument, 'picture')).toBe(37_191 + 1);
  const states = Array.from({ length: 7 }, () => stepOnce(instrument, 'state') && board.peekLabel('game_core.state'));
  expect(states.join(' ')).toBe('SCAN SEND IDLE CHECK PUSH ADVANCE POP');
  stepOnce(instrument, 'move');
  expect(board.picture.lines()[8]).toBe('..##............');
  expect(stepOnce(instrument, 'cycle') + 1).toBe(stepOnce(instrument, 'cycle'));
});

test('a move of the arcade chip is a move of the snake, not a blink of the food', () => {
  const { instrument, board } = instrumentFor('arcade', '0.1s tap start\n0.2s end');
  runFor(instrument, SECOND);
  const columns = Array.from({ length: 4 }, () => stepOnce(instrument, 'move') && board.game.head.x);
  expect(columns).toEqual([0, 1, 2, 3].map((n) => columns[0] + n));
});

test('a step that cannot end gives up and says so', () => {
  const { instrument } = instrumentFor('datasheet');
  runFor(instrument, 8 * SECOND);
  expect(stepOnce(instrument, 'move')).toBe(11 * SECOND);
  expect(instrument.note).toBe('no move in 3 s');
});

test('until stops on the very cycle, and waits for a value to come again', () => {
  const { instrument, board } = instrumentFor('datasheet');
  const runUntil = (...goal) => {
    instrument.resumeUntil(...goal);
    while (!instrument.paused) instrument.runTowards(Number.POSITIVE_INFINITY);
    return [board.cycle, instrument.note];
  };
  expect(runUntil('game_tick')).toEqual([5_000_001, 'snake_top.game_timer.game_tick = 1']);
  expect(runUntil('game_tick', 1)[0]).toBe(10_000_001);
  expect(runUntil('game_core.state', 'check')).toEqual([10_000_002, 'snake_top.game_core.state = CHECK']);
});

test('the history holds five minutes, and hands over the events that leave it', () => {
  const taps = Array.from({ length: 80 }, (_, n) => `${5 * n + 1}s tap reset`);
  const { instrument, timeline, board } = instrumentFor('datasheet', [...taps, '400s end'].join('\n'));
  const [script, settled] = [[...timeline.events], []];
  timeline.onSettled = (events) => settled.push(...events);
  runFor(instrument, 500 * SECOND);
  expect([board.cycle, timeline.start, settled.length]).toEqual([400 * SECOND, 100 * SECOND, 20]);
  expect([...settled, ...timeline.events]).toEqual(script);
  for (let moves = 0; moves < 1000 && board.cycle > timeline.start; moves++) instrument.stepBack('move');
  expect([board.cycle, instrument.note]).toEqual([100 * SECOND, 'the history starts here']);
});

test('taking over a script drops the rest of it, and lets go of what it held', () => {
  const { instrument, hands, timeline } = instrumentFor('datasheet', '100 press right\n1s release right\n2s tap up');
  runFor(instrument, 50_000);
  hands.act(ME, 'tap', 'down');
  runFor(instrument, 4 * SECOND);
  expect(timeline.events.map(Object.values).join(' ')).toBe('100,press,right 50000,release,right 50000,tap,down');
  expect(instrument.paused).toBe(false);
});

test('two keys in one instant make a U-turn, whenever in a refresh they come', () => {
  for (let delay = 0; delay < 30_000; delay += 1500) {
    const { instrument, hands, board } = instrumentFor('datasheet');
    runFor(instrument, 4_999_000 + delay);
    for (const button of ['down', 'left']) hands.act(ME, 'tap', button);
    runFor(instrument, 150_000);
    expect(board.game).toMatchObject({ phase: 'playing', heading: 'WEST', head: { y: 9 } });
  }
});

test('the arcade chip takes the same key twice in one instant', () => {
  const { instrument, hands, board } = instrumentFor('arcade');
  for (const button of ['start', 'start']) hands.act(ME, 'tap', button);
  runFor(instrument, 150_000);
  expect(board.game.phase).toBe('paused');
});

test('chip time follows wall time, makes good a short hold-up, and forgets a suspend', () => {
  const pacer = new Pacer();
  expect(pacer.target(1000, 0)).toBe(0);
  expect(pacer.target(1020, 0)).toBe(200_000);
  expect(pacer.target(1200, 200_000)).toBe(2_000_000);
  expect(pacer.target(61_200, 2_000_000)).toBe(2_000_000);
  expect(pacer.target(61_220, 2_000_000)).toBe(2_200_000);
});
