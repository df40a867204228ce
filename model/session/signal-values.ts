// The value of a signal of any width, in the form that clients are given.

import type { Board } from '../board/board.ts';
import { InputError, quote } from '../errors.ts';
import { labelOf, valueFor } from '../kit/labels.ts';
import type { Signal } from '../kit/signal.ts';
import type { Value } from '../kit/value.ts';
import type { SignalValue } from './protocol.ts';

const WORD = 32;

export function read(board: Board, signal: Signal): SignalValue {
  return signal.width <= WORD ? board.peek(signal) : wideValue(board.peekBigInt(signal), signal.width);
}

export function wideValue(value: bigint, width: number): string {
  return `0x${value.toString(16).padStart(Math.ceil(width / 4), '0')}`;
}

export function labelFor(signal: Signal, value: SignalValue): string | undefined {
  return typeof value === 'number' ? labelOf(signal, value) : undefined;
}

/** The signal in pieces that are narrow enough to be watched, the highest first. */
export function watchable(signal: Signal): Value[] {
  const count = Math.ceil(signal.width / WORD);
  const piece = (n: number): Value => signal.bits(Math.min(signal.width, WORD * (n + 1)) - 1, WORD * n);
  return count === 1 ? [signal] : Array.from({ length: count }, (_, n) => piece(count - 1 - n));
}

/** What `read` gives when the signal has `goal`: a label, a number, or digits that may begin with `0x` or `0b`. */
export function goalFor(signal: Signal, goal: number | string): SignalValue {
  const isNumber = /^(\d+|0x[\da-f]+|0b[01]+)$/i.test(String(goal));
  if (signal.width <= WORD) return valueFor(signal, isNumber ? Number(goal) : goal);
  if (isNumber && BigInt(goal) >> BigInt(signal.width) === 0n) return wideValue(BigInt(goal), signal.width);
  throw new InputError(`${signal} cannot be ${quote(String(goal))}; use a whole number of up to ${signal.width} bits`);
}
