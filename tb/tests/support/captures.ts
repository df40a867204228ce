// One piece of traffic, written as each logic analyser would save it.

import { zipSync } from 'fflate';
import { cli } from './cli.ts';
import { readVcd } from './vcd.ts';

/** The words that wake a module and have it scan all its digits. */
export const AWAKE = ['0b07', '0c01'];

/** What `decode` prints for a trace on standard input, or else its status and error. */
export async function decode(input, ...args) {
  const { status, stdout, stderr } = await cli(['decode', '-', ...args], { input });
  return status === 0 ? stdout : `${status} ${stderr}`;
}

/** A `[time, ...levels]` for each time in a VCD, with a level for each of its variables. */
export function changesOf(vcd) {
  const rows = [];
  readVcd(vcd, (trace) => {
    const probes = trace.variables.map((variable) => trace.probe(variable));
    trace.onStep((time) => rows.push([time, ...probes.map(({ value }) => value)]));
  });
  return rows;
}

/** The levels at every `period` nanoseconds. */
export function samplesOf(changes, period) {
  let row = 0;
  return Array.from({ length: Math.ceil(changes.at(-1)[0] / period) + 1 }, (_, n) => {
    while (changes[row + 1]?.[0] <= n * period) row++;
    return changes[row].slice(1);
  });
}

/** As Saleae Logic 2 exports it. */
export function saleaeCsv(changes, names) {
  const rows = changes.map(([time, ...levels]) => [(time / 1e9).toFixed(9), ...levels]);
  return [['Time [s]', ...names], ...rows].map((row) => `${row.join()}\n`).join('');
}

/** The files of a sigrok session. Channel n is bit `firstBit + n` of a sample, and each part holds `partBytes`. */
export function sessionFiles(samples, names, rate, { firstBit = 0, partBytes = 100_000 } = {}) {
  const size = Math.ceil((firstBit + names.length) / 8);
  const bytes = Buffer.alloc(size * samples.length);
  for (const [n, levels] of samples.entries()) {
    bytes.writeUIntLE(levels.reduceRight((bits, level) => 2 * bits + level, 0) << firstBit, n * size, size);
  }
  const probes = names.map((name, n) => `probe${firstBit + n + 1}=${name}\n`).join('');
  const files = {
    version: Buffer.from('2'),
    metadata: Buffer.from(`[device 1]\ncapturefile=logic-1\nsamplerate=${rate}\n${probes}unitsize=${size}\n`),
  };
  for (let n = 0; n * partBytes < bytes.length; n++) {
    files[`logic-1-${n + 1}`] = bytes.subarray(n * partBytes, (n + 1) * partBytes);
  }
  return files;
}

export function sigrokSession(...args) {
  return zipSync(sessionFiles(...args));
}
