import { VcdReader } from '../../../model/formats/vcd/reader.ts';

/** Reads a whole VCD, `chunkSize` bytes at a time, and gives what `subscribe` returned. */
export function readVcd(contents, subscribe, chunkSize = 65_536) {
  const bytes = Buffer.from(contents);
  let result: unknown;
  const reader = new VcdReader('t.vcd', (trace) => {
    result = subscribe(trace);
  });
  for (let at = 0; at < bytes.length; at += chunkSize) reader.write(bytes.subarray(at, at + chunkSize));
  reader.end();
  return result;
}

/** Each variable's last value, by path. */
export function finalValues(contents, chunkSize = undefined) {
  const texts = readVcd(contents, (trace) => trace.variables.map((one) => [one.path, trace.text(one)]), chunkSize);
  return Object.fromEntries(texts.map(([path, text]) => [path, text()]));
}

/**
 * A logic analyser's capture of a host sending `frames`, each a string of hex digits, or a number of nanoseconds to
 * wait. A bit takes `low + high` ns, and DIN changes `setUp` ns before CLK rises.
 */
export function spiCapture(frames, { names = ['MOSI', 'SCK', 'CS#'], low = 50, high = 50, setUp = 25, gap = 50 } = {}) {
  const lines = ['$timescale 1 ns $end', ...names.map((name, n) => `$var wire 1 ${'dcs'[n]} ${name} $end`)];
  lines.push('$enddefinitions $end', '#0 0d 0c 1s');
  let time = 0;
  const after = (delay, change) => {
    time += delay;
    lines.push(`#${time} ${change}`);
  };
  for (const frame of frames) {
    if (typeof frame === 'number') {
      after(frame, '');
      continue;
    }
    after(gap, '0s');
    for (const bit of [...frame].flatMap((digit) => [...Number.parseInt(digit, 16).toString(2).padStart(4, '0')])) {
      after(low - setUp, `${bit}d`);
      after(setUp, '1c');
      after(high, '0c');
    }
    after(frame === '' ? low : 0, '1s');
  }
  return `${lines.join('\n')}\n`;
}
