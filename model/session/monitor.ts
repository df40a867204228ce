// Watches a board's SPI pins and main state machine. It notes when each unit of stepping last ended, and keeps the
// last words and waves. Its notes are saved with every checkpoint, so a step back looks its goal up and need not search.

import { CLK, CS, DIN, WORD_BITS } from '../board/chain.ts';
import { addressOf, DIGITS } from '../board/max7219.ts';
import type { GameBoard } from '../game/game-board.ts';
import type { Value } from '../kit/value.ts';
import type { Changes } from '../sim/watch.ts';
import { outlineOf } from './design-outline.ts';
import type { Unit, WavePoint } from './protocol.ts';

export type MarkedUnit = Exclude<Unit, 'cycle'>;

const WORDS_KEPT = 16;
const POINTS_KEPT = 512;
/** Within a refresh, words follow one another sooner than this. */
export const LONGEST_WORD_GAP = 2000;

interface Notes {
  /** The board's cycle count when each unit last ended. */
  marks: Record<MarkedUnit, number>;
  /** This is a ring, to which `wordCount` words have ever been added. */
  words: number[];
  wordCount: number;
  state: number;
  pins: number;
  /** The last 16 bits clocked into the panel, and how many of them belong to a word that has not ended. */
  shifted: number;
  bits: number;
  /** The head and the phase of the game at the last picture. */
  position: string;
}

/** A ring of wave points, `count` of which have ever been added. */
interface WaveRing {
  readonly cycles: Float64Array;
  readonly pins: Uint8Array;
  readonly states: Uint32Array;
  count: number;
}

export interface MonitorSnapshot {
  readonly notes: Notes;
  readonly waves: WaveRing;
}

export class Monitor {
  private readonly board: GameBoard;
  /** These are the three SPI pins as one value, then the main state machine if there is one. */
  private readonly watched: readonly Value[];
  private notes: Notes = {
    marks: { state: 0, word: 0, picture: 0, move: 0 },
    words: new Array(WORDS_KEPT).fill(0),
    wordCount: 0,
    state: 0,
    pins: CS,
    shifted: 0,
    bits: 0,
    position: '',
  };
  private waves: WaveRing = {
    cycles: new Float64Array(POINTS_KEPT),
    pins: new Uint8Array(POINTS_KEPT),
    states: new Uint32Array(POINTS_KEPT),
    count: 0,
  };
  /** A copy of `waves` that snapshots share for as long as nothing is added. */
  private savedWaves: WaveRing | undefined;

  constructor(board: GameBoard) {
    const { chip } = board;
    const [main] = outlineOf(chip).machines;
    this.board = board;
    this.watched = [chip.design.signal('uo_out').bits(2, 0), ...(main ? [main.signal] : [])];
    board.watch(this.watched, (changes) => this.follow(changes));
    if (chip.insides) board.on('frame', () => this.noteMove());
    if (main) this.notes.state = board.peek(main.signal);
  }

  lastEnd(unit: MarkedUnit): number {
    return this.notes.marks[unit];
  }

  /** Has the board stop on the very cycle at which `unit` ends. That is slower, so it returns the way to undo it. */
  stopAtEndOf(unit: MarkedUnit): () => void {
    const [pins, state] = this.watched;
    const [clockAndSelect, select] = [pins.bits(2, 1), pins.bit(2)];
    const ending = { state, word: clockAndSelect, picture: select, move: select }[unit];
    return this.board.breakOn([ending], () => this.lastEnd(unit) === this.board.cycle);
  }

  /** The oldest comes first. */
  get words(): number[] {
    const { words, wordCount } = this.notes;
    return ringOrder(wordCount, WORDS_KEPT).map((at) => words[at]);
  }

  /** Whether the panel may show parts of two pictures. */
  get isRefreshing(): boolean {
    const { marks } = this.notes;
    return marks.word > marks.picture && this.board.cycle - marks.word < LONGEST_WORD_GAP;
  }

  /** The oldest comes first. */
  get points(): WavePoint[] {
    const { cycles, pins, states, count } = this.waves;
    return ringOrder(count, POINTS_KEPT).map((at) => [cycles[at], pins[at], states[at]]);
  }

  snapshot(): MonitorSnapshot {
    this.savedWaves ??= copyWaves(this.waves);
    return { notes: copyNotes(this.notes), waves: this.savedWaves };
  }

  restore({ notes, waves }: MonitorSnapshot): void {
    this.notes = copyNotes(notes);
    this.waves = copyWaves(waves);
    this.savedWaves = waves;
  }

  private follow(changes: Changes): void {
    const { notes, waves } = this;
    const hasState = this.watched.length > 1;
    for (let n = 0; n < changes.length; n++) {
      const cycle = changes.cycle(n);
      const pins = changes.value(n, 0);
      const state = hasState ? changes.value(n, 1) : 0;
      // The first cycle after a restore is reported even if it changes nothing.
      if (pins === notes.pins && state === notes.state && waves.count > 0) continue;
      if (state !== notes.state) notes.marks.state = cycle + 1;
      notes.state = state;
      this.followPins(pins, cycle + 1);
      const at = waves.count++ % POINTS_KEPT;
      waves.cycles[at] = cycle;
      waves.pins[at] = pins;
      waves.states[at] = state;
      this.savedWaves = undefined;
    }
  }

  /** A word ends when CLK falls after its sixteenth bit, or when CS rises if that comes first. */
  private followPins(pins: number, now: number): void {
    const { notes } = this;
    const changed = pins ^ notes.pins;
    const risen = changed & pins;
    notes.pins = pins;
    if (risen & CLK) {
      notes.shifted = ((notes.shifted << 1) | (pins & DIN)) & 0xffff;
      notes.bits++;
    }
    if (notes.bits === WORD_BITS && (changed & ~pins & CLK || risen & CS)) {
      notes.words[notes.wordCount++ % WORDS_KEPT] = notes.shifted;
      notes.marks.word = now;
      notes.bits = 0;
    }
    if (changed & CS) notes.bits = risen === CLK ? 1 : 0;
    if (risen & CS && addressOf(notes.shifted) === DIGITS) notes.marks.picture = now;
  }

  private noteMove(): void {
    const { board, notes } = this;
    const { head, phase } = board.game;
    const position = `${head.x} ${head.y} ${phase}`;
    if (position !== notes.position) notes.marks.move = board.cycle;
    notes.position = position;
  }
}

/** The places in a ring of `size` that hold something after `count` additions, oldest first. */
function ringOrder(count: number, size: number): number[] {
  const length = Math.min(count, size);
  return Array.from({ length }, (_, n) => (count - length + n) % size);
}

function copyNotes(notes: Notes): Notes {
  return { ...notes, marks: { ...notes.marks }, words: [...notes.words] };
}

function copyWaves({ cycles, pins, states, count }: WaveRing): WaveRing {
  return { cycles: cycles.slice(), pins: pins.slice(), states: states.slice(), count };
}
