import { describe, expect, test } from 'vitest';
import { VcdReader } from '../../../model/formats/vcd/reader.ts';
import { finalValues, readVcd } from '../support/vcd.ts';

const HEADER = `$timescale 1ns $end
$scope module t $end
$var wire 1 ! a $end
$var reg 4 " v [3:0] $end
$upscope $end
$enddefinitions $end
`;

function steps(contents, path = 't.v') {
  return readVcd(contents, (trace) => {
    const probe = trace.probe(trace.variables.find((variable) => variable.path === path));
    const seen = [];
    trace.onStep((time) => seen.push([time, probe.value, probe.unknown]));
    return seen;
  });
}

describe('values', () => {
  test.each([
    ['none written', '#0\n', 'x', 'xxxx'],
    ['a short vector', '#0\n1!\nb10 "\n', '1', '0010'],
    ['x and z extend themselves', '#0\nZ!\nBx1 "\n', 'z', 'xxx1'],
    ["VHDL's levels", '#0\nU!\nbLH-W "\n', 'u', 'lh-w'],
    ['a bit as a vector, a vector as a bit', '#0\nb1 !\nz"\n', '1', 'zzzz'],
    ['zeros beyond the width', '#0\nb001 !\nbxxxxx1 "\n', '1', 'xxx1'],
    ["PyMTL's prefix", '#0\nb0b1 !\nb0b0110 "\n', '1', '0110'],
    ['all on one line, with no line end', '#0 0! b1 " #5 1!', '1', '0001'],
    ['space before a code', '#0\n1 !\nb11\t \r\n"\n', '1', '0011'],
    ['a comment that holds values', '#0\n1!\n$comment 0! #9\nb1 " $end\n#1\n', '1', 'xxxx'],
    ['a $dumpvars left open', '$dumpvars\n1!\n#1\nb1 "\n', '1', '0001'],
    ['dumping switched off and on', '#0\n$dumpoff x! bx " $end\n#1\n$dumpon 0! $end\n$vcdclose #1 $end', '0', 'xxxx'],
  ])('%s', (_, body, a, v) => {
    for (const chunkSize of [1, 7, 1000]) expect(finalValues(HEADER + body, chunkSize)).toEqual({ 't.a': a, 't.v': v });
  });

  test('reals and strings are given as written, less escapes', () => {
    const file = '$var real 64 r x $end $var string 0 s y $end $enddefinitions $end\nr-1.5e-06 r\nsto\\040\\"b\\" s\n';
    expect(finalValues(file)).toEqual({ x: '-1.5e-06', y: 'to "b"' });
  });

  test('codes may look like anything else, and be shared', () => {
    const codes = ['#', '$', '1', 'b1', '$end', '#10', 'aaaaa', 'aaaab', 'é'];
    const variables = codes.map((code, n) => `$var wire 4 ${code} v${n} $end $var wire 4 ${code} alias${n} $end\n`);
    const changes = codes.map((code, n) => `b${n.toString(2)} ${code}\n`);
    const values = Object.values(finalValues(`${variables.join('')}$enddefinitions $end\n${changes.join('')}`));
    expect(values.map((digits) => Number.parseInt(digits, 2))).toEqual(codes.flatMap((_, n) => [n, n]));
  });

  test('a probe takes any 32 bits of a wide vector, and tells of changes to those alone', () => {
    const values = [`1${'0'.repeat(31)}x${'1'.repeat(7)}`, '1', '0', 'z0'];
    const file = `$var wire 40 ! w $end $enddefinitions $end\n${values.map((digits) => `b${digits} !\n`).join('')}`;
    const seen = readVcd(file, (trace) => {
      const changes = [];
      const probe = trace.probe({ variable: trace.variables[0], low: 8, width: 32 }, () =>
        changes.push([probe.value, probe.unknown]),
      );
      return changes;
    });
    expect(seen).toEqual([
      [0x80000000, 0],
      [0, 0],
      [0, 0xffffffff],
    ]);
  });
});

describe('declarations', () => {
  test.each([
    ['$var wire 8 ! v[7:0] $end', 'v', 7, 0],
    ['$var wire 8 ! v [1:8] $end', 'v', 1, 8],
    ['$var wire 8 ! m[2][3:-4] $end', 'm[2]', 3, -4],
    ['$var wire 8 ! m [2] [7:0] $end', 'm[2]', 7, 0],
    ['$var wire 8 ! packed [1:0][3:0] $end', 'packed', 7, 0],
    ['$var wire 1 ! v [5] $end', 'v[5]', 0, 0],
    ['$var wire 2 ! \\a.b[3:2] [1:0] $end', '\\a.b[3:2]', 1, 0],
    ['$var wire 1 ! Channel 0 $end', 'Channel 0', 0, 0],
    ['$var wire 1 ! $if$end $end', '$if$end', 0, 0],
    ['$scope module $end $scope vhdl_record g(1) $end $attrbegin misc 2 $end $var logic 1 ! é $end', 'g(1).é', 0, 0],
    ['\ufeff$date\r\n today $end\r\n$var wire 1 ! v $end', 'v', 0, 0],
    ['META samplerate: 1000\n$comment $var $end $var wire 1 ! v $end', 'v', 0, 0],
  ])('%j', (declarations, path, left, right) => {
    const variables = readVcd(`${declarations} $enddefinitions $end`, (trace) => trace.variables);
    expect(variables).toMatchObject([{ path, left, right }]);
  });

  test('$enddefinitions may be missing', () => {
    expect(finalValues('$var wire 1 ! v $end\n$dumpvars\n0!\n$end\n#0\n1!\n')).toEqual({ v: '1' });
  });
});

describe('time', () => {
  test('a step ends each distinct time, and early values belong to time 0', () => {
    expect(steps(`${HEADER}b1 "\n#5\nb10 "\n#5\nb1x0 "\n#7.5\n#1e+2\n`)).toEqual([
      [0, 1, 0],
      [5, 4, 2],
      [7.5, 4, 2],
      [100, 4, 2],
    ]);
    expect(steps(`${HEADER}#5\n`)).toEqual([[5, 0, 15]]);
  });

  test.each([
    ['10 us', 3, 30_000],
    ['\n100ps\n', 25, 2.5],
    ['1S', 88, 88e9],
    ['244 ns', 2, 488],
    ['1fs', '86400000000050000000', 86_400_000_000_050],
  ])('in steps of %j, #%s is %d ns', (timescale, timestamp, time) => {
    expect(steps(`${HEADER.replace('1ns', timescale)}#${timestamp}\n`)[0][0]).toBe(time);
  });

  test('femtoseconds stay distinct past 2⁵³', () => {
    const header = HEADER.replace('1ns', '1fs');
    expect(steps(`${header}#9007199254740992\n#9007199254740993\n`)).toHaveLength(2);
    expect(() => steps(`${header}#9007199254740993\n#9007199254740992\n`)).toThrow('backwards from #9007199254740993');
  });

  test('nothing is read after a stop', () => {
    const reader = new VcdReader('t.vcd', (trace) => trace.onStep(() => trace.stop()));
    expect(reader.write(Buffer.from(`${HEADER}#0\n#1\nrubbish\n`))).toBe(false);
    reader.end();
  });
});

describe('a bad file gets its line and cause', () => {
  test.each([
    ['', '1: the file is empty'],
    ['10ms tap up\n', '1: it does not start with a $ declaration'],
    ['\0\0\0', '1: byte 0 is not text'],
    ['$date x $end\n$var wire 1 ! a', '2: the file is cut off in "$var"'],
    ['$var wire 1 ! a $end\n', '2: the file is cut off before $enddefinitions'],
    ['$var wire 1 ! a\n$var wire 1 " b $end\n', '1: $var has no $end'],
    ['$var wire 1 ! $end\n', '1: $var needs a type, a width, a code and a name'],
    ['\n$var wire wide ! a $end\n', '2: "wide" is not a width'],
    ['$timescale 1 week $end\n', '1: "1week" is not a timescale'],
    ['$date x $end\nhello\n', '2: "hello" stands where a declaration'],
    [`${HEADER}#0\n1?\n`, '8: no $var declares the code "?"'],
    [`${HEADER}#0\nb10\n#5\n`, '8: the value "b10" has no signal\'s code after it'],
    [`${HEADER}#0\nb12 "\n`, '8: "b12" is not a time, a value or a $ command'],
    [`${HEADER}#0\nb10000 "\n`, '8: a value of 5 bits is given to "t.v", which has 4'],
    [`${HEADER}b0b0b1 "\n`, '7: "b0b1" is not a time'],
    [`${HEADER}#-1\n`, '7: "#-1" is not a time'],
    [`${HEADER}#10\r\n#9\r\n`, '8: time runs backwards from #10'],
    [`${HEADER}$var wire 1 # b $end\n`, '7: $var comes after $enddefinitions'],
    [`${HEADER}#100\n#10`, '8: the file is cut off in this line'],
    [`${HEADER}#0\nb10`, '8: the file is cut off between a value and its signal'],
    [`${HEADER}$dumpvars\n1!\n`, '7: the file is cut off in "$dumpvars"'],
    ['$var wire 1 ! a $end $var wire 1 !! b $end $enddefinitions $end\n1!', '2: the file is cut off in this line'],
    [`${HEADER}é\u009b2J\n`, '7: "é\\u{9b}2J" is not'],
  ])('%j', (contents, message) => {
    for (const chunkSize of [1, 1000]) expect(() => finalValues(contents, chunkSize)).toThrow(`t.vcd:${message}`);
  });
});

describe('limits', () => {
  test('the widest vector is read, and a wider one refused', () => {
    const file = (width) => `$var wire ${width} ! v $end $enddefinitions $end\nb${'1'.repeat(width)} !\n`;
    expect(finalValues(file(1_048_576)).v).toBe('1'.repeat(1_048_576));
    expect(() => finalValues(file(1_048_577))).toThrow('over 1048576 bits wide');
  });

  test.each([
    ['a word', '$comment ', 'x', 'over 2 MB long'],
    ['a name', '$var wire 1 ! ', 'long ', 'over 16384 characters'],
    ['nesting', '', '$scope module $end ', 'over 16384 characters'],
    ['text that is no VCD', '', 'word ', 'give a VCD file'],
  ])('%s without end is refused within 3 MB', (_, start, repeated, message) => {
    const reader = new VcdReader('t.vcd', () => {});
    const chunk = Buffer.from(repeated.repeat(65_536 / repeated.length));
    reader.write(Buffer.from(start));
    expect(() => Array.from({ length: 48 }, () => reader.write(chunk))).toThrow(message);
  });
});
