// Cutting, joining and extending values, which the kit has no need of.

import { bitsToCount } from '../../kit/signal.ts';
import { concat, constant, Operation, type Value } from '../../kit/value.ts';

export function zeros(width: number): Value {
  return constant(width, 0);
}

export function ones(width: number): Value {
  return zeros(width).not();
}

/** `parts` come lowest first, and there may be too many to spread. */
export function joined(parts: readonly Value[]): Value {
  const width = parts.reduce((sum, part) => sum + part.width, 0);
  return parts.length === 1 ? parts[0] : new Operation('concat', parts.toReversed(), width);
}

export function part(value: Value, low: number, width: number): Value {
  return width === value.width ? value : value.bits(low + width - 1, low);
}

/** `whole`, with `piece` in place of its bits from `low` up. */
export function spliced(whole: Value, low: number, piece: Value): Value {
  const high = low + piece.width;
  const below = low > 0 ? [part(whole, 0, low)] : [];
  return joined([...below, piece, ...(high < whole.width ? [part(whole, high, whole.width - high)] : [])]);
}

export function signOf(value: Value): Value {
  return part(value, value.width - 1, 1);
}

export function repeated(bit: Value, count: number): Value {
  return joined(new Array<Value>(count).fill(bit));
}

/** Cuts or extends a value to `width`. */
export function resized(value: Value, width: number, isSigned = false): Value {
  const more = width - value.width;
  if (more <= 0) return part(value, 0, width);
  return concat(isSigned ? repeated(signOf(value), more) : zeros(more), value);
}

export function isNonZero(value: Value): Value {
  return value.width === 1 ? value : value.ne(0);
}

/**
 * An index for a read among `count` things. Out of range, Verilog gives x, for which any value may stand. So the index
 * is cut to the bits that it needs, as in the synthesized chip and in Verilator.
 */
export function indexAmong(count: number, index: Value, isSigned = false): Value {
  return resized(index, bitsToCount(count), isSigned);
}
