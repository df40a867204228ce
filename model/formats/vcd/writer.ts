// Writes what a board does as a VCD file.
//
// Cycle n fills the 100 ns from n × 100 ns. Its inputs change, and the clock falls, 10 ns into it; the clock rises and
// the registers change at 60 ns. So the first 10 ns of cycle 0 are free to show the chip in reset.

import type { Board } from '../../board/board.ts';
import { bottomUp } from '../../graph.ts';
import { MemoryRead, operandsOf, Register } from '../../kit/signal.ts';
import type { Value } from '../../kit/value.ts';
import { WORD_BITS } from '../../sim/layout.ts';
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

/** Up to 32 bits of a signal. */
interface Column {
  /** Its place among the watched values. */
  readonly index: number;
  readonly width: number;
  readonly codes: Codes;
  /** All the columns of its signal, lowest first. */
  readonly whole: readonly Column[];
  readonly followsRegister: boolean;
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
  /** Where `rst_n` is watched, in a design whose reset does not wait for the clock. */
  private readonly resetIndex: number | undefined;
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
    const followsRegister = bottomUp<Value, boolean>(
      operandsOf,
      (value): boolean =>
        value instanceof Register || value instanceof MemoryRead || operandsOf(value).some(followsRegister),
    );
    const watched: Value[] = [];
    const columns = signals.flatMap((signal) => {
      const codes = declarations.add(signal, signal instanceof Register ? 'reg' : 'wire');
      const value = signal === design.resetPin && cycle === 0 ? 0n : board.peekBigInt(signal);
      const whole: Column[] = [];
      for (let low = 0; low < signal.width; low += WORD_BITS) {
        const width = Math.min(WORD_BITS, signal.width - low);
        whole.push({
          index: watched.push(signal.bits(low + width - 1, low)) - 1,
          width,
          codes: asVectors ? codes : { ...codes, value: codes.value.slice(low, low + width) },
          whole,
          followsRegister: followsRegister(signal),
          value: Number(BigInt.asIntN(WORD_BITS, value >> BigInt(low))) | 0,
        });
      }
      return whole;
    });
    this.early = columns.filter((column) => !column.followsRegister);
    this.late = columns.filter((column) => column.followsRegister);
    this.resetIndex = design.triggered.length === 0 ? watched.push(design.resetPin) - 1 : undefined;
    this.stopWatching = board.watch(watched, (changes) => this.follow(changes));

    this.lines.text(declarations.header(design.name, TIMESCALE));
    this.lines.time(cycle, START);
    this.lines.text('$dumpvars\n');
    if (this.clockCode) this.lines.bit(cycle === 0 ? 0 : 1, this.clockCode);
    for (const column of columns) {
      if (!asVectors) this.writeBits(column, column.value, true);
      else if (column === column.whole[0]) this.writeVector(column);
    }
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
      const isInReset = this.resetIndex !== undefined && changes.value(record, this.resetIndex) === 0;
      if (isInReset) this.writeChanged(this.late, changes, record, INPUTS_CHANGE);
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
      const column = columns[n];
      const value = changes.value(record, column.index) | 0;
      if (value === column.value) continue;
      this.lines.time(changes.cycle(record), moment);
      if (this.asVectors) {
        for (const part of column.whole) part.value = changes.value(record, part.index) | 0;
        this.writeVector(column);
      } else this.writeBits(column, value, false);
    }
  }

  private writeVector({ codes, whole, width, value }: Column): void {
    const { lines } = this;
    if (whole.length > 1) {
      const words = whole.map((part) => (part.value >>> 0).toString(2).padStart(part.width, '0'));
      lines.text(`b${words.reverse().join('')} ${codes.value[0]}\n`);
    } else if (width === 1) lines.bit(value, codes.value[0]);
    else lines.vector(value, codes.value[0]);
    if (codes.labelText) lines.text(`s${codes.labels[value] ?? value >>> 0} ${codes.labelText}\n`);
  }

  private writeBits(column: Column, value: number, isFirst: boolean): void {
    const { lines } = this;
    const { codes, width, value: old } = column;
    column.value = value;
    for (let changed = isFirst ? -1 >>> (32 - width) : value ^ old; changed !== 0; changed &= changed - 1) {
      const bit = 31 - Math.clz32(changed & -changed);
      lines.bit((value >>> bit) & 1, codes.value[bit]);
    }
    for (const { named, code } of codes.labelBits) {
      if (isFirst || named === old || named === value) lines.bit(Number(named === value), code);
    }
  }
}
