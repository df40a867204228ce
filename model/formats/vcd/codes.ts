// Finds an identifier code's number from its bytes, with no string made: it is done for every value in a file.

/** Codes of one length up to this differ in their hashes. */
const LONGEST_EXACT = 4;

export function hashStep(hash: number, byte: number): number {
  return (Math.imul(hash, 257) + byte) | 0;
}

export class CodeTable {
  /** Open addressing. An entry is a code's number plus one, or 0. */
  private readonly entries: Int32Array;
  private readonly shift: number;
  private readonly hashes: Int32Array;
  /** Code n is `spellings` from `starts[n]` to `starts[n + 1]`. */
  private readonly starts: Int32Array;
  private readonly spellings: Uint8Array;

  constructor(codes: readonly string[]) {
    const bits = 34 - Math.clz32(codes.length);
    this.entries = new Int32Array(2 ** bits);
    this.shift = 32 - bits;
    this.hashes = new Int32Array(codes.length);
    this.starts = new Int32Array(codes.length + 1);
    this.spellings = new TextEncoder().encode(codes.map((code) => `${code}\n`).join(''));
    for (let n = 0, at = 0; n < codes.length; n++) {
      for (; this.spellings[at] !== 10; at++) this.hashes[n] = hashStep(this.hashes[n], this.spellings[at]);
      this.starts[n + 1] = ++at;
      let entry = this.firstEntry(this.hashes[n]);
      while (this.entries[entry] !== 0) entry = (entry + 1) & (this.entries.length - 1);
      this.entries[entry] = n + 1;
    }
  }

  /** The number of the code from `start` to `end`, whose hash is `hash`, or -1. */
  find(hash: number, bytes: Uint8Array, start: number, end: number): number {
    const { entries, hashes, starts } = this;
    for (let entry = this.firstEntry(hash); ; entry = (entry + 1) & (entries.length - 1)) {
      const n = entries[entry] - 1;
      if (n < 0) return -1;
      if (hashes[n] !== hash || starts[n + 1] - starts[n] - 1 !== end - start) continue;
      if (end - start <= LONGEST_EXACT || this.startsWith(n, bytes, start, end)) return n;
    }
  }

  /** Whether these bytes could be the start of a longer code. */
  isPrefix(bytes: Uint8Array, start: number, end: number): boolean {
    const { starts } = this;
    return this.hashes.some(
      (_, n) => starts[n + 1] - starts[n] - 1 > end - start && this.startsWith(n, bytes, start, end),
    );
  }

  private firstEntry(hash: number): number {
    return Math.imul(hash, 0x9e3779b1) >>> this.shift;
  }

  private startsWith(n: number, bytes: Uint8Array, start: number, end: number): boolean {
    const offset = this.starts[n] - start;
    for (let at = start; at < end; at++) if (bytes[at] !== this.spellings[offset + at]) return false;
    return true;
  }
}
