import { describe, expect, test } from 'vitest';
import { inferRoles } from '../../../model/decode/pin-inference.ts';
import { AWAKE, changesOf, decode, saleaeCsv, samplesOf } from '../support/captures.ts';
import { spiCapture } from '../support/vcd.ts';

const FRAMES = [...AWAKE, '0900', '0155', '0218', '03c3', '047e', '0500', '0681', '0724', '08f0'];

/** The bus at every 5 ns, as `[din, clk, cs]`. */
function busOf(frames) {
  return samplesOf(changesOf(spiCapture(frames)), 5);
}

/** Each way to read the channels that `wire` makes from the bus, as the numbers of DIN, CLK and CS. */
function infer(wire, bus = busOf(FRAMES)) {
  const rows = bus.map((levels, n) => wire(levels, n, bus));
  const samples = rows.map((levels) => levels.reduce((bits, level, n) => bits | (level << n), 0));
  return inferRoles(samples, rows[0].length).map(({ din, clk, cs }) => [din, clk, cs]);
}

describe('pins are told by their traffic', () => {
  test.for(['012', '021', '102', '120', '201', '210'])('in the order %s', (order) => {
    const roles = [0, 1, 2].map((pin) => order.indexOf(pin));
    expect(infer((levels) => [...order].map((pin) => levels[pin]))).toEqual([roles]);
  });

  test.for([
    ['an idle channel', () => 1],
    ["the system's clock", (_, n) => n & 1],
    ['noise', (_, n) => (Math.imul(n * n, 0x9e3779b1) >>> 20) & 1],
    ['a slow square wave', (_, n) => Math.floor(n / 173) & 1],
    ['a pin that changes between frames', (_, n) => Math.floor((n + 328) / 990) & 1],
    ['a second probe on DIN', ([din]) => din],
    ['a second probe on CS', ([, , cs]) => cs],
  ])('beside %s', ([, other]) => {
    expect(infer((levels, n) => [...levels, other(levels, n)])).toEqual([[0, 1, 2]]);
  });

  test('in the last of 32 channels', () => {
    expect(infer(([din, clk, cs]) => [...Array(29).fill(0), din, clk, cs])).toEqual([[29, 30, 31]]);
  });

  test('when the clock idles high, when CS splits the words, and when the capture starts within a frame', () => {
    expect(infer(([din, clk, cs], n, bus) => [din, clk | (cs & (bus[n - 2]?.[2] ?? 1)), cs])).toEqual([[0, 1, 2]]);
    expect(infer((levels) => levels, busOf(FRAMES.flatMap((word) => word.match(/../g))))).toEqual([[0, 1, 2]]);
    expect(infer((levels) => levels, busOf(FRAMES).slice(111))).toEqual([[0, 1, 2]]);
  });

  test('but not in other traffic', () => {
    expect(infer((levels) => levels, busOf(['123', 'abc', '456']))).toEqual([]);
  });
});

describe.concurrent('decode', () => {
  const names = ['D0', 'D1', 'D2'];

  test('says what it inferred', async () => {
    expect(await decode(spiCapture(FRAMES, { names }))).toContain(
      '\npins: din=D0 clk=D1 cs=D2 (inferred from the traffic)\n',
    );
    expect(await decode(spiCapture(FRAMES, { names: ['MOSI', 'D1', 'D2'] }))).toContain('(clk and cs inferred from');
  });

  test('lists the candidates when two displays share the bus, and one --map settles it', async () => {
    const changes = changesOf(spiCapture([...FRAMES, ...FRAMES]));
    const isLate = (time) => Number(time > changes.at(-1)[0] / 2);
    const rows = changes.map(([time, din, clk, cs]) => [time, din, clk, cs | isLate(time), cs | (1 - isLate(time))]);
    const capture = saleaeCsv(rows, ['D0', 'D1', 'D2', 'Channel 3']);
    // A name with a space is quoted, so that the choice can be pasted into a shell.
    expect(await decode(capture)).toMatch(
      /^2 .* choose --map din=D0 clk=D1 cs=D2, or --map din=D0 clk=D1 'cs=Channel 3'\n$/,
    );
    expect(await decode(capture, '--map', 'cs=Channel 3', '--words')).toBe(`${FRAMES.join('\n')}\n`);
  });

  test('waits for traffic that comes long after a clock has started', async () => {
    const idle = Array.from({ length: 300_000 }, (_, n) => [50 * n, 0, 0, 1, n & 1]);
    const traffic = changesOf(spiCapture(FRAMES)).map(([time, ...levels]) => [time + 15e6, ...levels, 0]);
    expect(await decode(saleaeCsv([...idle, ...traffic], [...names, 'D3']), '--words')).toBe(`${FRAMES.join('\n')}\n`);
  });

  test('loses no frame of a trace that is longer than what it keeps to infer from', async () => {
    const words = Array.from({ length: 4000 }, (_, n) => (0x100 + (n % 0x800)).toString(16).padStart(4, '0'));
    expect(await decode(spiCapture(words, { names }), '--words')).toBe(`${words.join('\n')}\n`);
  });
});
