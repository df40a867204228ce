import fc from 'fast-check';
import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { Board, CHIP_NAMES } from '../../../model/index.ts';
import { Design } from '../../../model/kit/design.ts';
import { when } from '../../../model/kit/index.ts';
import { Simulator } from '../../../model/sim/simulator.ts';
import { COMPARISONS, chooser, freeRunningParts, tapes, withinRange } from './random-design.ts';

const RUNS = Number(process.env.RUNS ?? 300);

/** Runs `design` with and without the skip through `steps`, and gives how many cycles were jumped. */
function expectSameWithSkip(design, steps) {
  const sides = [true, false].map((skip) => {
    const simulator = new Simulator(design, { skip });
    const seen = { states: [], changes: 0 };
    simulator.watch(design.outputs, (changes) => {
      for (let n = 0; n < changes.length; n++) {
        seen.changes = (Math.imul(seen.changes, 31) + changes.cycle(n) * 7 + changes.value(n, 0)) | 0;
      }
    });
    for (const { cycles, input } of steps) {
      simulator.poke('input', input);
      simulator.run(cycles);
      seen.states.push(design.registers.map((register) => `${register} ${simulator.peekBigInt(register)}`).join());
    }
    return { seen, skipped: simulator.skippedCycles };
  });
  expect(sides[0].seen).toEqual(sides[1].seen);
  expect(sides[1].skipped).toBe(0);
  return sides[0].skipped;
}

/** Counters that wrap, turn round, are reloaded, and are compared with limits that move. */
function trickyDesign(tape, hasViews) {
  const choose = chooser(tape);
  const { below, pick } = choose;
  return new Design('tricky', (m) => {
    const input = m.input('input', 1);
    const { strobes } = freeRunningParts(m, choose);
    const width = pick([8, 12, 16, 18, 32, ...(hasViews ? [40] : [])]);
    const number = () =>
      pick([below(4), below(2 ** Math.min(width, 17)), 2 ** width - 1 - below(2 ** Math.min(width, 17))]);
    const counters = ['c0', 'c1', 'c2'].slice(below(3)).map((name) => m.reg(name, width, number()));
    const limit = m.reg('limit', width, number());
    const mode = m.reg('mode', 1, 0);
    const alarm = m.outputReg('alarm', 2, 0);

    // A view is a counter with an offset, with its sign flipped, or only some of its bits.
    const low = below(width);
    const views = [
      (counter) => counter.add(number()),
      (counter) => counter.xor(2 ** (width - 1)),
      (counter) => counter.shr(low),
      (counter) => counter.and(below(2 ** Math.min(width, 6))),
      (counter) => counter.and(2 ** low),
    ];
    const view = (value) => (hasViews && below(2) ? pick(views)(value) : value);
    const comparison = () =>
      view(pick(counters))[pick(COMPARISONS)](pick([number(), number(), view(limit), view(pick(counters))]));
    const event = () => view(pick(counters)).eq(pick([number(), limit, pick(counters.filter((_, n) => n > 0)) ?? 3]));
    const range = () => withinRange(view(pick(counters)), choose, number);
    const condition = () => pick([comparison, range, event, event, () => pick([input, mode]), () => pick(strobes)])();
    const step = (counter) => counter.set(counter[pick(['add', 'add', 'sub'])](pick([1, 1, 1, 3, 200])));
    for (const counter of counters) {
      m.always(() => {
        when(pick([input, mode.not(), ...strobes]), () => step(counter));
        for (let count = below(3); count > 0; count--) {
          when(condition(), () => (below(2) ? counter.set(number()) : step(counter)));
        }
      });
    }
    m.always(() => {
      when(condition(), () => limit.set(number())).elseWhen(condition(), () => limit.set(number()));
      when(condition(), () => mode.set(mode.not()));
      when(event(), () => alarm.set(pick([alarm.add(1), 1]))).elseWhen(condition(), () => alarm.set(2));
    });
  });
}

test.for([false, true])('the skip changes nothing in random designs made to fool it, with views: %s', (hasViews) => {
  const steps = fc.array(fc.record({ cycles: fc.integer({ min: 1, max: 300_000 }), input: fc.nat(1) }), {
    minLength: 2,
    maxLength: 4,
  });
  let designsSkipped = 0;
  const property = fc.property(tapes(200), fc.noBias(steps), (tape, steps) => {
    if (expectSameWithSkip(trickyDesign(tape, hasViews), steps) > 0) designsSkipped++;
  });
  fc.assert(property, { numRuns: RUNS });
  expect(designsSkipped).toBeGreaterThan(RUNS / (hasViews ? 5 : 3));
});

test('a timer that is tested for a range is skipped, before, inside and after it', () => {
  const design = new Design('top', (m) => {
    m.input('input', 1);
    const count = m.reg('count', 24, 0);
    m.output('pulse', count.ge(300_000).and(count.le(600_000)));
    m.always(() => count.set(count.add(1)));
  });
  expect(expectSameWithSkip(design, [{ cycles: 1_500_000, input: 0 }])).toBeGreaterThan(1_300_000);
});

test('a counter reset that looks like a step is not taken for one', () => {
  // The first load writes the very value that counting has just given. It comes at each moment in turn, so once it
  // falls in the period that the skip examines.
  for (let load = 12_500; load < 12_600; load++) {
    const design = new Design('top', (m) => {
      m.input('input', 1);
      const [phase, time, count] = [m.reg('phase', 4, 0), m.reg('time', 24, 0), m.reg('count', 24, 0)];
      m.output('done', count.eq(0xffffff));
      m.always(() => {
        phase.set(phase.add(1));
        when(phase.eq(0), () => count.set(count.add(1)));
        when(phase.eq(8).and(time.gt(load - 2)), () => count.set(load));
        when(phase.eq(15), () => time.set(time.add(1)));
      });
    });
    const steps = [200_000, 4000].map((cycles) => ({ cycles, input: 0 }));
    expect(expectSameWithSkip(design, steps)).toBeGreaterThan(0);
  }
});

test('a limit that is a word of a memory is not taken for constant', () => {
  const design = new Design('top', (m) => {
    m.input('input', 1);
    const [phase, count, hit] = [m.reg('phase', 1, 0), m.reg('count', 20, 0), m.outputReg('hit', 1, 0)];
    const limits = m.memory('limits', 20, 2);
    m.always(() => {
      phase.set(phase.not());
      count.set(count.add(1));
      when(phase, () => limits.write(1, 900_001)).otherwise(() => limits.write(1, 500_001));
      when(count.eq(limits.words[1]).and(count.gt(1)), () => hit.set(1));
    });
  });
  expectSameWithSkip(design, [{ cycles: 800_000, input: 0 }]);
});

test.for(CHIP_NAMES)('the skip changes nothing in the %s chip, for random scripts cut at random cycles', (name) => {
  const { buttons } = getChip(name);
  const gap = fc.oneof(fc.nat(300), fc.nat(40_000), fc.nat(1_500_000));
  const step = fc.record({
    cycles: gap,
    action: fc.constantFrom('tap', 'tap', 'press', 'release'),
    button: fc.constantFrom(...buttons, ...buttons.filter((button) => button !== 'reset')),
  });
  let skipped = 0;
  const property = fc.property(
    fc.constantFrom(0, 0, 3),
    fc.array(fc.noBias(step), { minLength: 6, maxLength: 16 }),
    (shift, steps) => {
      const [fast, slow] = [true, false].map((skip) => {
        const board = new Board({ chip: getChip(name, shift), skip });
        const seen = [];
        board.on('pins', (...change) => seen.push(change.join()));
        for (const { cycles, action, button } of [...steps, { cycles: 5_100_000, action: 'tap', button: 'up' }]) {
          board.run(cycles);
          seen.push(board.snapshot().simulator.state.join());
          board[button === 'reset' ? 'tap' : action](button);
        }
        skipped += board.skippedCycles;
        return seen.join('\n');
      });
      expect(fast).toBe(slow);
    },
  );
  fc.assert(property, { numRuns: Math.ceil(RUNS / 12) });
  expect(skipped).toBeGreaterThan(RUNS * 100_000);
});

test('cycle counts stay exact past 2³², and an idle hour is almost all jumped', () => {
  const board = new Board();
  board.run('3600s');
  expect(board.cycle).toBe(36e9);
  expect(board.skippedCycles / board.cycle).toBeGreaterThan(0.99);
  const stepped = new Board({ skip: false });
  // The LFSR's period is 255 cycles, and the timer's 5,000,000.
  stepped.run(36e9 % 255);
  expect(board.peek('food_lfsr.lfsr')).toBe(stepped.peek('food_lfsr.lfsr'));
  expect(board.peek('game_timer.count')).toBe(499_999);
});
