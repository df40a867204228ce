// Writes what a board does as a VCD file.
//
// Cycle n fills the 100 ns from n × 100 ns. Its inputs change, and the clock falls, 10 ns into it; the clock rises and
// the registers change at 60 ns. So the first 10 ns of cycle 0 are free to show the chip in reset.

import type { Board } from '../../board/board.ts';
import { labelsOf } from '../../kit/labels.ts';
import { Register, type Signal } from '../../kit/signal.ts';
import { readsOfValue } from '../../sim/dataflow.ts';
import type { Changes } from '../../sim/watch.ts';
import { type Codes, Declarations } from './declarations.ts';
import { VcdLines } from './lines.ts';
import type { Selection } from './selection.ts';

const TIMESCALE = '10ns';
/** The last digit of a timestamp. */
const [START, INPUTS_CHANGE, CLOCK_RISES] = [0, 1, 6];

interface WriterOptions extends Selection {
  /** Write each vector as one variable, and the names of values as strings. */
  readonly asVectors?: boolean;
}

interface Column {
  /** Its place among the watched signals. */
  readonly index: number;
  readonly signal: Signal;
  readonly labels: readonly string[];
  readonly codes: Codes;
  /** As last written, and signed so that it stays a small integer. */
  value: number;
}

export class VcdWriter {
  private readonly board: Board;
  private readonly lines: VcdLines;
  private readonly asVectors: boolean;
  private readonly clockCode: string | undefined;
  /** The columns that follow the inputs alone, and the rest. */
  private readonly early: readonly Column[];
  private readonly late: readonly Column[];
  private readonly resetIndex: number;
  private readonly stopWatching: () => void;
  /** The first cycle whose clock has not been written. */
  private nextCycle: number;

  /** It starts at the board's present cycle. The bytes given to `write` are only valid during the call. */
  constructor(
    board: Board,
    { signals, hasClock, asVectors = false }: WriterOptions,
    write: (bytes: Uint8Array) => void,
  ) {
    const { cycle } = board;
    const { design } = board.chip;
    const declarations = new Declarations(asVectors);
    this.board = board;
    this.lines = new VcdLines(write);
    this.asVectors = asVectors;
    this.clockCode = hasClock ? declarations.addClock() : undefined;
    this.nextCycle = cycle;
    this.resetIndex = signals.length;
    this.stopWatching = board.watch([...signals, design.resetPin], (changes) => this.follow(changes));

    const columns = signals.map((signal, index) => ({
      index,
      signal,
      labels: labelsOf(signal) ?? [],
      codes: declarations.add(signal, signal instanceof Register ? 'reg' : 'wire'),
      value: signal === design.resetPin && cycle === 0 ? 0 : board.peek(signal) | 0,
    }));
    const readsRegister = ({ signal }: Column): boolean =>
      [...readsOfValue(signal)].some((read) => read instanceof Register);
    this.early = columns.filter((column) => !readsRegister(column));
    this.late = columns.filter(readsRegister);

    this.lines.text(declarations.header(design.name, TIMESCALE));
    this.lines.time(cycle, START);
    this.lines.text('$dumpvars\n');
    if (this.clockCode) this.lines.bit(cycle === 0 ? 0 : 1, this.clockCode);
    for (const column of columns) this.writeValue(column, column.value, true);
    this.lines.text('$end\n');
  }

  /** Ends the file at the board's present cycle. */
  close(): void {
    const { cycle } = this.board;
    this.stopWatching();
    this.writeClockUntil(cycle);
    this.lines.time(cycle, INPUTS_CHANGE);
    this.lines.flush();
  }

  private follow(changes: Changes): void {
    for (let record = 0; record < changes.length; record++) {
      const cycle = changes.cycle(record);
      this.writeClockUntil(cycle);
      this.nextCycle++;
      this.writeClock(cycle, 0);
      this.writeChanged(this.early, changes, record, INPUTS_CHANGE);
      // Reset does not wait for the clock.
      if (changes.value(record, this.resetIndex) === 0) this.writeChanged(this.late, changes, record, INPUTS_CHANGE);
      this.writeClock(cycle, 1);
      this.writeChanged(this.late, changes, record, CLOCK_RISES);
    }
  }

  private writeClockUntil(end: number): void {
    for (let cycle = this.nextCycle; this.clockCode && cycle < end; cycle++) {
      this.writeClock(cycle, 0);
      this.writeClock(cycle, 1);
    }
    this.nextCycle = end;
  }

  private writeClock(cycle: number, level: number): void {
    if (!this.clockCode) return;
    this.lines.time(cycle, level === 0 ? INPUTS_CHANGE : CLOCK_RISES);
    this.lines.bit(level, this.clockCode);
  }

  private writeChanged(columns: readonly Column[], changes: Changes, record: number, moment: number): void {
    for (let n = 0; n < columns.length; n++) {
      const value = changes.value(record, columns[n].index) | 0;
      if (value === columns[n].value) continue;
      this.lines.time(changes.cycle(record), moment);
      this.writeValue(columns[n], value, false);
    }
  }

  private writeValue(column: Column, value: number, isFirst: boolean): void {
    const { lines } = this;
    const { codes, labels, signal, value: old } = column;
    column.value = value;
    if (this.asVectors) {
      if (signal.width === 1) lines.bit(value, codes.value[0]);
      else lines.vector(value, codes.value[0]);
      if (labels.length > 0) lines.text(`s${labels[value] ?? value} ${codes.label[0]}\n`);
      return;
    }
    for (let changed = isFirst ? -1 >>> (32 - signal.width) : value ^ old; changed !== 0; changed &= changed - 1) {
      const bit = 31 - Math.clz32(changed & -changed);
      lines.bit((value >>> bit) & 1, codes.value[bit]);
    }
    for (let n = 0; n < labels.length; n++) {
      if (isFirst || n === old || n === value) lines.bit(Number(n === value), codes.label[n]);
    }
  }
}
