import { expect, test } from 'vitest';
import { Board, InputError, parseScript } from '../../../model/index.ts';

const middleRows = (board) => board.picture.lines().slice(6, 10);

function readyBoard() {
  const board = new Board();
  board.run('10ms');
  return board;
}

test('a game through the library: run, press, look', () => {
  const board = new Board();
  expect(board.runToFrame()).toBe(true);
  expect(board.cycle).toBe(37_192);
  expect(middleRows(board)).toEqual(['................', '...#............', '.##.............', '................']);
  for (const button of ['up', 'right']) {
    board.tap(button);
    board.runToFrame();
  }
  expect([board.score, board.frames]).toEqual([1, 3]);
  expect(board.game).toMatchObject({
    phase: 'playing',
    heading: 'EAST',
    head: { x: 3, y: 7 },
    body: [
      { x: 2, y: 7 },
      { x: 2, y: 8 },
    ],
  });
  expect(board.picture.isLit(board.game.foods[0].x, board.game.foods[0].y)).toBe(true);
});

test('peek takes a whole path or any end of it that leaves no doubt', () => {
  const board = readyBoard();
  for (const name of ['head', 'game_core.head', 'snake_top.head', 'tt_um_snake.snake_top.game_core.head']) {
    expect(board.peek(name)).toBe(0x28);
  }
  expect(['ahead', 'entry[0]', 'uio_oe'].map((name) => board.peek(name))).toEqual([0x38, 0x18, 0x0f]);
  expect(['game_core.state', 'wanted', 'head'].map((name) => board.peekLabel(name))).toEqual([
    'IDLE',
    'EAST',
    undefined,
  ]);
});

test.for([
  [(board) => board.peek('state'), 'use snake_top.game_core.state or snake_top.spi_driver.state'],
  [(board) => board.peek('haed'), 'did you mean "head"?'],
  [(board) => board.press('lfet'), 'did you mean "left"?'],
  [(board) => board.tap('start'), 'use the arcade chip'],
  [(board) => board.run(1.5), '1.5 is not a number of cycles'],
  [(board) => board.run(-1), '-1 is not a number of cycles'],
  [(board) => board.run(Number.POSITIVE_INFINITY), 'past the longest run'],
  [(board) => board.runUntil('game_core.state', 'IDEL'), 'did you mean "IDLE"?'],
  [(board) => board.runUntil('row', 16), 'use a number from 0 to 15'],
  [(board) => board.schedule([{ cycle: 5, action: 'tap', button: 'up' }]), 'cannot schedule for cycle 5'],
  [(board) => board.on('frames', () => {}), 'did you mean "frame"?'],
  [(board) => board.restore(new Board({ chip: 'silicon' }).snapshot()), 'restore it on a silicon board'],
  [() => new Board('silicon'), "new Board({ chip: 'silicon' })"],
  [() => new Board({ chip: 'silicone' }), 'did you mean "silicon"?'],
])('misuse %$ names its cause, and leaves the board as it was', ([misuse, message]) => {
  const board = readyBoard();
  const before = board.snapshot();
  expect(() => misuse(board)).toThrow(InputError);
  expect(() => misuse(board)).toThrow(message);
  expect(board.snapshot()).toEqual(before);
});

test('runUntil stops on the very cycle, or at its limit', () => {
  const board = readyBoard();
  expect(board.runUntil('head', undefined, '0.1s')).toBe(false);
  expect(board.cycle).toBe(1_100_000);
  expect(board.runUntil('game_tick', 1)).toBe(true);
  expect(board.cycle).toBe(5_000_001);
  expect(board.runUntil('game_core.state', 'advance')).toBe(true);
  expect(board.runUntil('head')).toBe(true);
  expect([board.cycle, board.peek('head')]).toEqual([5_000_005, 0x38]);
  expect(board.runUntil('game_timer.count', (count) => count > 1000)).toBe(true);
  expect(board.peek('game_timer.count')).toBe(1001);
});

test('a tap lasts 1 ms, unless its button is pressed or tapped again first', () => {
  const heldFor = (text) => {
    const board = new Board();
    board.schedule(parseScript(text).events);
    board.run(1);
    board.runUntil('ui_in', 0xff);
    return board.cycle - 1;
  };
  expect(heldFor('0 tap up')).toBe(10_000);
  expect(heldFor('0 tap up\n4000 tap key2')).toBe(14_000);
  expect(heldFor('0 tap up\n4000 press up\n50000 release up')).toBe(50_000);
  expect(heldFor('0 tap up\n4000 release up')).toBe(4000);
});

test('a restored board repeats itself, also from the middle of a word and of a tap, and on another board', () => {
  const board = readyBoard();
  board.schedule(parseScript('0.2s tap right').events);
  board.tap('up');
  board.run(1234);
  const snapshot = board.snapshot();
  const future = (from) => {
    const seen = [];
    const stop = from.on('latch', (cycle, words) => seen.push([cycle, words, from.score]));
    from.run('0.6s');
    stop();
    return [seen, from.picture, from.frames, from.snapshot().simulator];
  };
  const first = future(board);
  expect(first[0]).toHaveLength(24);
  for (const other of [board, new Board()]) {
    other.restore(snapshot);
    expect(future(other)).toEqual(first);
  }
});

test('one cycle a call gives what one long call gives, and breakpoints add no pin events', () => {
  const [stepped, whole] = [new Board(), new Board()].map((board) => {
    const pins = [];
    board.on('pins', (...change) => pins.push(change.join()));
    return { board, pins };
  });
  while (stepped.board.cycle < 20_000) stepped.board.run(1);
  while (stepped.board.runUntil('spi_driver.state', undefined, 40_000 - stepped.board.cycle));
  whole.board.run(40_000);
  expect(stepped.pins).toEqual(whole.pins);
  expect(stepped.board.snapshot()).toEqual(whole.board.snapshot());
});

test('a frame listener stands at its cycle, so its presses and snapshots are exact', () => {
  const [inside, outside] = [new Board(), new Board()];
  const buttons = ['up', 'right'];
  const snapshots = [];
  inside.on('frame', (cycle) => {
    expect(inside.cycle).toBe(cycle + 1);
    snapshots.push(inside.snapshot());
    if (inside.frames === 1) inside.tap(buttons[0]);
    if (inside.frames === 2) inside.schedule([{ cycle: cycle + 1, action: 'tap', button: buttons[1] }]);
  });
  inside.run('0.4s');
  for (const [n, button] of buttons.entries()) {
    outside.runToFrame();
    expect(outside.snapshot().simulator).toEqual(snapshots[n].simulator);
    outside.tap(button);
  }
  outside.run(inside.cycle - outside.cycle);
  expect([inside.score, inside.snapshot().simulator]).toEqual([1, outside.snapshot().simulator]);
});

test.for([
  ['pins', (board) => board.tap('up'), 'the chip is ahead of a pins listener'],
  ['pins', (board) => board.snapshot(), 'the chip is ahead of a pins listener'],
  ['latch', (board) => board.run(1), 'a listener cannot run the chip'],
])('an error in a %s listener ends the run, and the board goes on unharmed', ([event, misuse, message]) => {
  const [troubled, calm] = [new Board(), new Board()];
  const stop = troubled.on(event, () => misuse(troubled));
  expect(() => troubled.run(100_000)).toThrow(message);
  stop();
  for (const board of [troubled, calm]) board.run(100_000 - board.cycle);
  expect(troubled.snapshot()).toEqual(calm.snapshot());
});

test('schedule keeps what an event was when it was given', () => {
  const board = readyBoard();
  const event = { cycle: 200_000, action: 'tap', button: 'up' };
  board.schedule(new Set([event]));
  board.schedule([Object.assign(event, { cycle: 300_000, button: 'right' })]);
  board.run('0.1s');
  expect(board.score).toBe(1);
});
