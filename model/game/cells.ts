// The cells of the panel, and steps between them.

import { BOARD_SIDE, type Cell, type Direction } from './game.ts';

const STRIDE: Readonly<Record<Direction, Cell>> = {
  NORTH: { x: 0, y: -1 },
  SOUTH: { x: 0, y: 1 },
  WEST: { x: -1, y: 0 },
  EAST: { x: 1, y: 0 },
};

export function isSameCell(one: Cell, other: Cell): boolean {
  return one.x === other.x && one.y === other.y;
}

export function hasCell(cells: readonly Cell[], cell: Cell): boolean {
  return cells.some((other) => isSameCell(other, cell));
}

/** Cells are numbered row by row, from 0 at the top left. */
export function numberOf({ x, y }: Cell): number {
  return y * BOARD_SIDE + x;
}

export function isOnPanel({ x, y }: Cell): boolean {
  return x >= 0 && x < BOARD_SIDE && y >= 0 && y < BOARD_SIDE;
}

/** The next cell in a direction, which may be off the panel. */
export function cellTowards({ x, y }: Cell, direction: Direction): Cell {
  return { x: x + STRIDE[direction].x, y: y + STRIDE[direction].y };
}
