// Random circuits. Each is built by reading choices from a tape of numbers, so that fast-check can shrink it.

import fc from 'fast-check';
import { Design } from '../../../model/kit/design.ts';
import { concat, constant, lookup, mux, select, when } from '../../../model/kit/index.ts';

export const tapes = (length) =>
  fc.noBias(fc.array(fc.integer({ min: 0, max: 2 ** 32 - 1 }), { minLength: length, maxLength: length }));

export function chooser(tape) {
  let position = 0;
  const below = (limit) => (tape[position++] ?? 0) % limit;
  return { below, pick: (options) => options[below(options.length)] };
}

export const COMPARISONS = ['eq', 'ne', 'lt', 'le', 'gt', 'ge'];
const WIDTHS = [1, 1, 1, 2, 3, 4, 8, 13, 31, 32];

function resize(value, width) {
  if (value.width === width) return value;
  return value.width > width ? value.bits(width - 1, 0) : concat(constant(width - value.width, 0), value);
}

/** The range may be empty. */
export function withinRange(value, { below, pick }, number = () => below(2 ** value.width)) {
  const [one, other] = [value[pick(['ge', 'gt'])](number()), value[pick(['lt', 'le'])](number())];
  return below(2) ? one.and(other) : other.and(one);
}

function expressionMaker({ below, pick }, signals, memories) {
  const make = (width, depth = 2) => {
    const leaves = [
      () => constant(width, pick([0, 2 ** width - 1, below(2 ** width)])),
      () => resize(pick(signals), width),
      () => pick(signals.filter((signal) => signal.width === width)) ?? constant(width, 1),
    ];
    if (depth === 0) return pick(leaves)();
    const inner = (innerWidth = width) => make(innerWidth, depth - 1);
    const other = pick(WIDTHS);
    const low = below(other);
    return pick([
      ...leaves,
      ...leaves.slice(1),
      () => inner()[pick(['add', 'sub', 'and', 'or', 'xor'])](inner()),
      () => inner().not(),
      () => inner()[pick(['shl', 'shr'])](below(2) ? below(32) : inner(1 + below(5))),
      () => resize(inner(other)[pick(COMPARISONS)](inner(other)), width),
      () => resize(inner(other).parity(), width),
      () => resize(inner(other).bits(low + below(other - low), low), width),
      () => resize(inner(other).bit(inner(3)), width),
      () => resize(concat(inner(3), inner(1), inner(8)), width),
      () => mux(inner(1), inner(), inner()),
      () => select(inner(2), width, [inner(), inner(), inner(), inner()]),
      () => lookup(inner(2), width, [below(2 ** width), below(2 ** width)], below(2 ** width)),
      () => resize(inner(other)[pick(['add', 'sub'])](inner(other)), width)[pick(['add', 'sub'])](inner()),
      () => {
        const [one, another] = [pick(signals), pick(signals)];
        return resize(one.ge(below(2 ** one.width)).and(another.lt(below(2 ** another.width))), width);
      },
      () => resize(withinRange(pick(signals), { below, pick }), width),
      () => {
        const index = inner(2);
        const table = () =>
          lookup(
            index,
            width,
            [0, 1, 2, 3].map(() => below(2 ** width)),
          );
        const operator = pick(['add', 'sub', 'and', 'xor', 'div', 'mod']);
        return mux(table().bit(0), table()[operator](pick([table(), below(2 ** width), inner()])), table());
      },
      () => (memories.length > 0 ? resize(pick(memories).read(inner(2)), width) : inner()),
    ])();
  };
  return make;
}

/** Two dividers and an LFSR, which the simulator treats specially, and the strobes that they give. */
export function freeRunningParts(m, { below }) {
  const [one, other, noise, pulse] = [
    m.reg('one', 3, 0),
    m.reg('other', 3, 0),
    m.reg('noise', 3, 1),
    m.reg('pulse', 1, 0),
  ];
  m.always(() => {
    one.set(mux(one.eq(1 + below(6)), 0, one.add(1)));
    pulse.set(one.eq(1));
    when(other.eq(1 + below(6)), () => other.set(0)).otherwise(() => other.set(other.add(1)));
    noise.set(concat(noise.bits(1, 0), noise.and(6).parity()));
  });
  return { noise, strobes: [pulse, m.wire('sample', other.eq(1)), one.ne(0)] };
}

export function randomDesign(tape) {
  const choose = chooser(tape);
  const { below, pick } = choose;
  return new Design('random', (m) => {
    const { noise, strobes } = freeRunningParts(m, choose);
    const registers = Array.from({ length: pick([2, 4, 6, 9, 40]) }, (_, n) => {
      const width = pick(WIDTHS);
      return m.reg(`r${n}`, width, below(2 ** width));
    });
    const state = m.stateMachine('state', ['A', 'B', 'C']);
    const memory = m.memory('memory', 8, 4, [5]);
    const signals = [m.input('a', 1), m.input('b', 8), noise, state, ...registers];
    const expression = expressionMaker(choose, signals, [memory]);
    for (let n = 0; n < 3; n++) signals.push(m.output(`w${n}`, expression(pick(WIDTHS))));

    const write = (target) => {
      if (target === memory) return memory.write(expression(2), expression(8));
      target.set(
        pick([() => 0, () => target.add(1), () => expression(target.width), () => expression(target.width)])(),
      );
    };
    const block = (targets, depth) => () => {
      for (let count = 1 + below(3); count > 0; count--) {
        const body = block(targets, depth - 1);
        const condition = () => (below(3) === 0 ? pick(strobes) : expression(1));
        const branches = [
          () => when(condition(), body),
          () => when(condition(), body).otherwise(body),
          () => when(condition(), body).elseWhen(condition(), body),
          () => state.match({ A: body, C: body }),
        ];
        pick([() => write(pick(targets)), () => write(pick(targets)), ...(depth > 0 ? branches : [])])();
      }
    };
    const blip = m.outputReg('blip', 2, 0);
    m.always(() => {
      blip.set(expression(2, 0));
      when(pick(strobes), () => blip.set(expression(2, 0)));
    });
    const undriven = [state, memory, ...registers];
    const depth = registers.length > 9 ? 1 : 2;
    while (undriven.length > 0) {
      const targets = undriven.splice(0, 1 + below(2 * depth - 1));
      m.always(() => {
        block(targets, depth)();
        // The kit refuses a register that no statement sets.
        when(constant(1, 0), () => targets.forEach(write));
      });
    }
  });
}
