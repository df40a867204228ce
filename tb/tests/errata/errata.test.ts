// Each erratum, shown on both chips by its script in docs/examples/errata/, and the datasheet's two notes.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Board, parseScript } from '../../../model/index.ts';
import { ROOT } from '../support/cli.ts';

const FOLDER = join(ROOT, 'docs/examples/errata');

function erratum(number) {
  const file = readdirSync(FOLDER).find((name) => name.startsWith(`e${number}-`));
  return readFileSync(join(FOLDER, file), 'utf8');
}

/** Runs a script to its end. `frames` has every refresh. */
function run(chip, text) {
  const script = parseScript(text, { chip });
  const board = new Board({ chip });
  const frames = [];
  board.on('frame', (cycle) => frames.push({ cycle, picture: board.picture, scoreBcd: board.scoreBcd }));
  board.schedule(script.events);
  board.run(script.end);
  return { board, frames };
}

const drawing = ({ picture }) => `${picture}`;

/** The whole panel, from a drawing of it from row `top` down. The rows that it leaves out are dark. */
const panel = (top) => (text) => {
  const drawn = `${text}`.trim().split(/\s+/);
  return Array.from({ length: 16 }, (_, y) => drawn[y - top] ?? '.'.repeat(16)).join('\n');
};

const litCount = (shown) => drawing(shown).split('#').length - 1;
const isOver = (shown) => litCount(shown) === 256;

describe('E1, debounce', () => {
  /** On how many of 13 successive cycles a press of this length turns the snake. */
  const turns = (chip, hold) =>
    Array.from({ length: 13 }, (_, n) => run(chip, `${50_000 + n} press up\n+${hold} release up\n10ms end`)).filter(
      ({ board }) => board.picture.isLit(2, 7),
    ).length;

  test('silicon: a press needs 92 to 104 cycles', () => {
    expect(drawing(run('silicon', erratum(1)).board)).toBe(panel(7)`
      ...#............
      ..##............`);
    expect([91, 92, 103, 104].map((hold) => turns('silicon', hold))).toEqual([0, 1, 12, 13]);
  });

  test('datasheet: 8 cycles always count, and 7 never do', () => {
    expect(drawing(run('datasheet', erratum(1)).board)).toBe(panel(6)`
      ..#.............
      ..##............`);
    expect([7, 8].map((hold) => turns('datasheet', hold))).toEqual([0, 13]);
  });
});

describe('E2, speed', () => {
  /** The microseconds between two timed moves, after a script. */
  function period({ board }) {
    board.runUntil('game_tick', 1);
    const first = board.cycle;
    board.runUntil('game_tick', 1);
    return (board.cycle - first) / 10;
  }

  test('silicon: nothing changes until the FIFO is full, and then the game can even slow down', () => {
    const game = run('silicon', erratum(2));
    expect(drawing(game.board)).toBe(panel(5)`
      ....#...........
      ................
      ..##............
      ..#.............`);
    expect(period(game)).toBe(500_000);
    expect(period(run('silicon', erratum(5)))).toBe(500_000);
    const periodAt = (apple) => {
      const script = erratum(8).replace(new RegExp(`# apple ${apple}\n.*`, 's'), '\n+3ms end');
      return run('silicon', script).board.peek('game_timer.period');
    };
    const later = [32, 33, 34, 35, 36, 37].map(periodAt);
    expect(Math.min(...later)).toBeLessThan(499_999);
    expect(Math.max(...later)).toBeGreaterThan(499_999);
  });

  test('datasheet: each apple takes 16.384 ms off the period, down to 8.48 ms', () => {
    const game = run('datasheet', erratum(2));
    expect(drawing(game.board)).toBe(panel(2)`
      ...#............
      ................
      ................
      ................
      ................
      ..###...........`);
    expect(period(game)).toBe(500_000 - 16_384);
    expect(period(run('datasheet', erratum(5)))).toBe(8480);
  });
});

describe('E3, the opposite key', () => {
  test('silicon: it is refused, but the snake races on until another key is pressed', () => {
    const { board } = run('silicon', erratum(3));
    expect(drawing(board)).toBe(panel(7)`
      ...#............
      ............##..`);
    board.tap('right');
    board.run('0.3s');
    expect(drawing(board)).toBe(panel(7)`
      ...#............
      ............##..`);
  });

  test('datasheet: the snake hits its own neck', () => {
    expect(isOver(run('datasheet', erratum(3)).board)).toBe(true);
  });
});

describe('E4, places for food', () => {
  /** The picture after the first apple, in each of the script's games. */
  const meals = (chip) => run(chip, erratum(4)).frames.filter(({ scoreBcd }) => scoreBcd === 1);

  /** Eats the first apple on each of 403 successive cycles, and counts the places of the next. */
  function places(chip) {
    const { board } = run(chip, '5ms tap up\n10ms end');
    const start = board.snapshot();
    const foods = Array.from({ length: 403 }, (_, delay) => {
      board.restore(start);
      board.run(delay);
      board.tap('right');
      board.run(200);
      return board.peek('game_core.food');
    });
    return new Set(foods).size;
  }

  test('silicon: there are 31', () => {
    const [first, second] = meals('silicon');
    expect(drawing(first)).toBe(panel(5)`
      ....#...........
      ................
      ..##............
      ..#.............`);
    expect(drawing(second)).toBe(drawing(first));
    expect(places('silicon')).toBe(31);
  });

  test('datasheet: there are 255', () => {
    const [first, second] = meals('datasheet');
    expect(drawing(second)).not.toBe(drawing(first));
    expect(places('datasheet')).toBe(255);
  });
});

describe('E5, a full FIFO', () => {
  test('silicon: the body freezes, and the head goes on alone', () => {
    expect(drawing(run('silicon', erratum(5)).board)).toBe(panel(1)`
      ..............#.
      ......#.........
      ...........##...
      ..........####..
      .............##.
      ..............##
      ..............##
      .............##.
      .............##.
      ..............##
      ........##....##
      .........##..##.
      ..........####..
      ...........##...`);
  });

  test('datasheet: the snake moves on, 33 cells long', () => {
    const { board } = run('datasheet', erratum(5));
    expect(drawing(board)).toBe(panel(1)`
      ..............#.
      ......##........
      .......##..##...
      ........######..
      .........##..##.
      ..............##
      ..............##
      .............##.
      .............##.
      ..............##
      ..............##
      .............##.
      ............##..
      ............#...`);
    expect(litCount(board)).toBe(33 + 1);
  });
});

describe('E6, after game over', () => {
  test('silicon: turns still move the unseen snake, and it scores', () => {
    const { board, frames } = run('silicon', erratum(6));
    expect(frames.filter(isOver)).toHaveLength(8);
    expect([isOver(board), board.score]).toEqual([true, 1]);
  });

  test('datasheet: nothing more happens until reset', () => {
    const { board, frames } = run('datasheet', erratum(6));
    expect(frames.filter(isOver)).toHaveLength(1);
    expect([isOver(board), board.score]).toEqual([true, 0]);
    board.tap('reset');
    board.run('5ms');
    expect(litCount(board)).toBe(3);
  });
});

describe('E7, the picture of an eating move', () => {
  const withRow8 = (row) => `
    .......##.......
    ........##......
    ${'................ '.repeat(6)}
    ${row}
    ${'................ '.repeat(6)}
    ..#.............`;

  test('silicon: the right half of the last top row shows in row 8', () => {
    expect(drawing(run('silicon', erratum(7)).board)).toBe(panel(0)(withRow8('........#.......')));
  });

  test('datasheet: it is the snake and the food', () => {
    expect(drawing(run('datasheet', erratum(7)).board)).toBe(panel(0)(withRow8('................')));
  });
});

describe('E8, the hundredth apple', () => {
  const lastScores = (frames) => [...new Set(frames.map(({ scoreBcd }) => scoreBcd))].slice(-3);

  test('silicon: the tens digit goes on to A', () => {
    expect(lastScores(run('silicon', erratum(8)).frames)).toEqual([0x98, 0x99, 0xa0]);
  });

  test('datasheet: the score stays at 99, and the food still moves', () => {
    const { board, frames } = run('datasheet', erratum(8));
    expect(lastScores(frames)).toEqual([0x97, 0x98, 0x99]);
    expect(litCount(frames.at(-1))).toBe(33 + 1);
    expect(board.game.foods).not.toContainEqual(board.game.head);
  });
});

describe('E9, power-on', () => {
  test('silicon: nothing is drawn until the first move', () => {
    const { board, frames } = run('silicon', erratum(9));
    expect(frames).toEqual([]);
    board.runUntil('MAX_CS', 0);
    expect(board.cycle - 1).toBe(5_000_023);
  });

  test('datasheet: the first picture is complete at cycle 37,191', () => {
    const { board, frames } = run('datasheet', erratum(9));
    expect(frames.map(({ cycle }) => cycle)).toEqual([37_191]);
    expect(drawing(board)).toBe(panel(7)`
      ...#............
      .##.............`);
  });
});

describe.for(['datasheet', 'silicon'])('NOTE-01 on %s', (chip) => {
  test.for(['key3', 'down'])('%s, the pin labelled up, moves the snake down the panel', (button) => {
    expect(drawing(run(chip, `5ms tap ${button}\n10ms end`).board)).toBe(panel(7)`
      ...#............
      ..#.............
      ..#.............`);
  });

  test.for(['key2', 'up'])('%s, the pin labelled down, moves it up', (button) => {
    expect(drawing(run(chip, `5ms tap ${button}\n10ms end`).board)).toBe(panel(7)`
      ..##............
      ..#.............`);
  });
});

describe('NOTE-02', () => {
  test.for([
    ['', 'left'],
    ['5ms tap up', 'down'],
    ['5ms tap down', 'up'],
    ['5ms tap down\n10ms tap left', 'right'],
  ])('the key opposite to the heading ends the game: %j, then %s', ([before, opposite]) => {
    const { frames } = run('datasheet', `${before}\n15ms tap ${opposite}\n20ms end`);
    expect(frames.slice(-2).map(isOver)).toEqual([false, true]);
  });

  test('two presses in quick succession make a U-turn', () => {
    expect(drawing(run('datasheet', '5ms tap down\n+1ms tap left\n15ms end').board)).toBe(panel(7)`
      ...#............
      ................
      .##.............`);
  });
});
