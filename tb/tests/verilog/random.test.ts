import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tapes } from '../kit/random-design.ts';
import { PORTS, randomVerilog } from './random-verilog.ts';
import { icarusLines, ourLines, read, simulatorOf } from './support.ts';

const RUNS = Number(process.env.RUNS ?? 40);

const stepsOf = (cycles, count) =>
  fc.noBias(
    fc.array(fc.record({ cycles, ui_in: fc.nat(255), rst_n: fc.constantFrom(1, 1, 1, 1, 1, 1, 1, 0) }), {
      minLength: count,
      maxLength: count,
    }),
  );

/** Gives how many cycles the skip jumped. */
async function expectAsIcarus({ text, names }, steps) {
  const [expected, reading] = await Promise.all([icarusLines(text, names, steps), read(text)]);
  const simulators = [false, true].map((skip) => simulatorOf(reading, skip));
  for (const simulator of simulators) {
    const lines = ourLines(simulator, names, steps);
    const wrong = expected.findIndex((line, n) => line !== lines[n]);
    expect(lines[wrong], `line ${wrong} from\n${text}`).toBe(expected[wrong]);
    expect(lines).toHaveLength(expected.length);
  }
  return simulators[1].skippedCycles;
}

test('random Verilog runs as it does in Icarus, in every signal', async () => {
  const property = fc.asyncProperty(tapes(6000), stepsOf(fc.integer({ min: 1, max: 4 }), 40), async (tape, steps) => {
    await expectAsIcarus(randomVerilog(tape, false), steps);
  });
  await fc.assert(property, { numRuns: RUNS, endOnFailure: true });
});

test('random Verilog that mostly idles runs as it does in Icarus, with the skip and without', async () => {
  const runs = Math.ceil(RUNS / 8);
  let designsSkipped = 0;
  const property = fc.asyncProperty(
    tapes(6000),
    stepsOf(fc.integer({ min: 40_000, max: 80_000 }), 3),
    async (tape, steps) => {
      if ((await expectAsIcarus(randomVerilog(tape, true), steps)) > 0) designsSkipped++;
    },
  );
  await fc.assert(property, { numRuns: runs, endOnFailure: true });
  expect(designsSkipped).toBeGreaterThan(runs / 2);
});

test('a design that is too large for one function runs as it does in Icarus', async () => {
  const parts = fc.array(tapes(6000), { minLength: 12, maxLength: 12 });
  const property = fc.asyncProperty(parts, stepsOf(fc.integer({ min: 1, max: 4 }), 40), async (partTapes, steps) => {
    const modules = partTapes.map((tape) => randomVerilog(tape, false));
    const instances = modules.map(
      (_, n) => `wire [7:0] out${n}; part${n} u${n} (clk, rst_n, ena, ui_in, uio_in, out${n}, , );`,
    );
    const top = `module top (${PORTS}); ${instances.join('\n')}
      assign {uo_out, uio_out, uio_oe} = {${modules.map((_, n) => `out${n}`).join(' ^ ')}, 16'd0}; endmodule\n`;
    const text = top + modules.map(({ text }, n) => text.replace('module top', `module part${n}`)).join('');
    await expectAsIcarus(
      { text, names: modules.flatMap(({ names }, n) => names.map((name) => `u${n}.${name}`)) },
      steps,
    );
  });
  await fc.assert(property, { numRuns: Math.ceil(RUNS / 40), endOnFailure: true });
});
