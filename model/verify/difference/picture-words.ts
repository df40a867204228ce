// How one picture differs from another, in words.

import type { Picture } from '../../board/picture.ts';
import { counted, listOf } from '../../counted.ts';
import { hasCell, isOnPanel } from '../../game/cells.ts';
import { BOARD_SIDE, type Cell, type Game } from '../../game/game.ts';

const CELLS: readonly Cell[] = Array.from({ length: BOARD_SIDE ** 2 }, (_, n) => ({
  x: n % BOARD_SIDE,
  y: Math.floor(n / BOARD_SIDE),
}));
const LAST = BOARD_SIDE - 1;
const MOST_CELLS_NAMED = 3;

type Rearrangement = readonly [words: string, move: (cell: Cell) => Cell];

const SHIFTS: readonly Rearrangement[] = [
  ['one column further right', ({ x, y }) => ({ x: x + 1, y })],
  ['one column further left', ({ x, y }) => ({ x: x - 1, y })],
  ['one row lower', ({ x, y }) => ({ x, y: y + 1 })],
  ['one row higher', ({ x, y }) => ({ x, y: y - 1 })],
];

/** The ways in which a whole picture comes out wrong when it is sent in the wrong order. */
const REARRANGEMENTS: readonly Rearrangement[] = [
  ['is mirrored left to right', ({ x, y }) => ({ x: LAST - x, y })],
  ['is upside down', ({ x, y }) => ({ x, y: LAST - y })],
  ['has rows and columns swapped', ({ x, y }) => ({ x: y, y: x })],
  ['has its left and right halves swapped', ({ x, y }) => ({ x: x ^ 8, y })],
  ['has its top and bottom halves swapped', ({ x, y }) => ({ x, y: y ^ 8 })],
  ['is mirrored within each module', ({ x, y }) => ({ x: x ^ 7, y })],
  ...SHIFTS.map(([words, move]): Rearrangement => [`is ${words}`, move]),
];

/** `game` is the one that the chip's picture shows. The pictures must differ. */
export function describePictures(chip: Picture, yours: Picture, game: Game | undefined): string {
  const [inChip, inYours] = [chip, yours].map((picture) => CELLS.filter(({ x, y }) => picture.isLit(x, y)));
  const missing = inChip.filter(({ x, y }) => !yours.isLit(x, y));
  const extra = inYours.filter(({ x, y }) => !chip.isLit(x, y));
  if (inYours.length === 0) return `yours is dark, where the chip lights ${counted(inChip.length, 'LED')}`;
  if (inChip.length === 0) return `yours lights ${counted(inYours.length, 'LED')}, where the chip is dark`;
  if (inChip.length === CELLS.length)
    return `the chip lights every LED for game over, and yours lights ${inYours.length}`;
  if (inYours.length === CELLS.length) return 'yours lights every LED, as for game over, and the chip does not';

  const isOneForOne = missing.length === 1 && extra.length === 1;
  const role = isOneForOne && roleOf(missing[0], game);
  // A short snake that has turned the other way lights the same LEDs as one that lies a cell further on.
  const shiftedSnake = game && role !== 'the head' && describeShiftedSnake(game, inYours);
  if (shiftedSnake) return shiftedSnake;
  if (role && role !== 'the body') return `${role} is at ${place(extra[0])} in yours, ${place(missing[0])} in the chip`;
  const rearrangement = REARRANGEMENTS.find(([, move]) => {
    const moved = inChip.map(move).filter(isOnPanel);
    return moved.length === inYours.length && moved.every(({ x, y }) => yours.isLit(x, y));
  });
  if (rearrangement && inYours.length > 2) return `your picture ${rearrangement[0]}`;
  for (const [axis, line] of [['y', 'row'] as const, ['x', 'column'] as const]) {
    const [there, here] = [extra, missing].map((cells) => [...new Set(cells.map((cell) => cell[axis]))]);
    if (there.length === 1 && here.length === 1 && there[0] !== here[0]) {
      return `${line} ${there[0]} is lit in yours, ${line} ${here[0]} in the chip`;
    }
  }
  const clauses = [
    ...(missing.length > 0 ? [`leaves ${listCells(missing, game)} dark`] : []),
    ...(extra.length > 0 ? [`${missing.length > 0 ? '' : 'also '}lights ${listCells(extra, undefined)}`] : []),
  ];
  return `yours ${clauses.join(', and ')}`;
}

/** If `lit` is the same game with the whole snake one cell off. */
function describeShiftedSnake({ phase, head, body, foods, obstacles }: Game, lit: readonly Cell[]): string | undefined {
  if (phase !== 'playing') return undefined;
  for (const [words, move] of SHIFTS) {
    const cells = [...[head, ...body].map(move), ...foods, ...obstacles];
    if (lit.every((cell) => hasCell(cells, cell)) && cells.every((cell) => hasCell(lit, cell))) {
      return `the snake is ${words} in yours, with its head at ${place(move(head))} and not ${place(head)}`;
    }
  }
  return undefined;
}

function place({ x, y }: Cell): string {
  return `(${x}, ${y})`;
}

function listCells(cells: readonly Cell[], game: Game | undefined): string {
  if (cells.length > MOST_CELLS_NAMED) {
    const [top, bottom] = [cells[0].y, cells[cells.length - 1].y];
    return `${cells.length} LEDs in ${top === bottom ? `row ${top}` : `rows ${top} to ${bottom}`}`;
  }
  const names = cells.map((cell) => `${roleOf(cell, game) ?? 'the LED'} at ${place(cell)}`);
  return listOf(names);
}

function roleOf(cell: Cell, game: Game | undefined): string | undefined {
  if (game?.phase !== 'playing') return undefined;
  const roles: [string, readonly Cell[]][] = [
    ['the head', [game.head]],
    ['the tail', game.body.slice(-1)],
    ['the body', game.body],
    ['the food', game.foods],
    ['an obstacle', game.obstacles],
  ];
  return roles.find(([, cells]) => hasCell(cells, cell))?.[0];
}
