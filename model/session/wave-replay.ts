// Waves of any signals over any span of the history. Nothing is recorded beforehand: the span is replayed on another
// board. A column with more changes than can be drawn is only marked as busy, so the answer is small at any zoom.

import type { Board } from '../board/board.ts';
import { InputError } from '../errors.ts';
import type { Signal } from '../kit/signal.ts';
import type { Value } from '../kit/value.ts';
import type { Changes } from '../sim/watch.ts';
import type { BoardHistory } from './board-history.ts';
import type { SignalValue, WaveChange, WaveRequest, Waves } from './protocol.ts';
import { MOST_COLUMNS, MOST_WAVES } from './protocol-constants.ts';
import { labelFor, read, watchable, wideValue } from './signal-values.ts';
import { SliceSize, type Work } from './slice-size.ts';

const DEFAULT_COLUMNS = 1000;
const LONGEST_REPLAY_MS = 2000;
const MOST_WATCHED_WORDS = 128;
/** A column with this many changes is busy. */
const BUSY = 3;
/** Watching a counter stops the idle skip. One is known by this many changes in a single column. */
const COUNTER_CHANGES = 4000;
/** This is enough cycles for a counter to make a column busy. */
const GLANCE = 256;

class Wave {
  readonly name: string;
  readonly signal: Signal;
  readonly words: readonly Value[];
  readonly changes: WaveChange[] = [];
  isCounter = false;
  private value: SignalValue | undefined;
  private column = -1;
  private count = 0;

  constructor(name: string, signal: Signal) {
    this.name = name;
    this.signal = signal;
    this.words = watchable(signal);
  }

  isBusyIn(column: number): boolean {
    return this.column === column && this.count >= BUSY;
  }

  /** Reads the value in a record whose words for this signal begin at `first`. */
  valueIn(changes: Changes, record: number, first: number): SignalValue {
    if (this.words.length === 1) return changes.value(record, first);
    const value = this.words.reduce((high, _, n) => (high << 32n) | BigInt(changes.value(record, first + n)), 0n);
    return wideValue(value, this.signal.width);
  }

  /** A busy column is kept as two entries: null from its first change, and the value from its last. */
  add(cycle: number, column: number, value: SignalValue): void {
    if (value === this.value) return;
    this.count = column === this.column ? this.count + 1 : 1;
    this.column = column;
    this.isCounter ||= this.count > COUNTER_CHANGES;
    if (this.count >= BUSY) this.changes.pop();
    if (this.count === BUSY) this.changes.push([(this.changes.pop() as WaveChange)[0], null]);
    this.push(cycle, value);
  }

  /** Has the busy column last until `cycle`, after which the signal has `value`. */
  stayBusy(cycle: number, value: SignalValue): void {
    this.changes.pop();
    this.push(cycle, value);
  }

  private push(cycle: number, value: SignalValue): void {
    const label = labelFor(this.signal, value);
    this.changes.push(label === undefined ? [cycle, value] : [cycle, value, label]);
    this.value = value;
  }
}

/** It checks the request and takes what it needs of the history at once, so the board may go on during the work. */
export function replayWaves(history: BoardHistory, request: WaveRequest): Work<Waves> {
  const { signals, columns = DEFAULT_COLUMNS } = request;
  const waves = signals.map((name) => new Wave(name, history.board.chip.design.signal(name)));
  if (waves.length > MOST_WAVES || waves.flatMap(({ words }) => words).length > MOST_WATCHED_WORDS) {
    throw new InputError(
      `waves can show ${MOST_WAVES} signals of ${32 * MOST_WATCHED_WORDS} bits in all; choose fewer`,
    );
  }
  const from = Math.max(history.start, Math.min(Math.floor(request.from), history.end));
  const to = Math.max(from, Math.min(Math.ceil(request.to), history.end));
  const span = Math.max(1, Math.ceil((request.to - request.from) / Math.min(columns, MOST_COLUMNS)));
  const board = history.fork(({ cycle }) => cycle <= from, to);
  return replay(board, waves, from, to, span);
}

/** `span` is the cycles in a column. */
function* replay(board: Board, waves: readonly Wave[], from: number, to: number, span: number): Work<Waves> {
  const deadline = performance.now() + LONGEST_REPLAY_MS;
  const slice = new SliceSize();
  const columnOf = (cycle: number): number => Math.floor((cycle - from) / span);
  let watched: readonly Wave[] = [];
  let stopWatching = (): void => {};

  while (board.cycle < from && from < to) yield slice.runTowards(board, from);
  while (board.cycle < to && from < to) {
    // Once a counter has made a column busy, the rest of that column is run without watching it.
    const column = columnOf(board.cycle);
    const counters = waves.filter(({ isCounter }) => isCounter);
    const unwatched = counters.filter((wave) => wave.isBusyIn(column));
    const wanted = waves.filter((wave) => !unwatched.includes(wave));
    if (wanted.length !== watched.length || wanted.some((wave, n) => wave !== watched[n])) {
      stopWatching();
      watched = wanted;
      stopWatching = watch(board, wanted, columnOf);
    }
    const columnStart = from + column * span;
    const glanceEnd = board.cycle + Math.max(GLANCE, board.cycle - columnStart);
    const stop = Math.min(columnStart + span, unwatched.length < counters.length ? glanceEnd : to);
    slice.runTowards(board, Math.min(to, counters.length > 0 ? stop : to));
    for (const wave of unwatched) wave.stayBusy(board.cycle - 1, read(board, wave.signal));
    if (performance.now() > deadline) break;
    yield;
  }
  return {
    type: 'waves',
    from,
    to: Math.max(from, board.cycle),
    waves: waves.map(({ name, signal: { path, width }, changes }) => ({ name, path, width, changes })),
  };
}

function watch(board: Board, waves: readonly Wave[], columnOf: (cycle: number) => number): () => void {
  if (waves.length === 0) return () => {};
  const words = waves.flatMap((wave) => wave.words);
  return board.watch(words, (changes) => {
    for (let record = 0; record < changes.length; record++) {
      const cycle = changes.cycle(record);
      const column = columnOf(cycle);
      let first = 0;
      for (const wave of waves) {
        wave.add(cycle, column, wave.valueIn(changes, record, first));
        first += wave.words.length;
      }
    }
  });
}
