// Watching signals. The compiled loop logs their changes, and hands them over in batches.

import type { Value } from '../kit/value.ts';
import type { ExpressionCompiler } from './expression.ts';
import { type Layout, LOGGED_SLOT } from './layout.ts';
import { type Code, i32, ifThen, op, type Place, WORD_BYTES, word } from './wasm.ts';

/** A batch of records: one for each cycle after whose edge a watched signal had a new value. Valid during the call. */
export interface Changes {
  readonly length: number;
  cycle(record: number): number;
  /** The value of the `column`-th watched signal. */
  value(record: number, column: number): number;
}

export interface Watcher {
  readonly signals: readonly Value[];
  /** The most records in a batch. With 1, the listener is called with the simulator standing at the change. */
  readonly batchSize: number;
  /** Returns true to stop the run. */
  readonly listener: (changes: Changes) => unknown;
  /** The values last reported; undefined when the next cycle must be reported whatever it holds. */
  reported: Int32Array | undefined;
}

/** The words of memory that belong to one watcher. A record is a cycle, counted from the call, then the values. */
export class LogLayout {
  readonly signals: readonly Value[];
  readonly recordSize: number;
  readonly usedBytesSlot: number;
  readonly forceSlot: number;
  readonly reportedSlot: number;
  readonly recordsSlot: number;
  private readonly batchSize: number;

  constructor(layout: Layout, { signals, batchSize }: Watcher) {
    this.signals = signals;
    this.batchSize = batchSize;
    this.recordSize = 1 + signals.length;
    this.usedBytesSlot = layout.allocate(1);
    this.forceSlot = layout.allocate(1);
    this.reportedSlot = layout.allocate(signals.length);
    this.recordsSlot = layout.allocate(batchSize * this.recordSize);
  }

  /** Code that adds a record if a value has changed, and runs `whenFull` if that fills the log. */
  compile(expressions: ExpressionCompiler, cycle: Code, used: Place, whenFull: Code): Code {
    const field = (n: number): Place => word(this.recordsSlot + n, used.get);
    const columns = this.signals.map((signal, n) => ({
      signal,
      value: field(1 + n),
      reported: word(this.reportedSlot + n),
    }));
    const [usedBytes, force] = [word(this.usedBytesSlot), word(this.forceSlot)];
    const recordBytes = this.recordSize * WORD_BYTES;
    return [
      used.set(usedBytes.get),
      columns.map(({ signal, value }) => value.set(expressions.compile(signal))),
      ifThen(
        [force.get, columns.map(({ value, reported }) => [value.get, reported.get, op.xor, op.or])],
        [
          field(0).set(cycle),
          columns.map(({ value, reported }) => reported.set(value.get)),
          usedBytes.set([used.get, i32(recordBytes), op.add]),
          force.set(i32(0)),
          word(LOGGED_SLOT).set(i32(1)),
          ifThen([used.get, i32((this.batchSize - 1) * recordBytes), op.eq], whenFull),
        ],
      ),
    ];
  }
}

/** One watcher's log in one simulator's memory. */
export class Log implements Changes {
  length = 0;
  private firstCycle = 0;
  private readonly words: Int32Array;
  private readonly at: LogLayout;

  constructor(words: Int32Array, at: LogLayout) {
    this.words = words;
    this.at = at;
  }

  cycle(record: number): number {
    return this.firstCycle + this.words[this.at.recordsSlot + record * this.at.recordSize];
  }

  value(record: number, column: number): number {
    return this.words[this.at.recordsSlot + record * this.at.recordSize + 1 + column] >>> 0;
  }

  /** Takes what the call that began at `firstCycle` logged as the current batch. */
  take(firstCycle: number): void {
    this.firstCycle = firstCycle;
    this.length = this.words[this.at.usedBytesSlot] / WORD_BYTES / this.at.recordSize;
    this.words[this.at.usedBytesSlot] = 0;
  }

  get reported(): Int32Array | undefined {
    const { forceSlot, reportedSlot, signals } = this.at;
    return this.words[forceSlot] ? undefined : this.words.slice(reportedSlot, reportedSlot + signals.length);
  }

  set reported(values: Int32Array | undefined) {
    this.words[this.at.forceSlot] = values ? 0 : 1;
    if (values) this.words.set(values, this.at.reportedSlot);
  }
}
