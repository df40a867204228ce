import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { Board, CHIP_NAMES, parseScript } from '../../../model/index.ts';
import { BoardHistory, blankScript } from '../../../model/session/board-history.ts';
import { inspect } from '../../../model/session/inspection.ts';
import { RunControl } from '../../../model/session/run-control.ts';
import { Throttle } from '../../../model/session/throttle.ts';

const UNITS = ['cycle', 'state', 'word', 'picture', 'move'];
const SECOND = 10_000_000;
const ME = {};

function controlFor(chip, script) {
  const control = new RunControl(new BoardHistory(script ? parseScript(script, { chip }) : blankScript(getChip(chip))));
  return { control, buttons: control.buttons, history: control.history, board: control.history.board };
}

function runFor(control, cycles) {
  const { board } = control.history;
  control.resume();
  for (const end = board.cycle + cycles; board.cycle < end && !control.paused; ) control.runTowards(end);
}

function stepOnce(control, unit) {
  Array.from(control.step(unit));
  return control.history.board.cycle;
}

describe.for(CHIP_NAMES)('on the %s chip', (chip) => {
  test.for(UNITS)('steps back by %s retrace the steps forwards, in all that can be seen', (unit) => {
    const { control, buttons, history, board } = controlFor(chip);
    buttons.autopilot = true;
    runFor(control, 2 * SECOND - 3);
    const everything = () => JSON.stringify([board.cycle, board.picture.rows, board.score, inspect(history)]);
    const forwards = Array.from({ length: 8 }, () => stepOnce(control, unit) && everything());
    expect(new Set(forwards).size).toBe(8);
    for (const expected of forwards.slice(0, -1).reverse()) {
      Array.from(control.stepBack(unit));
      expect(everything()).toBe(expected);
    }
    for (const expected of forwards.slice(1)) expect(stepOnce(control, unit) && everything()).toBe(expected);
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
      const { control, buttons, history, board } = controlFor(chip);
      const seen = followPins(board);
      for (const [what, how] of deeds) {
        if (what === 'run') runFor(control, how);
        else if (what === 'back') Array.from(control.stepBack(how));
        else if (what === 'autopilot') buttons.autopilot = how;
        else buttons.act(ME, what, how);
      }
      runFor(control, history.end - board.cycle + 1);
      const replay = new Board({ chip });
      const replayed = followPins(replay);
      replay.schedule(history.script.events);
      replay.run(history.end);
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
  const { control, history, board } = controlFor('datasheet');
  const words = Array.from({ length: 25 }, () => stepOnce(control, 'word') && history.monitor.words.at(-1));
  expect(words).toEqual([0x0900, 0x0a02, 0x0b07, 0x0c01, 0x0f00].flatMap((word) => Array(5).fill(word)));
  expect(stepOnce(control, 'picture')).toBe(37_191 + 1);
  const states = Array.from({ length: 7 }, () => stepOnce(control, 'state') && board.peekLabel('game_core.state'));
  expect(states.join(' ')).toBe('SCAN SEND IDLE CHECK PUSH ADVANCE POP');
  stepOnce(control, 'move');
  expect(board.picture.lines()[8]).toBe('..##............');
  expect(stepOnce(control, 'cycle') + 1).toBe(stepOnce(control, 'cycle'));
});

test('a move of the arcade chip is a move of the snake, not a blink of the food', () => {
  const { control, board } = controlFor('arcade', '0.1s tap start\n0.2s end');
  runFor(control, SECOND);
  const columns = Array.from({ length: 4 }, () => stepOnce(control, 'move') && board.game.head.x);
  expect(columns).toEqual([0, 1, 2, 3].map((n) => columns[0] + n));
});

test('a step that cannot end gives up and says so', () => {
  const { control } = controlFor('datasheet');
  runFor(control, 8 * SECOND);
  expect(stepOnce(control, 'move')).toBe(11 * SECOND);
  expect(control.note).toBe('no new move in 3 s');
});

test('until stops on the very cycle, and waits for a value to come again', () => {
  const { control, board } = controlFor('datasheet');
  const runUntil = (...goal) => {
    control.resumeUntil(...goal);
    while (!control.paused) control.runTowards(Number.POSITIVE_INFINITY);
    return [board.cycle, control.note];
  };
  expect(runUntil('game_tick')).toEqual([5_000_001, 'snake_top.game_timer.game_tick = 1']);
  expect(runUntil('game_tick', 1)[0]).toBe(10_000_001);
  expect(runUntil('game_core.state', 'check')).toEqual([10_000_002, 'snake_top.game_core.state = CHECK']);
});

test('after hours on a dead board, one step back is the crash, and the game before it is whole', () => {
  const { control, history, board } = controlFor('datasheet');
  while (board.game.phase !== 'over') stepOnce(control, 'move');
  const crash = board.cycle;
  runFor(control, 2 * 3600 * SECOND);
  expect(history.checkpoints.length).toBeLessThanOrEqual(1000);
  Array.from(control.stepBack('move'));
  expect([board.cycle, board.game.phase]).toEqual([crash, 'over']);
  Array.from(control.stepBack('move'));
  expect(board.game).toMatchObject({ phase: 'playing', head: { x: 15 } });
  for (let moves = 0; moves < 20; moves++) Array.from(control.stepBack('move'));
  expect([board.cycle, control.note]).toEqual([0, 'the history starts here']);
});

test('taking over a script drops the rest of it, and lets go of what it held', () => {
  const { control, buttons, history } = controlFor('datasheet', '100 press right\n1s release right\n2s tap up');
  runFor(control, 50_000);
  buttons.act(ME, 'tap', 'down');
  runFor(control, 4 * SECOND);
  expect([...history.script.events].map(Object.values).join(' ')).toBe(
    '100,press,right 50000,release,right 50000,tap,down',
  );
  expect(control.paused).toBe(false);
});

test('two keys in one instant make a U-turn, whenever in a refresh they come', () => {
  for (let delay = 0; delay < 30_000; delay += 1500) {
    const { control, buttons, board } = controlFor('datasheet');
    runFor(control, 4_999_000 + delay);
    for (const button of ['down', 'left']) buttons.act(ME, 'tap', button);
    runFor(control, 150_000);
    expect(board.game).toMatchObject({ phase: 'playing', heading: 'WEST', head: { y: 9 } });
  }
});

test('the arcade chip takes the same key twice in one instant', () => {
  const { control, buttons, board } = controlFor('arcade');
  for (const button of ['start', 'start']) buttons.act(ME, 'tap', button);
  runFor(control, 150_000);
  expect(board.game.phase).toBe('paused');
});

test('chip time follows wall time, makes good a short hold-up, and forgets a suspend', () => {
  const throttle = new Throttle();
  expect(throttle.target(1000, 0)).toBe(0);
  expect(throttle.target(1020, 0)).toBe(200_000);
  expect(throttle.target(1200, 200_000)).toBe(2_000_000);
  expect(throttle.target(61_200, 2_000_000)).toBe(2_000_000);
  expect(throttle.target(61_220, 2_000_000)).toBe(2_200_000);
});
