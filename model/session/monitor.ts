// Clipped to a board for good: notes when each unit of stepping last ended, and keeps the last words and waves.
// What it knows is saved with every checkpoint, so a step back looks its goal up and need not search.

import { CLK, CS, DIN } from '../board/chain.ts';
import type { GameBoard } from '../game/game-board.ts';
import type { Signal } from '../kit/signal.ts';
import type { Unit, WavePoint } from './protocol.ts';

export const MAIN_STATE = 'game_core.state';

export type MarkedUnit = Exclude<Unit, 'cycle'>;

const WORDS_KEPT = 16;
const POINTS_KEPT = 512;
const SPI_PINS = DIN | CLK | CS;
const STATE_SHIFT = 3;
/** Within a refresh, words follow one another sooner than this. */
const LONGEST_WORD_GAP = 2000;

interface Notes {
  /** The board's cycle count when each unit last ended. */
  marks: Record<MarkedUnit, number>;
  words: readonly number[];
  state: number;
  ready: number;
  pins: number;
  /** The last 16 bits clocked into the panel. */
  shifted: number;
  frames: number;
  /** The head and the phase of the game at the last picture. */
  position: string;
}

/** A ring of wave points, `count` of which have ever been added. */
interface Waves {
  readonly cycles: Float64Array;
  readonly values: Uint16Array;
  count: number;
}

export interface MonitorSnapshot {
  readonly notes: Notes;
  readonly waves: Waves;
}

export class Monitor {
  /** The end of this unit stops the board. */
  stopAt: MarkedUnit | undefined;
  private readonly board: GameBoard;
  private readonly stateSignal: Signal;
  private notes: Notes = {
    marks: { state: 0, word: 0, picture: 0, move: 0 },
    words: [],
    state: 0,
    ready: 0,
    pins: -1,
    shifted: 0,
    frames: 0,
    position: '',
  };
  private waves: Waves = { cycles: new Float64Array(POINTS_KEPT), values: new Uint16Array(POINTS_KEPT), count: 0 };
  /** A copy of `waves` that snapshots share for as long as nothing is added. */
  private savedWaves: Waves | undefined;

  constructor(board: GameBoard) {
    const { design } = board.chip;
    this.board = board;
    this.stateSignal = design.signal(MAIN_STATE);
    board.on('pins', (cycle, uo_out) => {
      if ((uo_out & SPI_PINS) === this.notes.pins) return;
      if (uo_out & ~this.notes.pins & CLK) this.notes.shifted = ((this.notes.shifted << 1) | (uo_out & DIN)) & 0xffff;
      this.notes.pins = uo_out & SPI_PINS;
      this.addPoint(cycle);
    });
    const watched = [this.stateSignal, design.signal('spi_driver.ready'), design.signal('spi_driver.MAX_CS')];
    board.breakOn(watched, () => {
      this.takeNotes();
      return this.stopAt !== undefined && this.lastEnd(this.stopAt) === board.cycle;
    });
  }

  lastEnd(unit: MarkedUnit): number {
    return this.notes.marks[unit];
  }

  get words(): readonly number[] {
    return this.notes.words;
  }

  /** Whether the panel may show parts of two pictures. */
  get isRefreshing(): boolean {
    const { marks, pins } = this.notes;
    return (pins & CS) === 0 || (marks.word > marks.picture && this.board.cycle - marks.word < LONGEST_WORD_GAP);
  }

  /** Oldest first. */
  get points(): WavePoint[] {
    const { cycles, values, count } = this.waves;
    const length = Math.min(count, POINTS_KEPT);
    return Array.from({ length }, (_, n) => {
      const at = (count - length + n) % POINTS_KEPT;
      return [cycles[at], values[at] & SPI_PINS, values[at] >> STATE_SHIFT];
    });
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

  private takeNotes(): void {
    const { board, notes } = this;
    const state = board.peek(this.stateSignal);
    if (state !== notes.state) {
      notes.state = state;
      notes.marks.state = board.cycle;
      this.addPoint(board.cycle - 1);
    }
    const ready = board.peek('spi_driver.ready');
    if (ready > notes.ready && board.peek('spi_driver.bits_left') === 0) {
      notes.words = [...notes.words.slice(1 - WORDS_KEPT), notes.shifted];
      notes.marks.word = board.cycle;
    }
    notes.ready = ready;
    if (board.frames !== notes.frames) this.notePicture();
  }

  private notePicture(): void {
    const { board, notes } = this;
    const { head, phase } = board.game;
    const position = `${head.x} ${head.y} ${phase}`;
    if (position !== notes.position) notes.marks.move = board.cycle;
    notes.position = position;
    notes.frames = board.frames;
    notes.marks.picture = board.cycle;
  }

  private addPoint(cycle: number): void {
    const { waves, notes } = this;
    const at = waves.count++ % POINTS_KEPT;
    waves.cycles[at] = cycle;
    waves.values[at] = (notes.state << STATE_SHIFT) | notes.pins;
    this.savedWaves = undefined;
  }
}

function copyNotes(notes: Notes): Notes {
  return { ...notes, marks: { ...notes.marks } };
}

function copyWaves({ cycles, values, count }: Waves): Waves {
  return { cycles: cycles.slice(), values: values.slice(), count };
}
