import fc from 'fast-check';
import { expect, test } from 'vitest';
import { spi_driver } from '../../../model/chip/spi_driver.ts';
import { bench } from './bench.ts';

const fresh = bench(spi_driver);

/** Words that share one low CS, and the cycles to wait before them. */
const burst = fc.record({ pause: fc.nat(25), words: fc.array(fc.nat(0xffff), { minLength: 1, maxLength: 4 }) });
const bursts = fc.array(burst, { minLength: 1, maxLength: 3 });

/** Hands the driver its words. Returns every change of a pin, as `{ ns, pin, level }`. */
function send(toSend) {
  const module = fresh();
  const levels = { MAX_DIN: 0, MAX_CLK: 0, MAX_CS: 1 };
  const edges = [];
  let cycle = 0;
  const clock = (inputs) => {
    module.clock({ ...inputs, slow_clk: cycle % 10 === 9 });
    for (const pin of Object.keys(levels)) {
      if (module.get(pin) !== levels[pin]) edges.push({ ns: 100 * cycle, pin, level: module.get(pin) });
      levels[pin] = module.get(pin);
    }
    cycle++;
  };
  for (const { pause, words } of toSend) {
    for (let n = 0; n < pause; n++) clock({ valid: 0 });
    for (const word of words) {
      clock({ valid: 1, word });
      // The word has been taken, so the input may change.
      for (let n = 0; n < 650 && !module.get('ready'); n++) clock({ word: word ^ 0xffff });
      expect(module.get('ready')).toBe(1);
    }
    clock({ valid: 0 });
  }
  return edges;
}

test('a receiver that samples on rising clocks gets every word, high bit first, with CS rising after each burst', () => {
  fc.assert(
    fc.property(bursts, (toSend) => {
      let [din, heard] = [0, ''];
      for (const { pin, level } of send(toSend)) {
        if (pin === 'MAX_DIN') din = level;
        if (pin === 'MAX_CLK' && level) heard += din;
        if (pin === 'MAX_CS') heard += level ? ']' : '[';
      }
      const bits = (word) => word.toString(2).padStart(16, '0');
      expect(heard).toBe(toSend.map(({ words }) => `[${words.map(bits).join('')}]`).join(''));
    }),
    { numRuns: 25 },
  );
});

const edge = (pin, level) => (one) => one.pin === pin && (level === undefined || one.level === level);

/** From the MAX7219's datasheet. Its hold time is 0, so the data need only stay put on the cycle of the rise. */
const MINIMA = [
  { name: 'clock period', from: edge('MAX_CLK', 1), to: edge('MAX_CLK', 1), ns: 100 },
  { name: 'clock high', from: edge('MAX_CLK', 1), to: edge('MAX_CLK', 0), ns: 50 },
  { name: 'clock low', from: edge('MAX_CLK', 0), to: edge('MAX_CLK', 1), ns: 50 },
  { name: 'data set-up', from: edge('MAX_DIN'), to: edge('MAX_CLK', 1), ns: 25 },
  { name: 'CS high', from: edge('MAX_CS', 1), to: edge('MAX_CS', 0), ns: 50 },
  { name: 'CS rise to clock rise', from: edge('MAX_CS', 1), to: edge('MAX_CLK', 1), ns: 50 },
];

test("the pins keep the MAX7219's timing minima", () => {
  const measured = new Set();
  fc.assert(
    fc.property(bursts, (toSend) => {
      const edges = send(toSend);
      for (const { name, from, to, ns } of MINIMA) {
        const gaps = edges.filter(from).flatMap((start) => {
          const end = edges.find((other) => other !== start && other.ns >= start.ns && to(other));
          return end ? [end.ns - start.ns] : [];
        });
        expect(Math.min(...gaps), name).toBeGreaterThanOrEqual(ns);
        if (gaps.length > 0) measured.add(name);
      }
    }),
    { numRuns: 25 },
  );
  expect(measured.size).toBe(MINIMA.length);
});

test('a bit takes four microseconds: data, hold, rise, fall', () => {
  const edges = send([{ pause: 0, words: [0b1011 << 12] }]);
  const waveform = (pin) =>
    Array.from({ length: 20 }, (_, us) => {
      const latest = edges.findLast((one) => one.pin === pin && one.ns <= 1000 * us);
      return latest?.level ? '‾' : '_';
    }).join('');
  expect(waveform('MAX_DIN')).toBe('_‾‾‾‾____‾‾‾‾‾‾‾‾___');
  expect(waveform('MAX_CLK')).toBe('___‾___‾___‾___‾___‾');
  expect(waveform('MAX_CS')).toBe('____________________');
});
