// How a panel is wired: which LED each bit of a module lights, and where each module stands.

import { counted } from '../counted.ts';
import { InputError, quote, suggest } from '../errors.ts';
import { DIGITS } from './max7219.ts';

/** Where each kind of 8×8 module has the LED of a digit and a bit. The names are those of the library MD_MAX72XX. */
const MATRIX_LAYOUTS = {
  parola: (digit, bit) => [bit, digit],
  fc16: (digit, bit) => [7 - bit, digit],
  generic: (digit, bit) => [7 - digit, 7 - bit],
  icstation: (digit, bit) => [bit, 7 - digit],
} satisfies Record<string, (digit: number, bit: number) => [x: number, y: number]>;

/** Whether the chain runs from right to left in a row. It starts in the top row, which is row 0. */
const ORDERS = {
  'left-to-right': () => false,
  'right-to-left': () => true,
  'zigzag-from-left': (row) => row % 2 === 1,
  'zigzag-from-right': (row) => row % 2 === 0,
} satisfies Record<string, (row: number) => boolean>;

export type MatrixLayout = keyof typeof MATRIX_LAYOUTS;
/** `digits` is a module of eight seven-segment digits. */
export type Layout = MatrixLayout | 'digits';
export type OrderName = keyof typeof ORDERS;

export const MATRIX_LAYOUT_NAMES = Object.keys(MATRIX_LAYOUTS) as MatrixLayout[];
export const ORDER_NAMES = Object.keys(ORDERS) as OrderName[];
export const LONGEST_CHAIN = 256;

/** A panel's wiring as a user describes it. The names are those of the command line's options. */
export interface WiringOptions {
  readonly layout?: Layout;
  /** How many modules stand in a row. */
  readonly columns?: number;
  /** A name, or the modules' numbers as they stand, read like a page. Module 1 is nearest the host. */
  readonly order?: OrderName | readonly number[];
  /** How far the modules are turned clockwise, in degrees: one angle for all, or one for each along the chain. */
  readonly rotate?: number | readonly number[];
}

/** One LED of a matrix, and its place on the whole panel. */
interface Dot {
  readonly digit: number;
  readonly bit: number;
  readonly x: number;
  readonly y: number;
}

interface PlacedModule {
  readonly column: number;
  readonly row: number;
  /** By digit, then bit. A module of digits has those of a `parola` matrix, for the formats that hold only dots. */
  readonly dots: readonly Dot[];
}

export interface Wiring {
  readonly layout: Layout;
  readonly columns: number;
  readonly rows: number;
  /** Nearest the host first. */
  readonly modules: readonly PlacedModule[];
}

/** Wires up a chain of `length` modules. What `options` leave out is `parola`, upright, in one row from the left. */
export function wiringOf(length: number, options: WiringOptions): Wiring {
  const { layout = 'parola', order = 'left-to-right', rotate = 0 } = options;
  checkName('layout', layout, [...MATRIX_LAYOUT_NAMES, 'digits']);
  const columns = Math.min(length, options.columns ?? length);
  if (!Number.isInteger(columns) || columns < 1) throw new InputError('columns must be a whole number from 1 up');
  const angles = anglesOf(length, rotate);
  if (layout === 'digits' && angles.some((angle) => angle !== 0)) {
    throw new InputError('seven-segment digits cannot be rotated; for a matrix, give its --layout');
  }
  const modules = placesOf(length, columns, order).map((place, n) => {
    const [column, row] = [place % columns, Math.floor(place / columns)];
    return { column, row, dots: dotsOf(layout === 'digits' ? 'parola' : layout, angles[n], column, row) };
  });
  return { layout, columns, rows: Math.ceil(length / columns), modules };
}

export const SNAKE_MODULES = 4;

/**
 * Snake's square of four modules. Its own board has `parola` modules, chained from the left. The other kinds take
 * their data in on the right.
 */
export function snakeWiring({ layout = 'parola', columns = 2, order, rotate }: WiringOptions = {}): Wiring {
  const usualOrder = layout === 'parola' ? 'left-to-right' : 'right-to-left';
  return wiringOf(SNAKE_MODULES, { layout, columns, order: order ?? usualOrder, rotate });
}

export const SNAKE_WIRING = snakeWiring();

function checkName(what: string, name: string, known: readonly string[]): void {
  if (!known.includes(name)) throw new InputError(`unknown ${what} ${quote(name)}; ${suggest(name, known)}`);
}

/** For each module along the chain, its place on the panel, counted like the words of a page. */
function placesOf(length: number, columns: number, order: NonNullable<WiringOptions['order']>): number[] {
  if (typeof order === 'string') {
    checkName('order', order, ORDER_NAMES);
    return Array.from({ length }, (_, n) => {
      const row = Math.floor(n / columns);
      return ORDERS[order](row) ? (row + 1) * columns - 1 - (n % columns) : n;
    });
  }
  const places = Array.from({ length }, (_, n) => order.indexOf(n + 1));
  if (order.length === length && !places.includes(-1)) return places;
  throw new InputError(`the order ${quote(order.join())} does not fit the chain; list each of 1 to ${length} once`);
}

function anglesOf(length: number, rotate: number | readonly number[]): number[] {
  const angles = [rotate].flat();
  const wrong = angles.find((angle) => angle % 90 !== 0);
  if (wrong !== undefined) throw new InputError(`a module cannot be rotated by ${wrong}; use 0, 90, 180 or 270`);
  if (angles.length !== 1 && angles.length !== length) {
    const cause = `there are ${counted(angles.length, 'angle')} to rotate ${counted(length, 'module')} by`;
    throw new InputError(`${cause}; give one for all, or one for each`);
  }
  return Array.from({ length }, (_, n) => ((angles[n % angles.length] % 360) + 360) % 360);
}

function dotsOf(layout: MatrixLayout, angle: number, column: number, row: number): Dot[] {
  return Array.from({ length: DIGITS * DIGITS }, (_, n) => {
    const [digit, bit] = [Math.floor(n / DIGITS), n % DIGITS];
    let [x, y] = MATRIX_LAYOUTS[layout](digit, bit);
    for (let turned = 0; turned < angle; turned += 90) [x, y] = [7 - y, x];
    return { digit, bit, x: column * DIGITS + x, y: row * DIGITS + y };
  });
}
