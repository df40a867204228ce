import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../model/errors.ts';
import { finalValues, readVcd } from '../support/vcd.ts';

const code = fc.string({
  unit: fc.integer({ min: 33, max: 126 }).map(String.fromCharCode),
  minLength: 1,
  maxLength: 6,
});
const variables = fc.uniqueArray(fc.record({ code, width: fc.integer({ min: 1, max: 70 }) }), {
  minLength: 1,
  selector: (variable) => variable.code,
});
const digits = fc.oneof(
  ...['01', '01xz'].map((alphabet) =>
    fc.string({ unit: fc.constantFrom(...alphabet), minLength: 1, maxLength: 70, size: 'max' }),
  ),
);
const changes = fc.array(fc.record({ wait: fc.nat(3), which: fc.nat(), digits }), { maxLength: 20, size: 'max' });

/** A sound file, and each variable's last value worked out with no parsing. */
const soundFile = fc
  .tuple(variables, changes, fc.constantFrom('\n', '\r\n', ' ', '\t\n\n'))
  .map(([all, list, space]) => {
    const finals = Object.fromEntries(all.map(({ width }, n) => [`top.v${n}`, 'x'.repeat(width)]));
    const lines = all.map(({ code, width }, n) => `$var wire ${width} ${code} v${n} [${width - 1}:0] $end`);
    let time = 0;
    lines.unshift('$timescale 1 ps $end', '$scope module top $end');
    lines.push('$upscope $end', '$enddefinitions $end', '$comment a b $end');
    for (const { wait, which, digits } of list) {
      const { code, width } = all[which % all.length];
      const value = digits.slice(0, width);
      time += wait;
      lines.push(`#${time}`, width === 1 ? value + code : `b${value} ${code}`);
      finals[`top.v${which % all.length}`] = value.padStart(width, value[0] === '1' ? '0' : value[0]);
    }
    return { text: lines.join(space) + space, finals };
  });

const chunkSize = fc.integer({ min: 1, max: 100 });

test('any sound file gives its values, as text and through probes, in chunks of any size', () => {
  const property = fc.property(soundFile, chunkSize, ({ text, finals }, size) => {
    expect(finalValues(text, size)).toEqual(finals);
    const lowBits = (trace) =>
      trace.variables.map((variable) => trace.probe({ variable, low: 0, width: Math.min(32, variable.width) }));
    const expected = Object.values(finals).map((value) => ({
      value: Number.parseInt(value.slice(-32).replace(/[xz]/g, '0'), 2),
      unknown: Number.parseInt(value.slice(-32).replaceAll('1', '0').replace(/[xz]/g, '1'), 2),
    }));
    expect(readVcd(text, lowBits, size).map(({ value, unknown }) => ({ value, unknown }))).toEqual(expected);
  });
  fc.assert(property, { numRuns: 300 });
});

function outcome(bytes, size) {
  try {
    return finalValues(bytes, size);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    expect(error.message).toMatch(/^t\.vcd:\d+: \P{Cc}+; \P{Cc}+$/u);
    return error.message;
  }
}

test('any damaged file gives a result or a clean error, and the same one in chunks of any size', () => {
  const words = [
    '$end',
    '$var',
    '$scope',
    '$upscope',
    '$comment',
    '$dumpoff',
    '#',
    'b',
    'r',
    's',
    ' ',
    '\n',
    '[',
    '9e99',
  ];
  const insert = fc.oneof(fc.constantFrom(...words), fc.uint8Array({ maxLength: 3 }));
  const damage = fc.record({ at: fc.noBias(fc.nat()), remove: fc.constantFrom(0, 0, 1, 2, 9, 1e6), insert });
  const kinds = new Set();
  const property = fc.property(
    soundFile,
    fc.array(damage, { minLength: 1, maxLength: 3 }),
    chunkSize,
    (file, list, size) => {
      let bytes = Buffer.from(file.text);
      for (const { at, remove, insert } of list) {
        const start = at % (bytes.length + 1);
        bytes = Buffer.concat([bytes.subarray(0, start), Buffer.from(insert), bytes.subarray(start + remove)]);
      }
      const whole = outcome(bytes);
      kinds.add(typeof whole);
      expect(outcome(bytes, size)).toEqual(whole);
    },
  );
  fc.assert(property, { numRuns: 2000 });
  expect(kinds).toEqual(new Set(['object', 'string']));
});
