// The values of a VCD file: what their digits mean, and their text for whoever has asked for it.

import type { BitsProbe } from '../trace/probe.ts';
import { holdsBits, type Variable } from '../trace/trace.ts';
import { decodeText } from './scanner.ts';

export const [LOW, HIGH, UNKNOWN, NOT_A_DIGIT] = [0, 1, 2, 3];

/** What each byte means as a digit. Beyond Verilog's four, there are the nine of VHDL's `std_logic`. */
export const LEVELS = new Uint8Array(256).fill(NOT_A_DIGIT);
for (const [level, digits] of ['0lL', '1hH', 'xXzZuUwW-'].entries()) {
  for (const digit of digits) LEVELS[digit.charCodeAt(0)] = level;
}

/** Gives `probe` its part of the digits from `start` to `end`. A short value is padded with 0, or with its x. */
export function setDigits(probe: BitsProbe, bytes: Uint8Array, start: number, end: number): void {
  const padding = LEVELS[bytes[start]] === UNKNOWN ? UNKNOWN : LOW;
  let bits = 0;
  let unknown = 0;
  for (let at = end - probe.low - probe.width; at < end - probe.low; at++) {
    const level = at < start ? padding : LEVELS[bytes[at]];
    bits = (bits << 1) | (level & 1);
    unknown = (unknown << 1) | (level >> 1);
  }
  probe.set(bits, unknown);
}

/** The last value of each code, as written. All share one array, so keeping one allocates nothing. */
export class TextStore {
  private arena = new Uint8Array(4096);
  private used = 0;
  private readonly starts: Int32Array;
  private readonly lengths: Int32Array;
  private readonly capacities: Int32Array;

  constructor(codes: number) {
    [this.starts, this.lengths, this.capacities] = [0, 0, 0].map(() => new Int32Array(codes));
  }

  /** The bytes include the letter, if any, that says which kind of value it is. */
  keep(code: number, bytes: Uint8Array, start: number, end: number): void {
    if (end - start > this.capacities[code]) this.makeRoom(code, Math.max(end - start, 2 * this.capacities[code]));
    const { arena } = this;
    for (let from = start, to = this.starts[code]; from < end; from++, to++) arena[to] = bytes[from];
    this.lengths[code] = end - start;
  }

  text(variable: Variable): string {
    const { code, width } = variable;
    const written = decodeText(this.arena, this.starts[code], this.starts[code] + this.lengths[code]);
    if (written === '') return holdsBits(variable) ? 'x'.repeat(width) : '';
    if (/^r/i.test(written)) return written.slice(1);
    if (/^s/i.test(written)) return unescapeString(written.slice(1));
    const digits = written.replace(/^b/i, '').toLowerCase();
    const padding = LEVELS[digits.charCodeAt(0)] === UNKNOWN ? digits[0] : '0';
    return digits.padStart(width, padding).slice(-width);
  }

  private makeRoom(code: number, capacity: number): void {
    if (this.used + capacity > this.arena.length) {
      const larger = new Uint8Array(2 * (this.used + capacity));
      larger.set(this.arena);
      this.arena = larger;
    }
    this.starts[code] = this.used;
    this.capacities[code] = capacity;
    this.used += capacity;
  }
}

const ESCAPES: Record<string, string> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };

/** GTKWave's string values use the escapes of C. */
function unescapeString(text: string): string {
  return text.replace(/\\(?:([0-7]{3})|x([\da-f]{2})|(.))/gi, (_, octal, hex, other) =>
    other
      ? (ESCAPES[other] ?? other)
      : String.fromCharCode(octal ? Number.parseInt(octal, 8) : Number.parseInt(hex, 16)),
  );
}
