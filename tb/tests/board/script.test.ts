import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatTime, parseTime } from '../../../model/board/time.ts';
import { ScriptText } from '../../../model/formats/script.ts';
import { chipOf, getChip } from '../../../model/game/chips.ts';
import { CHIP_NAMES, formatScript, InputError, parseScript } from '../../../model/index.ts';
import { chipBehindVerilog, scriptFor } from '../../../model/script.ts';

const CLEAN = '# a game\n10ms tap up\n+10ms tap right\n0.6s press down\n+2000 release down\n1s end\n';

test('a script gives events and an end', () => {
  expect(parseScript(CLEAN)).toMatchObject({
    events: [
      { cycle: 100_000, action: 'tap', button: 'up' },
      { cycle: 200_000, action: 'tap', button: 'right' },
      { cycle: 6_000_000, action: 'press', button: 'down' },
      { cycle: 6_002_000, action: 'release', button: 'down' },
    ],
    end: 10_000_000,
  });
});

test('with no end, a script runs for a second after its last event', () => {
  expect([parseScript('5 press up').end, parseScript('').end]).toEqual([10_000_005, 10_000_000]);
});

test('a chip line chooses the chip, unless another is asked for', () => {
  const text = '\uFEFF# Chip: Silicon\r\n1 end';
  expect([parseScript(text).chip.name, parseScript(text, { chip: 'datasheet' }).chip.name]).toEqual([
    'silicon',
    'datasheet',
  ]);
  for (const words of ['whichever you like', 'mine', 'tt_um_snake']) {
    expect(parseScript(`# chip: ${words}`).chip.name).toBe('datasheet');
  }
});

test('a chip line that is mistyped or contradicted is refused', () => {
  expect(parseScript('# chip: silicon # as taped out').chip.name).toBe('silicon');
  expect(() => parseScript('\n# chip: silicn')).toThrow('script:2: unknown chip "silicn"; did you mean "silicon"?');
  expect(() => parseScript('# chip: arcade\r\n#chip:silicon')).toThrow(
    'script:2: an earlier line names the arcade chip',
  );
});

test.for([
  '# chip: silicon (as taped out)',
  '# Chip : silicon',
  '# chip = silicon',
  '# chip: "silicon"',
  '#chip=‘Silicon’.',
  '## CHIP:\tsilicon, not datasheet',
  '# chip: the silicon one',
  '# chip: silicon - unlike the datasheet chip',
  '# chip: [silicon]',
  '# chip：silicon',
  '# chip silicon',
  '# chip - silicon',
  '# chip => silicon',
  '# chip name: silicon',
  '# --chip silicon',
  '1 tap up # chip: silicon',
])('%s chooses the silicon chip', (line) => {
  expect(parseScript(`${line}\n`).chip.name).toBe('silicon');
});

test.for([
  '# Chip resets here',
  '# chips: silicon and arcade differ',
  '# chip is busy',
  '# chip:',
  '# The silicon chip would race here',
  '1 tap up # chip: busy',
])('%s is only a comment', (line) => {
  expect(parseScript(line).chip.name).toBe('datasheet');
});

test.for(['not silicon', 'silicon or arcade', 'silicon/datasheet', 'taped out (silicon)', 'silcon build'])(
  'the chip line "%s" is refused, unless a chip is asked for',
  (words) => {
    expect(() => parseScript(`# chip: ${words}`)).toThrow(`script:1: "${words}" is not plainly one chip`);
    expect(parseScript(`# chip: ${words}`, { chip: 'arcade' }).chip.name).toBe('arcade');
  },
);

test("a script recorded on a user's Verilog runs on that, and on one of our chips only when asked", () => {
  const own = chipOf(getChip('arcade').design);
  const recorded = formatScript({ chip: own, events: [{ cycle: 3, action: 'tap', button: 'start' }], end: 9 });
  expect(() => parseScript(recorded)).toThrow(/^script:1: unknown chip "tt_um_snake_arcade"; .* give it with --rtl/);
  expect(parseScript(recorded, { chip: own }).chip).toBe(own);
  expect(parseScript(recorded, { chip: 'arcade' }).chip.name).toBe('arcade');

  const behind = (name) => chipBehindVerilog(new ScriptText([`# chip: ${name} (own design)`], 'script', CHIP_NAMES));
  expect(['silicon', 'tt_um_snake_arcade', 'tt_um_Mine'].map(behind)).toEqual(['silicon', 'arcade', undefined]);
});

test('a script is the same wherever it is cut into pieces', () => {
  const text = '# chip: arcade\r\n1 tap up\r\r\n+2 tap start\n\r9 tap key7\r';
  for (let cut = 0; cut <= text.length; cut++) {
    const read = new ScriptText([text.slice(0, cut), '', text.slice(cut)], 'script', CHIP_NAMES);
    expect(() => scriptFor(read)).toThrow('script:6: the arcade chip has no key7 button');
    expect([...scriptFor(read, chipOf(getChip('arcade').design)).events].map(({ cycle }) => cycle)).toEqual([1, 3, 9]);
  }
});

test('a script with no end stops at the longest run, so that it too can be written and read back', () => {
  expect(parseScript(formatScript(parseScript('31536000s tap up'))).end).toBe(315_360_000_000_000);
});

test('a written script reads back the same', () => {
  const script = parseScript(CLEAN, { chip: 'silicon' });
  const reread = parseScript(formatScript(script));
  expect([reread.chip.name, reread.events, reread.end]).toEqual(['silicon', script.events, script.end]);
});

test.for([
  ['a byte-order mark', `\uFEFF${CLEAN.replace('# a game\n', '')}`],
  ['CRLF', CLEAN.replaceAll('\n', '\r\n')],
  ['CR', CLEAN.replaceAll('\n', '\r')],
  ['tabs', CLEAN.replaceAll(' ', '\t')],
  ['no-break spaces', CLEAN.replaceAll(' ', '\u00a0')],
  ['capitals', CLEAN.toUpperCase()],
  ['blank lines and indents', CLEAN.replaceAll('\n', '  \n\n  ')],
  ['no last newline', CLEAN.trimEnd()],
  ['comments after actions', CLEAN.replaceAll('\n', '# note\n')],
  ['spaces around numbers', CLEAN.replaceAll('ms', ' ms').replaceAll('+', '+ ')],
  ['other spellings of times', CLEAN.replace('1s', '10_000_000').replace('0.6s', '.600 s').replace('2000', '200µs')],
])('a script with %s is the same script', ([, text]) => {
  const [typed, clean] = [parseScript(text), parseScript(CLEAN)];
  expect([typed.events, typed.end]).toEqual([clean.events, clean.end]);
});

test.for([
  ['1,5s tap up', '"1,5s" has a comma'],
  ['1.000 tap up', 'is not a whole number of cycles; add a unit'],
  ['1 000 tap up', 'the time has a space in it'],
  ['-5 tap up', 'is negative'],
  ['2 min tap up', 'unknown unit "min"'],
  ['2h tap up', 'unknown unit "h"'],
  ['tap up', 'the line has no time'],
  ['99 tap up', 'time runs backwards, from cycle 100 to 99'],
  ['1s', 'no action'],
  ['1s pres up', 'unknown action "pres"; did you mean "press"?'],
  ['1s up', 'as in "tap up"'],
  ['1s tap', 'tap needs a button'],
  ['1s tap rihgt', 'unknown button "rihgt"; did you mean "right"?'],
  ['1s tap start', 'the datasheet chip has no start button'],
  ['1s tap up down', 'unexpected "down"'],
  ['1s tap \x1b[2j', 'unknown button "\\u{1b}[2j"'],
  ['99999999999s end', 'past the longest run'],
  ['1\0s\0', 'save the script as UTF-8'],
  ['x'.repeat(10_001), 'longer than 10000 characters'],
])('bad line %$ gets its file, line and cause', ([line, cause]) => {
  const parse = () => parseScript(`100 tap up\r\n\r\n${line}\n`, { file: 'game.stim' });
  expect(parse).toThrow(/^game\.stim:3: /);
  expect(parse).toThrow(cause);
});

test('a line after the end is refused, not dropped', () => {
  expect(() => parseScript('1s end\n# fine\n2s tap up')).toThrow('script:3: this comes after the "end" on line 1');
});

test('times are exact, and one between two edges counts from the later', () => {
  expect(['0.3s', '1.1ms', '100ns', '101ns', '4000.0000001s'].map(parseTime)).toEqual([3e6, 11_000, 1, 2, 4e10 + 1]);
  fc.assert(fc.property(fc.integer({ min: 0, max: 3e14 }), (cycles) => parseTime(formatTime(cycles)) === cycles));
});

test('any text gives a script or a one-line error with no control characters', () => {
  const pieces = [...CLEAN.split(/(\s)/), ...'+.,_#-e\r\0\x1b\u2028µ9', 'constructor', '__proto__'];
  const piece = fc.oneof(
    { arbitrary: fc.constantFrom(...pieces), weight: 9 },
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const property = fc.property(fc.array(piece, { maxLength: 12 }), (parts) => {
    try {
      expect(Number.isSafeInteger(parseScript(parts.join('')).end)).toBe(true);
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toMatch(/^script:\d+: \P{Cc}+$/u);
    }
  });
  fc.assert(property, { numRuns: 5000 });
});
