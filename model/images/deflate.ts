// A small zlib compressor (RFC 1950 and 1951, fixed codes). Node's own gives other bytes in other versions, and
// images that serve as references must not change.

const [SHORTEST_MATCH, LONGEST_MATCH, FARTHEST_MATCH] = [3, 258, 32_768];
const END_OF_BLOCK = 256;
const HASH_BITS = 15;

class Bits {
  readonly bytes: number[] = [];
  private free = 0;

  /** Lowest bit first. */
  number(value: number, count: number): void {
    for (let n = 0; n < count; n++) this.bit((value >> n) & 1);
  }

  /** Highest bit first. */
  code(value: number, count: number): void {
    for (let n = count - 1; n >= 0; n--) this.bit((value >> n) & 1);
  }

  symbol(symbol: number): void {
    if (symbol < 144) this.code(0x30 + symbol, 8);
    else if (symbol < 256) this.code(0x190 + symbol - 144, 9);
    else if (symbol < 280) this.code(symbol - 256, 7);
    else this.code(0xc0 + symbol - 280, 8);
  }

  /** Lengths and distances are coded like floating-point numbers: the leading bits in a symbol, then the rest. */
  match(length: number, distance: number): void {
    const lengthBits = length === LONGEST_MATCH ? 0 : Math.max(0, 29 - Math.clz32(length - SHORTEST_MATCH));
    this.symbol(length === LONGEST_MATCH ? 285 : 257 + 4 * lengthBits + ((length - SHORTEST_MATCH) >> lengthBits));
    this.number(length - SHORTEST_MATCH, lengthBits);
    const distanceBits = Math.max(0, 30 - Math.clz32(distance - 1));
    this.code(2 * distanceBits + ((distance - 1) >> distanceBits), 5);
    this.number(distance - 1, distanceBits);
  }

  private bit(bit: number): void {
    if (this.free === 0) this.bytes.push(0);
    this.bytes[this.bytes.length - 1] |= bit << this.free;
    this.free = (this.free + 1) & 7;
  }
}

/** It looks for repeats at `distances`, and where it last saw the same three bytes. */
export function deflate(data: Uint8Array, distances: readonly number[]): Uint8Array {
  const bits = new Bits();
  const lastSeen = new Int32Array(2 ** HASH_BITS);
  bits.number(0x0178, 16);
  bits.number(0b011, 3); // The last block, with fixed codes.
  for (let at = 0; at < data.length; ) {
    const hash = Math.imul(data[at] | (data[at + 1] << 8) | (data[at + 2] << 16), 0x9e3779b1) >>> (32 - HASH_BITS);
    let [longest, nearest] = [0, 0];
    for (const distance of [...distances, at - lastSeen[hash]]) {
      const length = longest < LONGEST_MATCH ? matchLength(data, at, distance) : 0;
      if (length > longest) [longest, nearest] = [length, distance];
    }
    lastSeen[hash] = at;
    if (longest < SHORTEST_MATCH) bits.symbol(data[at++]);
    else {
      bits.match(longest, nearest);
      at += longest;
    }
  }
  bits.symbol(END_OF_BLOCK);
  return Uint8Array.from([...bits.bytes, ...bigEndian(adler32(data))]);
}

export function bigEndian(value: number): number[] {
  return [24, 16, 8, 0].map((shift) => (value >>> shift) & 0xff);
}

function matchLength(data: Uint8Array, at: number, distance: number): number {
  if (distance < 1 || distance > Math.min(at, FARTHEST_MATCH)) return 0;
  const most = Math.min(LONGEST_MATCH, data.length - at);
  let length = 0;
  while (length < most && data[at + length] === data[at + length - distance]) length++;
  return length;
}

function adler32(data: Uint8Array): number {
  let [sum, sumOfSums] = [1, 0];
  for (let n = 0; n < data.length; n++) {
    sum = (sum + data[n]) % 65_521;
    sumOfSums = (sumOfSums + sum) % 65_521;
  }
  return (sumOfSums << 16) | sum;
}
