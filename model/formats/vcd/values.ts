// Where the values that someone has asked for are kept: as numbers in probes, or as text.

import { holdsBits, type Probe, type Slice, type Variable } from '../trace/trace.ts';
import { decodeText } from './scanner.ts';

export const [LOW, HIGH, UNKNOWN, NOT_A_DIGIT] = [0, 1, 2, 3];

/** What each byte means as a digit. Beyond Verilog's four, there are the nine of VHDL's `std_logic`. */
export const LEVELS = new Uint8Array(256).fill(NOT_A_DIGIT);
for (const [level, digits] of ['0lL', '1hH', 'xXzZuUwW-'].entries()) {
  for (const digit of digits) LEVELS[digit.charCodeAt(0)] = level;
}

export const WIDEST_PROBE = 32;

export class BitsProbe implements Probe {
  /** The next probe on the same code. */
  readonly next: BitsProbe | undefined;
  /** Both are signed here, so that they stay small integers. */
  private bits = 0;
  private unknownBits: number;
  private readonly low: number;
  private readonly width: number;
  private readonly mask: number;
  private readonly onChange: (() => void) | undefined;

  constructor({ variable, low, width }: Slice, onChange: (() => void) | undefined, next: BitsProbe | undefined) {
    if (width > WIDEST_PROBE) throw new RangeError(`${variable.path} is too wide for a probe; take a slice`);
    this.low = low;
    this.width = width;
    this.mask = (2 ** width - 1) | 0;
    this.unknownBits = this.mask;
    this.onChange = onChange;
    this.next = next;
  }

  get value(): number {
    return this.bits >>> 0;
  }

  get unknown(): number {
    return this.unknownBits >>> 0;
  }

  /** Takes a value of at most 32 digits, all 0 or 1. */
  setNumber(value: number): void {
    this.set(this.low < WIDEST_PROBE ? (value >>> this.low) & this.mask : 0, 0);
  }

  setDigits(bytes: Uint8Array, start: number, end: number): void {
    const padding = LEVELS[bytes[start]] === UNKNOWN ? UNKNOWN : LOW;
    let bits = 0;
    let unknown = 0;
    for (let at = end - this.low - this.width; at < end - this.low; at++) {
      const level = at < start ? padding : LEVELS[bytes[at]];
      bits = (bits << 1) | (level & 1);
      unknown = (unknown << 1) | (level >> 1);
    }
    this.set(bits, unknown);
  }

  private set(bits: number, unknown: number): void {
    if (bits === this.bits && unknown === this.unknownBits) return;
    this.bits = bits;
    this.unknownBits = unknown;
    this.onChange?.();
  }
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
