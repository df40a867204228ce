// What a trace's pins did, counted in clock edges. It is kept so that the trace can be replayed under one reading
// after another, and it takes about four bytes for each change.

import { UNKNOWN } from '../lockstep/columns.ts';

/** When in its cycle an input changed. */
export const Moment = {
  /** Together with the rising edge, so the trace cannot show which came first. */
  atEdge: 0,
  /** Between edges, when outputs may still have been on their way. */
  early: 1,
  /** Between edges, when the outputs had settled. */
  late: 2,
};

/** An entry starts with a byte that has its kind in the top two bits, and a column or an input in the rest. */
const [OUTPUT, UNKNOWN_OUTPUT, INPUT, EDGES] = [0x00, 0x40, 0x80, 0xc0];
const KIND_MASK = 0xc0;
const MOST_EDGES_IN_BYTE = 0x3f;
/** More than the longest entry. */
const ROOM = 16;

export class Recording {
  bytes = new Uint8Array(4096);
  length = 0;
  /** The number of the latest edge, where the last one before the release of reset is 0. */
  edge = 0;
  /** Whether any key, and whether the release of any reset, came `atEdge`. */
  readonly hasRaces = { keys: false, reset: false };

  advanceTo(edge: number): void {
    let edges = edge - this.edge;
    if (edges === 0) return;
    this.edge = edge;
    this.makeRoom();
    this.bytes[this.length++] = EDGES | (edges <= MOST_EDGES_IN_BYTE ? edges : 0);
    if (edges <= MOST_EDGES_IN_BYTE) return;
    for (; edges >= 128; edges = Math.floor(edges / 128)) this.bytes[this.length++] = 128 + (edges % 128);
    this.bytes[this.length++] = edges;
  }

  addOutput(column: number, value: number): void {
    this.add((value === UNKNOWN ? UNKNOWN_OUTPUT : OUTPUT) | column, value);
  }

  /** `bit` is as in `WIRING`. */
  addInput(bit: number, level: number, moment: number): void {
    this.add(INPUT | bit, (moment << 1) | level);
  }

  private add(first: number, second: number): void {
    this.makeRoom();
    this.bytes[this.length++] = first;
    this.bytes[this.length++] = second;
  }

  private makeRoom(): void {
    if (this.length + ROOM < this.bytes.length) return;
    const larger = new Uint8Array(2 * this.bytes.length);
    larger.set(this.bytes);
    this.bytes = larger;
  }
}

/** Steps through a recording. Its fields describe the entry that `next` last read. */
export class Cursor {
  position = 0;
  edge = 0;
  /** The output's column, or the input's bit. */
  pin = 0;
  value = 0;
  moment = Moment.late;
  private readonly recording: Recording;

  constructor(recording: Recording) {
    this.recording = recording;
  }

  next(): 'output' | 'input' | undefined {
    const { bytes, length } = this.recording;
    while (this.position < length) {
      const first = bytes[this.position++];
      const [kind, rest] = [first & KIND_MASK, first & ~KIND_MASK];
      if (kind === EDGES) {
        this.edge += rest || this.readLongCount(bytes);
        continue;
      }
      const second = bytes[this.position++];
      this.pin = rest;
      this.value = kind === OUTPUT ? second : kind === INPUT ? second & 1 : UNKNOWN;
      if (kind !== INPUT) return 'output';
      this.moment = second >> 1;
      return 'input';
    }
    return undefined;
  }

  private readLongCount(bytes: Uint8Array): number {
    let count = 0;
    for (let [weight, byte] = [1, 128]; byte >= 128; weight *= 128) {
      byte = bytes[this.position++];
      count += weight * (byte % 128);
    }
    return count;
  }
}
