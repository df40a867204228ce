// What a trace's pins did, counted in clock edges. It is kept so that the trace can be replayed under one reading
// after another, and it takes about three bytes for each change.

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

/**
 * An entry starts with a byte that is one of these plus a column, an input's bit, or a number of edges. Only
 * `OTHER_VALUE` and `INPUT` have a second byte. No edges means that their number follows, seven bits to a byte.
 */
const [ZERO, ONE, OTHER_VALUE, UNKNOWN_VALUE, INPUT, EDGES] = [0, 40, 80, 120, 160, 170];
const MOST_COLUMNS = 40;
const MOST_EDGES_IN_BYTE = 255 - EDGES;
/** More than the longest entry. */
const ROOM = 16;
/** Memory that has not been written to costs nothing, whereas each step leaves a copy behind. */
const GROWTH = 8;

export class Recording {
  bytes = new Uint8Array(2 ** 15);
  length = 0;
  /** The number of the latest edge, where the last one before the release of reset is 0. */
  edge = 0;
  /** When a key, and when the release of a reset, first came `atEdge`, as the file writes it. */
  readonly firstRaces: { keys?: bigint; reset?: bigint } = {};

  advanceTo(edge: number): void {
    let edges = edge - this.edge;
    if (edges === 0) return;
    this.edge = edge;
    this.makeRoom();
    this.bytes[this.length++] = EDGES + (edges <= MOST_EDGES_IN_BYTE ? edges : 0);
    if (edges <= MOST_EDGES_IN_BYTE) return;
    for (; edges >= 128; edges = Math.floor(edges / 128)) this.bytes[this.length++] = 128 + (edges % 128);
    this.bytes[this.length++] = edges;
  }

  addOutput(column: number, value: number): void {
    if (value > 1) this.add(OTHER_VALUE + column, value);
    else this.add((value === UNKNOWN ? UNKNOWN_VALUE : value === 0 ? ZERO : ONE) + column);
  }

  /** `bit` is as in `WIRING`. */
  addInput(bit: number, level: number, moment: number): void {
    this.add(INPUT + bit, (moment << 1) | level);
  }

  private add(first: number, second?: number): void {
    this.makeRoom();
    this.bytes[this.length++] = first;
    if (second !== undefined) this.bytes[this.length++] = second;
  }

  private makeRoom(): void {
    if (this.length + ROOM < this.bytes.length) return;
    const larger = new Uint8Array(GROWTH * this.bytes.length);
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
      if (first >= EDGES) {
        this.edge += first - EDGES || this.readLongCount(bytes);
        continue;
      }
      this.pin = first % MOST_COLUMNS;
      const kind = first - this.pin;
      if (kind === INPUT) {
        const second = bytes[this.position++];
        [this.value, this.moment] = [second & 1, second >> 1];
        return 'input';
      }
      if (kind === OTHER_VALUE) this.value = bytes[this.position++];
      else this.value = kind === UNKNOWN_VALUE ? UNKNOWN : Number(kind === ONE);
      return 'output';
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
