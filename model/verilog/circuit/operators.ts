// Yosys's operator cells, in the kit's unsigned arithmetic. Each cell says how wide and how signed its operands are,
// so Verilog's rules for that have been applied already.

import { type Comparison, constant, mux, Operation, type Value } from '../../kit/value.ts';
import { indexAmong, isNonZero, ones, part, repeated, resized, signOf, zeros } from './values.ts';

export interface Operands {
  readonly a: Value;
  /** For a unary operator, the same as `a`. */
  readonly b: Value;
  readonly isSignedA: boolean;
  readonly isSignedB: boolean;
  /** Of the result. */
  readonly width: number;
}

/** Its result may be of any width, and is then cut or filled with zeros. */
type Operator = (operands: Operands) => Value;
type Binary = (a: Value, b: Value, isSigned: boolean) => Value;

function atWidth(widthFor: (operands: Operands) => number, apply: Binary): Operator {
  return (operands) => {
    const [width, isSigned] = [widthFor(operands), operands.isSignedA && operands.isSignedB];
    return apply(resized(operands.a, width, isSigned), resized(operands.b, width, isSigned), isSigned);
  };
}

/** For an operator whose low bits depend on the operands' low bits alone. */
function wrapping(apply: Binary): Operator {
  return atWidth(({ width }) => width, apply);
}

/** With the sign bits flipped, signed numbers are in the order of unsigned ones. */
function comparison(relation: Comparison): Operator {
  return atWidth(
    ({ a, b }) => Math.max(a.width, b.width),
    (a, b, isSigned) => {
      const flip = 1n << BigInt(a.width - 1);
      return isSigned && relation !== 'eq' && relation !== 'ne' ? a.xor(flip)[relation](b.xor(flip)) : a[relation](b);
    },
  );
}

function negated(value: Value): Value {
  return zeros(value.width).sub(value);
}

function negatedIf(condition: Value, value: Value): Value {
  return mux(condition, negated(value), value);
}

/** A quotient is rounded towards zero, so a remainder has the sign of the dividend. */
function division(operator: 'div' | 'mod'): Operator {
  return atWidth(
    ({ a, b, width }) => Math.max(a.width, b.width, width),
    (a, b, isSigned) => {
      if (!isSigned) return a[operator](b);
      const magnitude = negatedIf(signOf(a), a)[operator](negatedIf(signOf(b), b));
      return negatedIf(operator === 'div' ? signOf(a).xor(signOf(b)) : signOf(a), magnitude);
    },
  );
}

function shiftLeft({ a, b, isSignedA, width }: Operands): Value {
  return resized(a, width, isSignedA).shl(b);
}

function shiftRight({ a, b, isSignedA, width }: Operands): Value {
  return new Operation('shr', [resized(a, Math.max(a.width, width), isSignedA), b], width);
}

function shiftRightKeepingSign(operands: Operands): Value {
  if (!operands.isSignedA) return shiftRight(operands);
  const a = resized(operands.a, Math.max(operands.a.width, operands.width), true);
  const signs = repeated(signOf(a), a.width);
  return a.xor(signs).shr(operands.b).xor(signs);
}

/** For a write to a part with a variable base, which may be negative. */
function shiftEitherWay(operands: Operands, right = shiftRight(operands)): Value {
  const { b, isSignedB } = operands;
  return isSignedB ? mux(signOf(b), shiftLeft({ ...operands, b: negated(b) }), right) : right;
}

/** A read of such a part. With a negative base, some bits of a longer part are still in range. */
function selectPart(operands: Operands): Value {
  const { a, b, isSignedB, width } = operands;
  const unsigned = { ...operands, isSignedA: false };
  const right = shiftRight({ ...unsigned, b: indexAmong(a.width, b, isSignedB) });
  return width === 1 ? right : shiftEitherWay(unsigned, right);
}

function power({ a, b, isSignedA, isSignedB, width }: Operands): Value {
  const base = resized(a, Math.max(a.width, width), isSignedA);
  let [result, square] = [constant(base.width, 1), base];
  for (let bit = 0; bit < b.width; bit++) {
    result = result.mul(mux(part(b, bit, 1), square, 1));
    square = square.mul(square);
  }
  // With a negative exponent, only 1 and −1 give anything but 0.
  const isUnit = isSignedA ? base.eq(1).or(base.eq(ones(base.width))) : base.eq(1);
  return isSignedB ? mux(signOf(b).and(isUnit.not()), 0, result) : result;
}

export const OPERATORS: Readonly<Record<string, Operator>> = {
  $pos: wrapping((a) => a),
  $neg: wrapping(negated),
  $not: wrapping((a) => a.not()),
  $and: wrapping((a, b) => a.and(b)),
  $or: wrapping((a, b) => a.or(b)),
  $xor: wrapping((a, b) => a.xor(b)),
  $xnor: wrapping((a, b) => a.xor(b).not()),
  $add: wrapping((a, b) => a.add(b)),
  $sub: wrapping((a, b) => a.sub(b)),
  $mul: wrapping((a, b) => a.mul(b)),
  $div: division('div'),
  $mod: division('mod'),
  $pow: power,
  $eq: comparison('eq'),
  $eqx: comparison('eq'),
  $ne: comparison('ne'),
  $nex: comparison('ne'),
  $lt: comparison('lt'),
  $le: comparison('le'),
  $gt: comparison('gt'),
  $ge: comparison('ge'),
  $shl: shiftLeft,
  $sshl: shiftLeft,
  $shr: shiftRight,
  $sshr: shiftRightKeepingSign,
  $shift: shiftEitherWay,
  $shiftx: selectPart,
  $reduce_and: ({ a }) => a.eq(ones(a.width)),
  $reduce_or: ({ a }) => isNonZero(a),
  $reduce_bool: ({ a }) => isNonZero(a),
  $reduce_xor: ({ a }) => a.parity(),
  $reduce_xnor: ({ a }) => a.parity().not(),
  $logic_not: ({ a }) => isNonZero(a).not(),
  $logic_and: ({ a, b }) => isNonZero(a).and(isNonZero(b)),
  $logic_or: ({ a, b }) => isNonZero(a).or(isNonZero(b)),
};
