// Spells the lines of a VCD file straight into bytes, which is several times faster than joining strings.

const BUFFER_BYTES = 65_536;
/** Longer than any line but those given to `text`. */
const LONGEST_LINE = 64;
const [NEWLINE, SPACE, HASH, ZERO, LETTER_B] = Array.from('\n #0b', (text) => text.charCodeAt(0));
/** Dividing is quickest on 31-bit numbers, so a cycle is spelled in two parts. */
const LOW_DIGITS = 8;
const LOW_RANGE = 10 ** LOW_DIGITS;

export class LineBuffer {
  private readonly bytes = new Uint8Array(BUFFER_BYTES + LONGEST_LINE);
  private length = 0;
  private lastTime = -1;
  private readonly write: (bytes: Uint8Array) => void;

  constructor(write: (bytes: Uint8Array) => void) {
    this.write = write;
  }

  /** ASCII of any length. */
  text(text: string): void {
    for (let n = 0; n < text.length; n++) {
      this.bytes[this.length++] = text.charCodeAt(n);
      if (this.length >= BUFFER_BYTES) this.flush();
    }
  }

  /** The timestamp `10 × cycle + tenths`, unless it is the last one written. */
  time(cycle: number, tenths: number): void {
    if (10 * cycle + tenths === this.lastTime) return;
    this.lastTime = 10 * cycle + tenths;
    const high = Math.floor(cycle / LOW_RANGE) | 0;
    this.bytes[this.length++] = HASH;
    this.digits(high, 0);
    this.digits(((cycle - high * LOW_RANGE) * 10 + tenths) | 0, high > 0 ? LOW_DIGITS + 1 : 1);
    this.endLine('');
  }

  bit(level: number, code: string): void {
    this.bytes[this.length++] = ZERO + level;
    this.endLine(code);
  }

  vector(value: number, code: string): void {
    const { bytes } = this;
    bytes[this.length++] = LETTER_B;
    for (let bit = 31 - Math.clz32(value | 1); bit >= 0; bit--) bytes[this.length++] = ZERO + ((value >>> bit) & 1);
    bytes[this.length++] = SPACE;
    this.endLine(code);
  }

  flush(): void {
    this.write(this.bytes.subarray(0, this.length));
    this.length = 0;
  }

  private digits(number: number, fewest: number): void {
    let count = 0;
    for (let power = 1; power <= number; power *= 10) count++;
    const start = this.length;
    this.length += Math.max(count, fewest);
    for (let at = this.length - 1, rest = number; at >= start; at--) {
      const tens = (rest / 10) | 0;
      this.bytes[at] = ZERO + rest - 10 * tens;
      rest = tens;
    }
  }

  private endLine(code: string): void {
    const { bytes } = this;
    let { length } = this;
    for (let n = 0; n < code.length; n++) bytes[length++] = code.charCodeAt(n);
    bytes[length] = NEWLINE;
    this.length = length + 1;
    if (length >= BUFFER_BYTES) this.flush();
  }
}
