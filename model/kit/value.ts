// Expressions. Every value is unsigned, has a fixed width, and wraps at that width.

import { mistake } from './mistake.ts';

export const WIDEST = 65_536;
/** The most bits in a `Constant`. A wider number is several, joined. */
const WIDEST_CONSTANT = 32;
/** How many levels of an expression a message spells out. */
const DEPTH_SHOWN = 3;

/** A plain number takes the width of the value that it meets, and must fit in it. */
export type Operand = Value | number | bigint;

export type Comparison = 'eq' | 'ne' | 'lt' | 'le' | 'gt' | 'ge';
type Arithmetic = 'add' | 'sub' | 'mul' | 'div' | 'mod' | 'and' | 'or' | 'xor';

/**
 * `shr` also cuts its result to the operation's width, which makes it the slice.
 * `select` has the index as its first operand, then one choice for each index value; past the last, it is 0.
 */
export type Operator = Comparison | Arithmetic | 'shl' | 'shr' | 'not' | 'parity' | 'concat' | 'select' | 'case';

/** Each bit of the result comes from the same bit of each operand. */
export const BITWISE: readonly Operator[] = ['not', 'and', 'or', 'xor'];

export function allOnes(width: number): number {
  return 2 ** width - 1;
}

export function checkWidth(width: number, owner: { toString(): string }): void {
  if (!Number.isInteger(width) || width < 1 || width > WIDEST) {
    throw mistake(`${owner} is ${width} bits wide; a signal has 1 to ${WIDEST} bits`);
  }
}

/** `operand` as a value of exactly `width` bits. `owner` is blamed if it is not one. */
export function toWidth(operand: Operand, width: number, owner: { toString(): string }): Value {
  if (!(operand instanceof Value)) {
    const isWhole = typeof operand === 'bigint' || Number.isSafeInteger(operand);
    if (isWhole && BigInt(operand) >> BigInt(width) === 0n) return numberOf(width, operand);
    throw mistake(`width mismatch: ${operand} does not fit the ${width} bits of ${owner}`);
  }
  if (operand.width === width) return operand;
  throw mistake(`width mismatch: ${owner} has ${width} bits but ${operand} has ${operand.width}`);
}

function numberOf(width: number, value: number | bigint): Value {
  if (width <= WIDEST_CONSTANT) return new Constant(width, Number(value));
  const lowWidth = WIDEST_CONSTANT * Math.ceil(width / WIDEST_CONSTANT / 2);
  const low = numberOf(lowWidth, BigInt.asUintN(lowWidth, BigInt(value)));
  return concat(numberOf(width - lowWidth, BigInt(value) >> BigInt(lowWidth)), low);
}

export abstract class Value {
  readonly width: number;

  constructor(width: number) {
    this.width = width;
  }

  abstract toString(): string;

  add(other: Operand): Value {
    return this.combine('add', other, this.width);
  }
  sub(other: Operand): Value {
    return this.combine('sub', other, this.width);
  }
  mul(other: Operand): Value {
    return this.combine('mul', other, this.width);
  }
  /** A division by zero gives 0, and so does its remainder. */
  div(other: Operand): Value {
    return this.combine('div', other, this.width);
  }
  mod(other: Operand): Value {
    return this.combine('mod', other, this.width);
  }
  and(other: Operand): Value {
    return this.combine('and', other, this.width);
  }
  or(other: Operand): Value {
    return this.combine('or', other, this.width);
  }
  xor(other: Operand): Value {
    return this.combine('xor', other, this.width);
  }
  not(): Value {
    return new Operation('not', [this], this.width);
  }

  eq(other: Operand): Value {
    return this.combine('eq', other, 1);
  }
  ne(other: Operand): Value {
    return this.combine('ne', other, 1);
  }
  lt(other: Operand): Value {
    return this.combine('lt', other, 1);
  }
  le(other: Operand): Value {
    return this.combine('le', other, 1);
  }
  gt(other: Operand): Value {
    return this.combine('gt', other, 1);
  }
  ge(other: Operand): Value {
    return this.combine('ge', other, 1);
  }

  /** Verilog's `^value`. */
  parity(): Value {
    return new Operation('parity', [this], 1);
  }

  shl(places: Operand): Value {
    return this.shift('shl', places, this.width);
  }
  shr(places: Operand): Value {
    return this.shift('shr', places, this.width);
  }

  /** Verilog's `value[high:low]`. */
  bits(high: number, low: number): Value {
    if (low < 0 || high < low || high >= this.width) {
      throw mistake(`${this} has ${this.width} bits, so [${high}:${low}] is out of range`);
    }
    return this.shift('shr', low, high - low + 1);
  }

  /** Verilog's `value[index]`. */
  bit(index: Operand): Value {
    return index instanceof Value ? this.shift('shr', index, 1) : this.bits(Number(index), Number(index));
  }

  private combine(operator: Arithmetic | Comparison, other: Operand, width: number): Value {
    return new Operation(operator, [this, toWidth(other, this.width, this)], width);
  }

  private shift(operator: 'shl' | 'shr', places: Operand, width: number): Value {
    const amount = places instanceof Value ? places : toWidth(places, WIDEST_CONSTANT, 'a shift');
    return new Operation(operator, [this, amount], width);
  }
}

export class Constant extends Value {
  readonly value: number;

  constructor(width: number, value: number) {
    super(width);
    this.value = value;
  }

  toString(): string {
    return `${this.width}'d${this.value}`;
  }
}

export class Operation extends Value {
  readonly operator: Operator;
  readonly operands: readonly Value[];

  constructor(operator: Operator, operands: readonly Value[], width: number) {
    super(width);
    this.operator = operator;
    this.operands = operands;
    checkWidth(width, this);
  }

  toString(depth = DEPTH_SHOWN): string {
    const shown = this.operands.slice(0, depth > 0 ? 4 : 0);
    const texts = shown.map((operand) => (operand instanceof Operation ? operand.toString(depth - 1) : `${operand}`));
    return `${this.operator}(${[...texts, ...(shown.length < this.operands.length ? ['…'] : [])].join(', ')})`;
  }
}

/** Verilog's `case` as a value. Its operands are the subject, of at most 32 bits, the default, and a value for each key. */
export class Case extends Operation {
  readonly keys: readonly number[];

  constructor(subject: Value, arms: ReadonlyMap<number, Value>, otherwise: Value) {
    super('case', [subject, otherwise].concat([...arms.values()]), otherwise.width);
    this.keys = [...arms.keys()];
  }
}

/** Verilog's sized literal: `constant(4, 9)` is `4'd9`. */
export function constant(width: number, value: number | bigint): Value {
  checkWidth(width, 'a constant');
  return toWidth(value, width, 'its constant');
}

/** Verilog's `{high, …, low}`. */
export function concat(...parts: Value[]): Value {
  const width = parts.reduce((sum, part) => sum + part.width, 0);
  return new Operation('concat', parts, width);
}

/** `choices[index]`, with one choice for every value of `index`. */
export function select(index: Value, width: number, choices: readonly Operand[]): Value {
  if (choices.length !== 2 ** index.width) {
    throw mistake(`${index} selects among ${2 ** index.width} choices, not ${choices.length}`);
  }
  const owner = { toString: () => `a choice of ${index}` };
  return new Operation('select', [index, ...choices.map((choice) => toWidth(choice, width, owner))], width);
}

/** Verilog's `condition ? ifTrue : ifFalse`. At least one side must have a width. */
export function mux(condition: Value, ifTrue: Operand, ifFalse: Operand): Value {
  const sized = ifTrue instanceof Value ? ifTrue : ifFalse;
  if (!(sized instanceof Value)) throw mistake(`the mux on ${condition} needs a constant() to give its width`);
  return select(toWidth(condition, 1, 'a condition'), sized.width, [ifFalse, ifTrue]);
}

/** A ROM: Verilog's `case` of constants in a function, with `otherwise` as its default. */
export function lookup(index: Value, width: number, table: readonly number[], otherwise = 0): Value {
  const missing = Math.max(0, 2 ** index.width - table.length);
  return select(index, width, [...table, ...new Array<number>(missing).fill(otherwise)]);
}
