import { describe, expect, test } from 'vitest';
import { CHIP_NAMES } from '../../../model/game/chips.ts';
import { cli } from '../support/cli.ts';
import { check, icarusTrace, moveChange, snakeTop } from './other-testbenches.ts';

const keysAt = (when, assign) => (value) => `${when} buttons ${assign} ${value};`;
const resetAt = (when, assign) => (value) => `${when} nreset ${assign} ${value};`;
const both = (when, assign) => ({ keys: keysAt(when, assign), reset: resetAt(when, assign) });
/** Ahead of the clock's own process, so that the edge sees the new value. */
const JUST_AHEAD = '@(negedge clock) #50';

const PORTS_ONLY = '$dumpvars(1, dut);';
const NO_CLOCK = '$dumpvars(1, dut.rst_n, dut.ui_in, dut.uo_out, dut.uio_out);';
const DELAYED = `${snakeTop('dut')}
  wire clk = clock, rst_n = nreset;
  wire [3:0] KEY = buttons;
  wire #7 MAX_DIN = dut.MAX_DIN;
  wire #(31, 18) MAX_CLK = dut.MAX_CLK;
  wire #2 MAX_CS = dut.MAX_CS;`;

const STYLES = {
  'inputs that change on the falling edge, and everything dumped': {},
  'inputs that change just after the rising edge': { ...both('@(posedge clock)', '<='), dump: PORTS_ONLY },
  'inputs that change just before the rising edge': { ...both(JUST_AHEAD, '='), dump: PORTS_ONLY },
  'keys on one side of the edge and reset on the other': {
    keys: keysAt('@(posedge clock)', '<='),
    reset: resetAt(JUST_AHEAD, '='),
    dump: PORTS_ONLY,
  },
  'x at first, then a long reset': { before: 'cycles(50); nreset = 0; cycles(900); buttons = 15;', dump: PORTS_ONLY },
  'a chip that runs before its reset': { before: 'nreset = 1; cycles(50); buttons = 15; nreset = 0; #1;' },
  'a reset pulse between two edges': { during: '#60 nreset = 0; #5 nreset = 1; cycles(99);', dump: PORTS_ONLY },
  'snake_top alone': { chip: snakeTop('dut'), dump: PORTS_ONLY },
  'a 24 MHz clock in femtoseconds': { timescale: '1ns / 1fs', halfPeriod: 20.833333, dump: PORTS_ONLY },
  'gate delays': { chip: DELAYED, dump: '$dumpvars(1, tb);' },
  'gate delays, and inputs 1 ns after the edge': {
    ...both('@(posedge clock) #1', '='),
    chip: DELAYED,
    dump: '$dumpvars(1, tb);',
  },
  'no clock': { dump: NO_CLOCK },
  'no clock, and inputs just after the rising edge': { ...both('@(posedge clock)', '<='), dump: NO_CLOCK },
};

test.for(Object.keys(STYLES))('a trace from Icarus passes with %s', async (title) => {
  const { mismatch, cycles } = check(await icarusTrace(STYLES[title]));
  expect(mismatch).toBeUndefined();
  expect(cycles).toBeGreaterThan(18_400);
});

describe('an edge that is moved by one cycle fails, at that cycle', () => {
  const dump = '$dumpvars(1, dut.CLOCK_10, dut.SW, dut.KEY, dut.MAX_DIN, dut.MAX_CLK, dut.MAX_CS);';

  // In each, the edge of cycle 0 is at the given time.
  test.for([
    ['inputs on the falling edge', {}, 350],
    ['inputs just after the rising edge', both('@(posedge clock)', '<='), 450],
    ['inputs just before the rising edge', both(JUST_AHEAD, '='), 350],
    ['no clock', { dump: dump.replace('dut.CLOCK_10, ', '') }, 350],
  ])('%s', async ([, style, firstEdge]) => {
    const good = await icarusTrace({ chip: snakeTop('dut'), dump, ...style });
    // The first edge after the reset, the first after the key, and others.
    for (const [name, nth] of [
      ['MAX_CS', 1],
      ['MAX_CS', 11],
      ['MAX_CLK', 300],
      ['MAX_DIN', 20],
    ]) {
      for (const shift of [-1, 1]) {
        const { vcd, from } = moveChange(good, name, nth, 100 * shift);
        const { mismatch, otherChip } = check(vcd);
        expect(mismatch.cycle).toBe((from - firstEdge) / 100 + Math.min(shift, 0));
        expect(mismatch.differences.map((signal) => signal.name)).toEqual([name]);
        expect(otherChip).toBeUndefined();
      }
    }
  });
});

describe("our own run's trace", () => {
  const input = '1000 tap left\n6ms tap up\n7ms press reset\n+3 release reset\n+5ms tap down\n50ms end';
  const trace = async (chip, script = input) => {
    return (await cli(['run', '-', '--chip', chip, '--vcd', '-'], { input: script })).stdout;
  };

  test.for(CHIP_NAMES)('passes, and fails with an edge moved: %s', async (chip) => {
    const good = await trace(chip, chip === 'arcade' ? `1 tap start\n${input}` : input);
    expect(check(good, {}, chip)).toMatchObject({
      mismatch: undefined,
      cycles: 500_000,
      signals: { clock: undefined },
    });
    for (const name of ['MAX_CLK', 'uo_out \\[1\\]']) {
      const { vcd, from } = moveChange(good, name, 2000, 10);
      expect(check(vcd, {}, chip).mismatch.cycle).toBe((from - 6) / 10);
    }
  });

  test('is named as the chip that it is, with exit status 1', async () => {
    const { status, stdout } = await cli(['check', '-'], { input: await trace('silicon') });
    expect(status).toBe(1);
    expect(stdout).toMatch(/^MISMATCH with the datasheet chip at cycle \d+/);
    expect(stdout).toContain('use --chip silicon');
    expect(stdout).toContain('snake-asic check - --chip datasheet');
  });
});

/** Nine cycles of a chip, as single bits with these names: clock, reset, four keys, and CS, which falls on cycle 7. */
function tinyTrace(names, { edit = (body) => body, scopes = [''] } = {}) {
  const declare = (scope, copy) =>
    `$scope module ${scope} $end ${names.map((name, n) => `$var wire 1 ${n}${n === 6 ? copy : 0} ${name} $end`).join(' ')} $upscope $end`;
  const setCs = (level) => scopes.map((_, copy) => `${level}6${copy}`).join(' ');
  const cycles = Array.from(
    { length: 9 },
    (_, n) => `#${20 + 10 * n} 100 ${n === 7 ? setCs(0) : ''} #${25 + 10 * n} 000`,
  );
  const body = `#0 000 010 120 130 140 150 ${setCs(1)} #15 110 ${cycles.join(' ')}\n`;
  return `$timescale 10ns $end ${scopes.map(declare).join(' ')} $enddefinitions $end ${edit(body)}`;
}
const USUAL = ['clk', 'rst_n', 'KEY[0]', 'KEY[1]', 'KEY[2]', 'KEY[3]', 'MAX_CS'];

test.for([
  [USUAL],
  [['clock_10', 'sw [0]', 'key0', 'Key1', 'KEY_2', 'KEY_3_', 'max_cs']],
  [['\\top/CLK', 'top/RST_N', ...[0, 1, 2, 3].map((n) => `top/ui_in [${n}]`), 'top/uo_out [2]']],
])('pins are found as %s', ([names]) => {
  expect(check(tinyTrace(names))).toMatchObject({ mismatch: undefined, cycles: 9, compared: ['MAX_CS'] });
});

test('--map names the others, and the output says what was not compared', async () => {
  const input = tinyTrace(['D0', 'D1', 'D2', 'D3', 'D4', 'D5', 'clk']);
  const map = ['clk=D0', 'SW=D1', ...[0, 1, 2, 3].map((n) => `key[${n}]=D${2 + n}`), 'MAX_CS=clk'];
  expect(await cli(['check', '-', '--map', ...map], { input })).toMatchObject({
    status: 0,
    stdout: `PASS: the trace agrees with the datasheet chip on all 9 cycles (0.9 us)
Compared: MAX_CS
Not in the trace: MAX_DIN, MAX_CLK, HEX0, HEX1
Outputs: clk
Keys: D2, D3, D4, D5
Reset: D1, released at #15; cycles count from there
Clock: D0
Not exercised, so this run says nothing of them:
  buttons: left, right, up, down, reset
  game: a timed move, eating, a crash into a wall, a crash into itself, a carry into the score's tens
  game_core.state: SCAN, SEND, OVER, IDLE, LATCH, CHECK, PUSH, ADVANCE, POP
  spi_driver.state: HOLD, RISE, FALL, DONE
`,
  });
  expect(await cli(['check', '-'], { input })).toMatchObject({ status: 2, stdout: '' });
});

test('of two chips, it guesses neither', () => {
  const vcd = tinyTrace(USUAL, { scopes: ['a', 'b'], edit: (body) => body.replace('061', '') });
  expect(() => check(vcd)).toThrow('MAX_CS could be a.MAX_CS or b.MAX_CS; choose with --map MAX_CS=SIGNAL');
  expect(check(vcd, { MAX_CS: 'a.MAX_CS' }).mismatch).toBeUndefined();
  expect(check(vcd, { MAX_CS: 'b.MAX_CS' }).mismatch.cycle).toBe(7);
});

test('two chips that share a constant output, as in Verilator, are still two', () => {
  const vcd = tinyTrace(USUAL, { scopes: ['a', 'b'], edit: (body) => body.replace('061', '') });
  const shared = vcd.replaceAll('$upscope', '$var wire 8 oe uio_oe $end $upscope').replace('#0 ', '#0 b1111 oe ');
  expect(() => check(shared)).toThrow('MAX_CS could be a.MAX_CS or b.MAX_CS');
});

test('a shortened timer is taken from the trace, or from --timer-shift', async () => {
  const chip = snakeTop('dut').replace('.SILICON(1)', '.SILICON(1), .TIMER_SHIFT(8)');
  const keys = () => 'cycles(2000);';
  const dumped = await icarusTrace({ chip, keys, dump: PORTS_ONLY });
  // Icarus 11 does not dump parameters, and later versions do.
  const input = dumped.replaceAll('TIMER_SHIFT', 'OTHER');
  const run = (input, ...args) => cli(['check', '-', '--chip', 'silicon', ...args], { input });
  const declared = input
    .replace('$upscope', '$var parameter 32 ts TIMER_SHIFT $end $upscope')
    .replace('$dumpvars', '$dumpvars b1000 ts');
  const pass = { status: 0, stdout: expect.stringContaining('Timer: TIMER_SHIFT is 8') };
  expect(await run(input)).toMatchObject({ status: 1, stdout: expect.stringContaining('use --timer-shift 8') });
  expect(await run(input, '--timer-shift', '8')).toMatchObject(pass);
  expect(await run(declared)).toMatchObject(pass);
  expect((await run(declared, '--timer-shift', '0')).stdout).toContain('check - --chip silicon --timer-shift 0');
});

test('a quiet stretch of an hour is checked, and one of over a year refused', async () => {
  const { stdout } = await cli(['run', '-', '--vcd', '-'], { input: '10s end' });
  expect(check(`${stdout}#${3600n * 10n ** 8n}\n`, {}, 'datasheet')).toMatchObject({
    mismatch: undefined,
    cycles: 36e9 - 1,
  });
  expect(() => check(`${stdout}#${10n ** 17n}\n`, {}, 'datasheet')).toThrow('past the longest run');
});

test('an output that is x is a mismatch', () => {
  const { mismatch } = check(tinyTrace(USUAL, { edit: (body) => body.replace('#40 100', '#40 100 x60') }));
  expect(mismatch.cycle).toBe(2);
});

const renamed = (from) => USUAL.map((name) => (name === from ? 'other' : name));
const edited = (from, to) => tinyTrace(USUAL, { edit: (body) => body.replace(from, to) });

test.for([
  ['no output', tinyTrace(renamed('MAX_CS')), 'nothing to compare: no uo_out'],
  ['no reset', tinyTrace(renamed('rst_n')), 'no reset (rst_n or SW[0]); name it with --map rst_n=SIGNAL'],
  ['a key missing', tinyTrace(renamed('KEY[2]')), 'name it with --map KEY[2]=SIGNAL'],
  ['no values', edited(/.*/, ''), 'rst_n is never low'],
  ['a reset that never comes', edited('010', '110'), 'rst_n is never low'],
  ['a reset that never ends', edited('#15 110', '#15'), 'rst_n is never released'],
  ['a clock that stands still', edited(/ 100/g, ''), 'clk has no whole cycle'],
  ['outputs that never change', edited(/#80 .*/, ''), 'no output changes'],
  ['a key that is x', edited('#45', '#45 x30'), 'but then its input KEY[1] is x or z'],
  ['a gap', edited('#55', '#51 $dumpoff x10 x60 $end #55 $dumpon 110 160 $end'), 'but then $dumpoff leaves a gap'],
])('a trace with %s is never a pass', ([, vcd, message]) => {
  expect(() => check(vcd)).toThrow(message);
});

test('a $dumpoff at the end only ends the trace', () => {
  expect(check(edited(/\n/, ' #110 $dumpoff x00 x10 x20 x60 $end #200\n')).mismatch).toBeUndefined();
});

test('a map of the wrong width is refused', () => {
  expect(() => check(tinyTrace(USUAL), { KEY: 'KEY[0]' })).toThrow('KEY has 4 bits but KEY[0] has 1');
});
