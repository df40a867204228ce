import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Design } from '../../../model/kit/design.ts';
import { concat, constant, lookup, mux, select, when } from '../../../model/kit/index.ts';
import { Simulator } from '../../../model/sim/simulator.ts';
import { Interpreter } from './interpreter.ts';
import { randomDesign, tapes } from './random-design.ts';

test.for([
  ['add wraps', (a) => a.add(0x50), 0x04],
  ['sub wraps', (a) => a.sub(0xb5), 0xff],
  ['mul wraps', (a) => a.mul(3), 0x1c],
  ['div', (a) => a.div(7), 25],
  ['mod by zero', (a) => a.mod(0), 0],
  [
    'a value of over 32 bits',
    (a) =>
      concat(a, constant(60, 2n ** 60n - 1n))
        .add(1)
        .bits(67, 60),
    0xb5,
  ],
  ['not', (a) => a.not(), 0x4b],
  ['parity', (a) => a.or(1).parity(), 1],
  ['shl drops the high bits', (a) => a.shl(2), 0xd0],
  ['shr', (a) => a.shr(constant(2, 3)), 0x16],
  ['bits', (a) => a.bits(5, 2), 0b1101],
  ['bit', (a) => a.bit(constant(3, 7)), 1],
  ['concat puts the first part on top', (a) => concat(a, constant(16, 0), a), 0xb40000b4],
  ['comparison is unsigned', (a) => concat(a, constant(24, 0)).gt(1), 1],
  ['mux', (a) => mux(a.bit(2), a, 7), 0xb4],
  ['select', (a) => select(a.bits(3, 2), 8, [1, a, 3, 4]), 0xb4],
  ['lookup past its table', (a) => lookup(a.bits(2, 0), 4, [1, 2], 9), 9],
])('with a = 0xb4: %s', ([, make, expected]) => {
  const simulator = new Simulator(new Design('top', (m) => m.output('out', make(m.input('a', 8)))));
  simulator.poke('a', 0xb4);
  expect(simulator.peek('out')).toBe(expected);
});

const steps = fc.array(
  fc.record({
    cycles: fc.integer({ min: 1, max: 40 }),
    input: fc.constantFrom('a', 'a', 'b', 'b', 'b', 'rst_n'),
    value: fc.nat(255),
  }),
  { minLength: 4, maxLength: 10 },
);

test('random designs run compiled as they do interpreted, in every signal and every logged change', () => {
  const property = fc.property(tapes(2500), steps, (tape, steps) => {
    const design = randomDesign(tape);
    const [compiled, interpreter] = [new Simulator(design), new Interpreter(design)];
    const [logged, expected] = [[], []];
    compiled.watch(design.outputs, (changes) => {
      for (let n = 0; n < changes.length; n++) {
        logged.push([changes.cycle(n), design.outputs.map((_, column) => changes.value(n, column)).join()]);
      }
    });
    for (const { cycles, input, value } of steps) {
      const signal = design.signal(input);
      for (const side of [compiled, interpreter]) {
        side.poke(design.resetPin, 1);
        side.poke(signal, value % 2 ** signal.width);
      }
      for (let cycle = compiled.cycle; cycle < compiled.cycle + cycles; cycle++) {
        interpreter.edge();
        const outputs = design.outputs.map((output) => interpreter.peek(output)).join();
        if (outputs !== expected.at(-1)?.[1]) expected.push([cycle, outputs]);
      }
      compiled.run(cycles);
      const stateOf = (side) => design.signals.map((signal) => `${signal} ${side.peek(signal)}`).join('\n');
      expect(stateOf(compiled)).toBe(stateOf(interpreter));
    }
    expect(logged).toEqual(expected);
  });
  fc.assert(property, { numRuns: Number(process.env.RUNS ?? 400) });
});

test('a when() that is continued in separate calls keeps every branch', () => {
  const design = new Design('top', (m) => {
    const [a, r] = [m.input('a', 2), m.outputReg('r', 2, 0)];
    m.always(() => {
      const chain = when(a.eq(0), () => r.set(1));
      chain.elseWhen(a.eq(1), () => r.set(2));
      chain.otherwise(() => r.set(3));
    });
  });
  const simulator = new Simulator(design);
  const results = [0, 1, 2].map((a) => {
    simulator.poke('a', a);
    simulator.run(1);
    return simulator.peek('r');
  });
  expect(results).toEqual([1, 2, 3]);
});

test('logic that is shared at each of 20,000 levels is compiled once', () => {
  const STEPS = 20_000;
  const design = new Design('top', (m) => {
    const crc = m.outputReg('crc', 32, 1);
    let next = crc;
    for (let n = 0; n < STEPS; n++) next = mux(next.bit(0), next.shr(1).xor(0xedb88320), next.shr(1));
    m.always(() => crc.set(next));
  });
  const simulator = new Simulator(design);
  simulator.run(2);
  let expected = 1;
  for (let n = 0; n < 2 * STEPS; n++) expected = ((expected >>> 1) ^ (expected & 1 ? 0xedb88320 : 0)) >>> 0;
  expect(simulator.peek('crc')).toBe(expected);
});
