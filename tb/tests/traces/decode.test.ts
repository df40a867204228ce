import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { CHIP_NAMES } from '../../../model/index.ts';
import { AWAKE, decode } from '../support/captures.ts';
import { cli, scratch } from '../support/cli.ts';
import { finalValues, spiCapture } from '../support/vcd.ts';

describe.concurrent('a capture', () => {
  test('Code B digits are recognised, and short and long frames reported', async () => {
    const digits = ['0105', '028e', '030f', '040a', '050d', '060b', '070c', '0809'];
    expect(await decode(spiCapture(['09ff', '00', '0f00', ...AWAKE, 'ff0000', ...digits]))).toBe(`|9HEL- P.5|
1 module (digits) after 14 frames, at 23.1 us
pins: din=MOSI clk=SCK cs=CS#
length: 1 frame of 8 bits, not 16, at 2.5 us
length: 1 frame of 24 bits, not 16, at 9.9 us
`);
  });

  test("the chain's length is that of most frames, and a short frame shifts old words along", async () => {
    const capture = spiCapture(['010102020303', '040405050606', '0707', '']);
    expect(await decode(capture, '--words')).toBe('0303 0202 0101\n0606 0505 0404\n0707 0606 0505\n0707 0606 0505\n');
    expect(await decode(capture, '--words', '--chain', '1')).toBe('0303\n0606\n0707\n0707\n');
  });

  test('a trace longer than the survey loses no frame', async () => {
    const words = Array.from({ length: 600 }, (_, n) => n.toString(16).padStart(4, '0'));
    expect(await decode(spiCapture(words), '--words')).toBe(`${words.join('\n')}\n`);
  });

  test.for([
    ['parola', 1, 0],
    ['fc16', 6, 0],
    ['generic', 7, 6],
    ['icstation', 1, 7],
  ])('bit 1 of the first digit of a %s module is at (%i, %i)', async ([layout, x, y]) => {
    const lines = (await decode(spiCapture([...AWAKE, '0102']), '--layout', layout)).split('\n').slice(0, 8);
    expect(lines.map((line) => line.replaceAll(' ', '').indexOf('#'))).toEqual(Array(8).fill(-1).with(y, x));
  });

  test('--frames takes a row of any width', async () => {
    const capture = spiCapture([`0880${'0800'.repeat(6)}0803`]);
    expect(await decode(capture, '--frames')).toBe(`128 -- ${'0000000000000000 '.repeat(7)}8000000000000003\n`);
  });

  test('--history has each picture that stood, and none half drawn', async () => {
    const capture = spiCapture([...AWAKE, '09ff', '0101', '0202', 30e6, '0103', '0800', '0800', 1e9]);
    expect(await decode(capture, '--history')).toMatch(
      /^at 8.25 us\n\|00000021\|\n\nat 30.01155 ms\n\|00000023\|\n\n1 module/,
    );
  });

  test.for([
    [['0b07', '01ff'], [], 'display: dark because it is shut down'],
    [['0c01', '0b02'], [], 'display: the scan limit shows only 3 of its 8 digits'],
    [['0b070b07', '0c000c01'], [], 'module 2: dark because it is shut down'],
    [['0f01'], [], 'display: all lit by the display test'],
    [
      [...'12345678'].map((digit) => `0${digit}00`),
      ['--awake'],
      'display: on, but dark because every digit register is blank',
    ],
  ])('%j says why it looks as it does', async ([frames, args, reason]) => {
    expect(await decode(spiCapture(frames), ...args)).toContain(`\n${reason}`);
  });

  test('one that begins after set-up shows its picture, and says so', async () => {
    expect(await decode(spiCapture(['1', '0103']))).toMatch(/^# # \. .*\ncapture: it has no set-up/s);
    expect(await decode(spiCapture([...AWAKE, '0103']))).not.toContain('capture:');
  });

  test('mixed-up pins are suspected', async () => {
    const capture = spiCapture(Array(8).fill('0c01'));
    expect(await decode(capture, '--map', 'din=SCK', 'clk=MOSI')).toContain('check which pin is which');
  });

  test("sigrok's analog readings are passed over", async () => {
    const capture = spiCapture(['0c01', '0b07']).replace('1s\n#', '1s\nA0: -2.3400 V DC\nCH 1: 1000.0 mV DC\n#');
    for (const size of [1, 7, 4096])
      expect(finalValues(capture, size)).toEqual(finalValues(spiCapture(['0c01', '0b07'])));
    expect(await decode(capture, '--words')).toBe('0c01\n0b07\n');
  });

  test('broken minima and unknown data are reported', async () => {
    const report = await decode(spiCapture(['0c01'], { high: 40, low: 60, setUp: 10 }).replace('1d', 'zd'));
    expect(report.split('\n').filter((line) => /^(timing|data)/.test(line))).toEqual([
      'data: DIN is x or z for 1 bit, at 510 ns',
      'timing: CLK high is as short as 40 ns, under the minimum of 50 ns, 16 times, first at 150 ns',
      'timing: DIN set-up is as short as 10 ns, under the minimum of 25 ns, 3 times, first at 610 ns',
    ]);
  });
});

describe.concurrent('pins', () => {
  const unnamed = spiCapture(['0c01'], { names: ['D0', 'Channel 1', 'D2'] });

  test('--map names them, with spaces or commas between', async () => {
    expect(await decode(unnamed, '--words', '--map', 'DIN=d0,cs=D2', 'clk=Channel 1')).toBe('0c01\n');
  });

  test("a system's clock is not taken for the chain's", async () => {
    expect(await decode(`$var wire 1 k clk $end ${spiCapture(['0c01'])}`, '--words')).toBe('0c01\n');
  });

  test.for([
    [spiCapture([], { names: ['D0', 'Channel 1', 'D2'] }), [], 'use --map din=… clk=… cs=…, from D0, Channel 1 or D2'],
    [`$var wire 1 k sclk $end ${spiCapture([])}`, [], 'clk could be sclk or SCK'],
    [`$var wire 8 k bus $end ${spiCapture([])}`, ['--map', 'din=bus'], "select bits, as in --map 'din=bus[0]'"],
    [spiCapture([]), ['--map', 'din=SCK'], 'two pins are one signal'],
    [spiCapture([]), ['--map', 'dim=SCK'], 'did you mean "din"?'],
    [spiCapture([]), ['--chain', '0'], '--chain: "0" is not a number of modules; use 1 to 256'],
    [spiCapture([]), [], 'CS never rises'],
  ])('doubt is refused (%#)', async ([capture, args, message]) => {
    const result = await decode(capture, ...args);
    expect(result).toMatch(/^2 snake-asic: .*\n$/);
    expect(result).toContain(message);
  });
});

test.each(CHIP_NAMES)('our own waveform of %s decodes to the frames and images of its run', async (chip) => {
  const cwd = scratch({ 'game.stim': '10ms tap up\n+10ms tap right\n+30ms tap reset\n+20ms tap down\n0.7s end\n' });
  const outputs = (name) => ['frames', 'png', 'gif'].flatMap((kind) => [`--${kind}`, `${name}.${kind}`]);
  const read = (name) => ['frames', 'png', 'gif'].map((kind) => readFileSync(join(cwd, `${name}.${kind}`), 'latin1'));
  await cli(['run', 'game.stim', '--chip', chip, '--vcd', 'game.vcd', ...outputs('run')], { cwd });
  const { stdout } = await cli(['decode', 'game.vcd', ...outputs('decoded')], { cwd });
  expect(read('run')[0].split('\n').length).toBeGreaterThan(2);
  expect(read('decoded')).toEqual(read('run'));
  expect(stdout).not.toContain('timing:');
});
