import { describe, expect, test } from 'vitest';
import { AWAKE, changesOf, decode, saleaeCsv } from '../support/captures.ts';
import { cli } from '../support/cli.ts';
import { spiCapture } from '../support/vcd.ts';

const TINY_TAPEOUT = { names: ['uo_out[0]', 'uo_out[1]', 'uo_out[2]'] };
const SNAKE_SET_UP = ['0900', '0a02', '0b07', '0c01', '0f00'];

/** The words that write `bytes` to digits 8 down to 1, which is from left to right. */
function digits(bytes) {
  return bytes.split(' ').map((byte, n) => `0${8 - n}${byte}`);
}

const BLANK = digits('00 00 00 00 00 00 00 00');
const toAll = (modules, words) => words.map((word) => word.repeat(modules));

/** The lines after the one about the pins. */
async function findings(...args) {
  return (await decode(...args))
    .split(/^pins: .*\n/m)[1]
    .split('\n')
    .slice(0, -1);
}

describe.concurrent('the display is what the traffic shows', () => {
  test.for([
    ['five modules', TINY_TAPEOUT, toAll(5, [...SNAKE_SET_UP, '0101']), '5 modules (parola)'],
    [
      "five modules, with Snake's names",
      { names: ['MAX_DIN', 'MAX_CLK', 'MAX_CS'] },
      toAll(5, [...AWAKE, '0101']),
      '5 modules (parola)',
    ],
    ['five modules that are only set up', TINY_TAPEOUT, toAll(5, AWAKE), '5 modules (parola)'],
    ['Code B digits', TINY_TAPEOUT, ['09ff', ...AWAKE, '0101'], '1 module (digits)'],
    ['Code B in the far module alone', TINY_TAPEOUT, ['09ff0000', ...toAll(2, AWAKE)], '2 modules (digits)'],
    ["Snake's set-up, under any names", {}, toAll(5, SNAKE_SET_UP), '4 modules (parola)'],
  ])('%s', async ([, options, frames, display]) => {
    const report = await decode(spiCapture(frames, options));
    expect(report).toContain(`\n${display} after`);
    expect(report.includes('length:')).toBe(display.startsWith('4'));
  });
});

describe.concurrent('digits', () => {
  const midstream = spiCapture(digits('01 02 03 04 05 06 07 88'));

  test('with no set-up are taken as Code B if they look it, and the user may say otherwise', async () => {
    expect(await decode(midstream, '--layout', 'digits')).toMatch(
      /^\|12345678\.\|\n.*Code B.* use --decode-mode 00\n$/s,
    );
    expect(await decode(midstream, '--layout', 'digits', '--decode-mode', '00')).toMatch(/^\|-'\?irI\?_\.\|\n/);
    expect(await decode(midstream, '--decode-mode', '0x0f')).toMatch(/^\|-'\?i5678\.\|\n/);
    expect(await decode(midstream, '--layout', 'digits', '--no-awake')).toMatch(/^\| {8}\|\n.*shut down/s);
    expect(await decode(midstream)).toContain('use --layout digits');
  });

  test('that a capture does not reach are blank, and not zeros', async () => {
    expect(await decode(spiCapture(['0204', '0102']), '--layout', 'digits')).toMatch(/^\| {6}42\|\n/);
  });

  test.for([
    ['77 1f 4e 3d 4f 47 7e 30', 'AbCdEF01'],
    ['05 1c 15 0f 3e 1d 63 0d', 'runtUo°c'],
  ])('of plain segments %s read %s, with a set-up or without', async ([bytes, text]) => {
    for (const setUp of [['0900', ...AWAKE], []]) {
      expect(await decode(spiCapture([...setUp, ...digits(bytes)]), '--layout', 'digits')).toMatch(`|${text}|\n`);
    }
  });
});

describe.concurrent('findings', () => {
  const sound = spiCapture([...AWAKE, ...BLANK, '01ff']);

  test('a sound trace has none, though its pins start unknown', async () => {
    expect(await findings(sound.replace('#0 0d 0c 1s', '#0 xd xc zs\n#5 0d 0c\n#9 1s'))).toEqual([]);
  });

  test.for([
    [AWAKE, 'display: the digit registers are never written, so a real panel shows random dots there'],
    [[...AWAKE, ...BLANK.slice(2)], 'display: digits 7, 8 are never written, so a real panel shows random dots there'],
    [
      [...toAll(2, AWAKE), ...BLANK.map((word) => `0000${word}`)],
      'module 2: the digit registers are never written, so',
    ],
    [BLANK.slice(1), 'display: digit 8 is never written in this trace'],
  ])('digits that are never written (%#)', async ([frames, line]) => {
    expect((await findings(spiCapture(frames))).at(-1)).toContain(line);
  });

  test('CS that rises after each byte', async () => {
    const report = await decode(spiCapture(AWAKE.flatMap((word) => word.match(/../g))));
    expect(report).toContain('capture: CS rises after each byte, as with a hardware chip select');
    expect(report).not.toMatch(/which pin|sample/);
  });

  test.for([
    ['#19900 xc', 'data: CLK is x or z 1 time, at 19.9 us, so bits may be missing'],
    ['#19900 zs\n#20000 1s\n#20100 xs', 'data: CS is x or z 2 times, first at 19.9 us, so frames may be missing'],
    ['#19900 $dumpoff xd xc xs $end', 'gap: $dumpoff stops the dump at 19.9 us; the picture is of that time'],
    [
      '#19900 $dumpoff $end\n#30000 $dumpon 0d 0c 1s $end',
      'gap: $dumpoff leaves a gap from 19.9 us to 30 us; what was sent meanwhile is missing from the picture',
    ],
  ])('%j', async ([ending, line]) => {
    expect(await findings(`${sound}${ending}\n`)).toEqual([line]);
  });

  test('CS that is unknown from the start, while bits are sent', async () => {
    const late = sound.replace('#0 0d 0c 1s', '#0 0d 0c xs').replace('#50 0s', '#50');
    expect(await findings(late)).toContain('data: CS is x or z 1 time, at 100 ns, so frames may be missing');
  });

  test('a frame that a gap cuts short is not latched', async () => {
    const cut = `${sound}#19000 0s\n#19100 1c\n#19200 $dumpoff xd xc xs $end\n#30000 $dumpon 0d 0c 1s $end\n`;
    expect(await decode(cut, '--words')).toMatch(/\n01ff\n$/);
  });

  test('rounded times give the same picture, and no false word on timing', async () => {
    const csv = saleaeCsv(changesOf(sound), ['MOSI', 'SCK', 'CS']).replace(/(\.\d{6})\d+/g, '$1');
    expect((await decode(csv)).split('\n').slice(0, 8)).toEqual((await decode(sound)).split('\n').slice(0, 8));
    expect(await findings(csv)).toEqual([expect.stringMatching(/^timing: not judged/)]);
  });

  test.for(['--words', '--frames', '--png'])('go to standard error when %s takes standard output', async (option) => {
    const swapped = await cli(['decode', '-', option, '-', '--map', 'din=SCK', 'clk=MOSI'], { input: sound });
    expect(swapped.stderr).toMatch(/^capture: .* they move like din=MOSI clk=SCK cs=CS#\nlength: /);
    expect(swapped.stdout).not.toContain('capture:');
  });

  test("Snake's harmless set-up does not clutter a pipeline", async () => {
    const input = spiCapture([...toAll(5, SNAKE_SET_UP), ...toAll(4, [...BLANK, '0101'])]);
    expect(await cli(['decode', '-', '--words'], { input })).toMatchObject({ status: 0, stderr: '' });
  });
});
