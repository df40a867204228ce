// Arithmetic on numbers of any width, as words with the lowest first. For one word, each comes down to one term.
// A result may have stray bits above the width of its operands.

import { WORD_BITS } from '../layout.ts';
import { bitLength, isConstant, lowBits, type Term } from './term.ts';
import type { Terms } from './terms.ts';

type Words = readonly Term[];

export class Arithmetic {
  private readonly terms: Terms;

  constructor(terms: Terms) {
    this.terms = terms;
  }

  add(a: Words, b: Words): Term[] {
    const { terms } = this;
    if (a.length === 1) return [terms.add(a[0], b[0])];
    let carry = terms.zero;
    return a.map((word, n) => {
      const sum = terms.add(terms.add(word, b[n]), carry);
      carry = this.carryOf(word, b[n], carry);
      return sum;
    });
  }

  sub(a: Words, b: Words): Term[] {
    const { terms } = this;
    if (a.length === 1) return [terms.sub(a[0], b[0])];
    let borrow = terms.zero;
    return a.map((word, n) => {
      const partial = terms.sub(word, b[n]);
      const difference = terms.sub(partial, borrow);
      borrow = terms.or(terms.lt(word, b[n]), terms.lt(partial, borrow));
      return difference;
    });
  }

  mul(a: Words, b: Words): Term[] {
    const { terms } = this;
    if (a.length === 1) return [terms.mul(a[0], b[0])];
    const product = a.map(() => terms.zero);
    for (const [row, word] of a.entries()) {
      let carry = terms.zero;
      for (let n = 0; row + n < a.length && word !== terms.zero; n++) {
        const earlier = product[row + n];
        product[row + n] = terms.add(terms.add(terms.mul(word, b[n]), earlier), carry);
        carry = terms.carry(word, b[n], earlier, carry);
      }
    }
    return product;
  }

  div(a: Words, b: Words): Term[] {
    return this.unlessZero(b, (divisor) => this.quotient(a, divisor));
  }

  mod(a: Words, b: Words): Term[] {
    return this.unlessZero(b, (divisor) => this.sub(a, this.mul(this.quotient(a, divisor), divisor)));
  }

  eq(a: Words, b: Words): Term {
    const { terms } = this;
    return a.reduce((all, word, n) => terms.and(all, terms.eq(word, b[n])), terms.one);
  }

  lt(a: Words, b: Words): Term {
    const { terms } = this;
    if (a.length === 1) return terms.lt(a[0], b[0]);
    return a.reduce(
      (below, word, n) => terms.or(terms.lt(word, b[n]), terms.and(terms.eq(word, b[n]), below)),
      terms.zero,
    );
  }

  parity(a: Words): Term {
    return this.terms.apply('popcnt', [a.reduce((all, word) => this.terms.xor(all, word))], lowBits(6));
  }

  /** One word that equals `a` if that is below `limit`, and whether it is. */
  narrow(a: Words, limit: number): [word: Term, isInRange: Term] {
    const { terms } = this;
    return [a[0], this.lt(a, [terms.constant(limit), ...a.slice(1).fill(terms.zero)])];
  }

  /** Shifts by whole words in steps of 1, 2, 4 and so on, and then by the bits that are left. */
  shift(direction: 'shl' | 'shr', a: Words, amount: Words): Term[] {
    const { terms } = this;
    const steps = bitLength(a.length - 1);
    const [places, isInRange] = this.narrow(amount, WORD_BITS << steps);
    const towards = direction === 'shl' ? -1 : 1;
    let words = a;
    for (let step = 0; step < steps; step++) {
      const moves = terms.mask(terms.shr(places, terms.constant(5 + step)), 1);
      words = words.map((word, n, all) => terms.ifElse(moves, all[n + (towards << step)] ?? terms.zero, word));
    }
    const bits = terms.mask(places, WORD_BITS - 1);
    const back = direction === 'shl' ? 'shr' : 'shl';
    return words.map((word, n) => {
      // The neighbour moves 32 − bits, which takes two shifts, since one cannot move by 32.
      const neighbour = terms[back](words[n + towards] ?? terms.zero, terms.one);
      const spilled = terms[back](neighbour, terms.xor(bits, terms.constant(WORD_BITS - 1)));
      return terms.ifElse(isInRange, terms.or(terms[direction](word, bits), spilled), terms.zero);
    });
  }

  /** For a step by a constant or a single bit it is a plain comparison, which lets the idle skip follow a wide counter. */
  private carryOf(a: Term, b: Term, carry: Term): Term {
    const { terms } = this;
    const step = b === terms.zero ? carry : carry === terms.zero ? b : undefined;
    if (step && isConstant(step)) return terms.lt(terms.constant(~step.ones), a);
    return step?.ones === 1 ? terms.and(step, terms.eq(a, terms.constant(-1))) : terms.carry(a, terms.one, b, carry);
  }

  private unlessZero(b: Words, divide: (divisor: Words) => Words): Term[] {
    const { terms } = this;
    const isZero = this.narrow(b, 1)[1];
    const result = divide([terms.or(b[0], isZero), ...b.slice(1)]);
    return result.map((word) => terms.ifElse(isZero, terms.zero, word));
  }

  private quotient(a: Words, b: Words): Term[] {
    const { terms } = this;
    const { zero } = terms;
    const all = lowBits(WORD_BITS);
    if (b.slice(1).every((word) => word === zero)) {
      let rest = zero;
      const digits = a.toReversed().map((word) => {
        const digit =
          rest === zero
            ? terms.apply('div', [word, b[0]], lowBits(bitLength(word.ones)))
            : terms.apply('divLow', [rest, word, zero, b[0]], all);
        rest = terms.sub(word, terms.mul(digit, b[0]));
        return digit;
      });
      return digits.reverse();
    }
    if (a.length > 2) return this.quotientByBits(a, b);
    return (['divLow', 'divHigh'] as const).map((half) => terms.apply(half, [a[1], a[0], b[1], b[0]], all));
  }

  /** Long division, a bit at a time. The remainder never exceeds the part of `a` seen so far, so it always fits. */
  private quotientByBits(a: Words, b: Words): Term[] {
    const { terms } = this;
    const quotient = a.map(() => terms.zero);
    let rest: Words = quotient.slice();
    for (let position = a.length * WORD_BITS - 1; position >= 0; position--) {
      const [n, bit] = [position >> 5, terms.constant(position & 31)];
      const doubled = this.shift('shl', rest, [terms.one]);
      doubled[0] = terms.or(doubled[0], terms.mask(terms.shr(a[n], bit), 1));
      const isTooSmall = this.lt(doubled, b);
      rest = this.sub(doubled, b).map((word, place) => terms.ifElse(isTooSmall, doubled[place], word));
      quotient[n] = terms.or(quotient[n], terms.shl(terms.not(isTooSmall), bit));
    }
    return quotient;
  }
}
