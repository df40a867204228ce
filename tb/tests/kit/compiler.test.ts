import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Design } from '../../../model/kit/design.ts';
import { concat, constant, lookup, mux, select } from '../../../model/kit/index.ts';
import { Simulator } from '../../../model/sim/simulator.ts';
import { Interpreter } from './interpreter.ts';
import { randomDesign, tapes } from './random-design.ts';

test.for([
  ['add wraps', (a) => a.add(0x50), 0x04],
  ['sub wraps', (a) => a.sub(0xb5), 0xff],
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
