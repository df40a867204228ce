// Small changes to our chips' Verilog that the page's editor offers to start from, the easiest first.

import type { ChipName } from './chips.ts';

export interface Challenge {
  readonly title: string;
  /** In these two, text between backticks is code. */
  readonly task: string;
  readonly hint: string;
  /** The editor opens this file, at the first line that holds `near`. */
  readonly file: string;
  readonly near: string;
}

const WRAP_AROUND = 'Let the snake leave by one wall and come back in by the opposite one.';

const SNAKE: readonly Challenge[] = [
  {
    title: 'Go faster',
    task: 'The snake moves twice a second. Make it move five times a second.',
    hint: "`FIRST_PERIOD` is the wait between two moves in microseconds, less one. Try `20'd199_999`.",
    file: 'game_timer.v',
    near: 'FIRST_PERIOD =',
  },
  {
    title: 'Move the apple',
    task: "Put the first apple straight in the snake's path.",
    hint: "A cell is `{x, y}`, one hexadecimal digit each, and the head starts at `8'h28`. Reset `food` to `8'h88`.",
    file: 'game_core.v',
    near: "food <= 8'h",
  },
  {
    title: 'Wrap the walls',
    task: WRAP_AROUND,
    hint: 'A coordinate has four bits, so 15 + 1 is already 0. Only the test of `at_wall` in `CHECK` is in the way.',
    file: 'game_core.v',
    near: 'CHECK:',
  },
  {
    title: 'Add a pause',
    task: "Make the chip's spare input `ui_in[4]`, which is the Start button here, pause the game and resume it.",
    hint: 'Bring the pin down to `snake_top`. Flip a register `paused` when it falls, and give `game_core` a `game_tick` only while `paused` is low.',
    file: 'tt_um_snake.v',
    near: '.KEY(ui_in',
  },
];

const ARCADE: readonly Challenge[] = [
  {
    title: 'Win sooner',
    task: 'It takes a hundred apples to win. Make it ten.',
    hint: "The score is in BCD, with one hexadecimal digit for each decimal one, so ten is `8'h10`.",
    file: 'arcade_core.v',
    near: 'WINNING_SCORE =',
  },
  {
    title: 'Start hard',
    task: 'Make hard mode, with its obstacles, the one that the chip wakes up in.',
    hint: 'A register takes its first value in the branch under `if (!rst_n)`. Look at `hard`.',
    file: 'arcade_core.v',
    near: 'hard  <=',
  },
  {
    title: 'Wrap the walls',
    task: WRAP_AROUND,
    hint: 'A coordinate has four bits, so 15 + 1 is already 0. Only `at_wall` in the wire `lost` is in the way.',
    file: 'arcade_core.v',
    near: 'assign lost',
  },
  {
    title: 'Slow down',
    task: 'Each apple makes the snake faster. Make each one slow it down, without the period overflowing.',
    hint: '`period` has 18 bits and starts close to its limit. Start it lower, add `STEP`, and stop while there is room.',
    file: 'pacer.v',
    near: 'period - STEP',
  },
];

export function challengesFor(chip: ChipName): readonly Challenge[] {
  return chip === 'arcade' ? ARCADE : SNAKE;
}
