// The one interface between a board and whoever watches it. In one process it is calls; between two it is JSON.

import type { Button } from '../board/buttons.ts';
import type { ChipName } from '../game/chips.ts';
import type { Game } from '../game/game.ts';

export const UNITS = ['cycle', 'state', 'word', 'picture', 'move'] as const;
export type Unit = (typeof UNITS)[number];

/** A multiple of real time, or flat out. */
export type Speed = number | 'max';
/** One cycle a second. */
export const LEAST_SPEED = 1e-7;
export const GREATEST_SPEED = 1e6;
/** Those that viewers offer. */
export const SPEEDS: readonly Speed[] = [1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100, 'max'];

export type Command =
  | { type: 'tap' | 'press' | 'release'; button: string }
  | { type: 'pause' | 'resume' | 'trace' }
  | { type: 'step' | 'back'; unit: Unit }
  | { type: 'speed'; speed: Speed }
  | { type: 'until'; signal: string; value?: number | string }
  | { type: 'chip'; chip: ChipName }
  | { type: 'autopilot' | 'inspect' | 'listen'; on: boolean };

export type Message =
  | View
  | Sound
  | { readonly type: 'trace'; readonly vcd: string }
  | { readonly type: 'error'; readonly message: string };

/** All there is to show. Each one replaces the last, so any may be dropped. */
export interface View {
  readonly type: 'view';
  readonly chip: ChipName;
  readonly chips: readonly ChipName[];
  readonly buttons: readonly Button[];
  readonly hasSpeaker: boolean;
  readonly cycle: number;
  /** A string for each row, with `#` for a lit LED. */
  readonly picture: readonly string[];
  readonly score: number;
  readonly scoreBcd: number;
  readonly game: Game;
  readonly state: string;
  readonly states: readonly string[];
  readonly paused: boolean;
  readonly speed: Speed;
  /** The cycles run in a second of wall time, as last measured. */
  readonly hertz: number;
  readonly autopilot: boolean;
  /** Whether the buttons come from a script, or from the history ahead after a rewind. */
  readonly replaying: boolean;
  /** Presses that the chip has not run far enough to take. */
  readonly waiting: readonly Button[];
  /** What the board is running until, or why it stopped. */
  readonly note: string;
  readonly clients: number;
  readonly inspection?: Inspection;
}

export interface Inspection {
  /** The main one is first. */
  readonly machines: readonly { path: string; states: readonly string[]; value: number }[];
  readonly modules: readonly { name: string; registers: readonly RegisterView[] }[];
  readonly memories: readonly MemoryView[];
  /** The last words sent to the panel, oldest first. */
  readonly words: readonly number[];
  readonly waves: readonly WavePoint[];
}

export interface RegisterView {
  readonly name: string;
  readonly width: number;
  readonly value: number;
  /** A name for each value, where the values have names. */
  readonly labels?: readonly string[];
}

export interface MemoryView {
  readonly path: string;
  readonly width: number;
  readonly words: readonly number[];
  readonly pointers: readonly { name: string; value: number }[];
}

/** From the edge of `cycle` on: DIN, CLK and CS as bits 0 to 2, and the main state machine's value. */
export type WavePoint = readonly [cycle: number, pins: number, state: number];

/** The speaker pin takes `level` at the first of `edges`, and flips at each later one. */
export interface Sound {
  readonly type: 'sound';
  readonly level: number;
  readonly edges: readonly number[];
}

/** A client's end of a board, here or on a server. */
export interface Link {
  send(command: Command): void;
  close(): void;
}

export type Receiver = (message: Message) => void;
