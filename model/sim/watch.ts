// Watching signals. The compiled loop logs their changes, and hands them over in batches.

import type { Value } from '../kit/value.ts';
import type { Term } from './lower/term.ts';
import type { Hooks } from './wasm/blocks.ts';
import { type Code, i32, ifThen, op, type Place, WORD_BYTES, word } from './wasm/code.ts';
import type { Locals, ModuleWriter } from './wasm/module.ts';
import { compileValues, type Target } from './wasm/parts.ts';

/** A batch of records: one for each cycle after whose edge a watched signal had a new value. Valid during the call. */
export interface Changes {
  readonly length: number;
  cycle(record: number): number;
  /** The value of the `column`-th watched signal. */
  value(record: number, column: number): number;
  /** The same as arrays, for a tight loop: cycles count from `firstCycle`, and values are signed. */
  readonly firstCycle: number;
  readonly cycles: Int32Array;
  readonly columns: readonly Int32Array[];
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

/** How far a call of the compiled loop has got. */
export interface Countdown {
  /** How many cycles the call runs in all. */
  readonly total: Place;
  /** How many of them come after this one. */
  readonly left: Place;
}

/** The words of memory that belong to one watcher. Its records are a column of cycles, then one for each value. */
export class LogLayout {
  readonly terms: readonly Term[];
  readonly usedBytesSlot: number;
  /** Non-zero until a first record has been made, which is due whatever the values are. */
  readonly dueSlot: number;
  readonly reportedSlot: number;
  readonly recordsSlot: number;
  readonly batchSize: number;

  constructor(writer: ModuleWriter, { terms, batchSize }: { terms: readonly Term[]; batchSize: number }) {
    this.terms = terms;
    this.batchSize = batchSize;
    this.usedBytesSlot = writer.allocate(1);
    this.dueSlot = writer.allocate(1);
    this.reportedSlot = writer.allocate(terms.length);
    this.recordsSlot = writer.allocate(batchSize * (1 + terms.length));
  }

  /** Code that adds a record if one is due, and ends the loop if that fills the log. */
  compile(target: Target, hooks: Hooks, locals: Locals, { left, total }: Countdown): Code {
    const [usedBytes, due, used] = [word(this.usedBytesSlot), word(this.dueSlot), locals.add()];
    const reported = (n: number): Place => word(this.reportedSlot + n);
    const field = (n: number): Place => word(this.recordsSlot + n * this.batchSize, used.get);
    const { code, places } = compileValues(target, this.terms, hooks);
    return [
      code,
      ifThen(
        [due.get, places.map((place, n) => [place.get, reported(n).get, op.xor, op.or])],
        [
          used.set(usedBytes.get),
          field(0).set([total.get, left.get, op.sub, i32(1), op.sub]),
          places.map((place, n) => [field(1 + n).set(place.get), reported(n).set(place.get)]),
          usedBytes.set([used.get, i32(WORD_BYTES), op.add]),
          due.set(i32(0)),
          ifThen(
            [used.get, i32((this.batchSize - 1) * WORD_BYTES), op.eq],
            [total.set([total.get, left.get, op.sub]), left.set(i32(0))],
          ),
        ],
      ),
    ];
  }
}

/** One watcher's log in one simulator's memory. */
export class Log implements Changes {
  length = 0;
  firstCycle = 0;
  readonly cycles: Int32Array;
  readonly columns: readonly Int32Array[];
  private readonly words: Int32Array;
  private readonly at: LogLayout;

  constructor(words: Int32Array, at: LogLayout) {
    this.words = words;
    this.at = at;
    const column = (n: number): Int32Array =>
      words.subarray(at.recordsSlot + n * at.batchSize).subarray(0, at.batchSize);
    this.cycles = column(0);
    this.columns = at.terms.map((_, n) => column(1 + n));
  }

  cycle(record: number): number {
    return this.firstCycle + this.cycles[record];
  }

  value(record: number, column: number): number {
    return this.columns[column][record] >>> 0;
  }

  /** Takes what the call that began at `firstCycle` logged as the current batch. */
  take(firstCycle: number): void {
    this.firstCycle = firstCycle;
    this.length = this.words[this.at.usedBytesSlot] / WORD_BYTES;
    this.words[this.at.usedBytesSlot] = 0;
  }

  get reported(): Int32Array | undefined {
    const { dueSlot, reportedSlot, terms } = this.at;
    return this.words[dueSlot] ? undefined : this.words.slice(reportedSlot, reportedSlot + terms.length);
  }

  set reported(values: Int32Array | undefined) {
    this.words[this.at.dueSlot] = values ? 0 : 1;
    if (values) this.words.set(values, this.at.reportedSlot);
  }
}
