// The one interface between a board and whoever watches it. In one process it is calls; between two it is JSON.

import type { Button } from '../board/buttons.ts';
import type { ChipName } from '../game/chips.ts';
import type { Game, GameStatus } from '../game/game.ts';

export const UNITS = ['cycle', 'state', 'word', 'picture', 'move'] as const;
export type Unit = (typeof UNITS)[number];

/** A multiple of real time, or flat out. */
export type Speed = number | 'max';
/** This is one cycle a second. */
export const LEAST_SPEED = 1e-7;
export const GREATEST_SPEED = 1e6;
/** Below this speed a refresh is slow enough to watch. */
export const SLOW_MOTION = 0.1;
/** These are the speeds that viewers offer. */
export const SPEEDS: readonly Speed[] = [1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 0.25, 0.5, 1, 2, 4, 10, 100, 'max'];

export const MOST_PEEKS = 256;
export const MOST_WAVES = 32;
export const MOST_COLUMNS = 2000;
/** An inspection holds this many words of each memory. */
export const MEMORY_WINDOW = 256;

export type Command =
  | { type: 'tap' | 'press' | 'release'; button: string }
  | { type: 'pause' | 'resume' | 'cancel' | 'trace' | 'script' | 'signals' | 'ping' }
  | { type: 'step' | 'back'; unit: Unit }
  | { type: 'seek'; cycle: number }
  | { type: 'speed'; speed: Speed }
  | { type: 'until'; signal: string; value?: number | string }
  | { type: 'chip'; chip: ChipName }
  | { type: 'open'; text: string; file?: string; chip?: ChipName; at?: number }
  | { type: 'autopilot' | 'inspect' | 'listen' | 'replay'; on: boolean }
  | { type: 'memory'; path: string; start: number }
  | { type: 'peek'; signals: readonly string[] }
  | WaveRequest;

/** Asks for the cycles from `from` up to but not including `to`, to be drawn `columns` wide. */
export interface WaveRequest {
  type: 'waves';
  signals: readonly string[];
  from: number;
  to: number;
  columns?: number;
}

export type Message =
  | View
  | Sound
  | Waves
  | { readonly type: 'trace'; readonly vcd: string }
  | { readonly type: 'script'; readonly text: string }
  | { readonly type: 'signals'; readonly signals: readonly { path: string; width: number }[] }
  | { readonly type: 'values'; readonly cycle: number; readonly values: readonly NamedValue[] }
  | { readonly type: 'pong' }
  /** `command` is the type of the command that was refused, if it could be read. */
  | { readonly type: 'error'; readonly message: string; readonly command?: Command['type'] };

/** All there is to show. Each one replaces the last, so any may be dropped. */
export interface View extends GameStatus {
  readonly type: 'view';
  /** It is random, so a client can tell that a server has been restarted. */
  readonly sessionId: string;
  /** It goes up with each new board: a change of chip, an opened script or reloaded Verilog. */
  readonly boardNumber: number;
  readonly chip: ChipName;
  readonly chips: readonly ChipName[];
  readonly buttons: readonly Button[];
  readonly hasSpeaker: boolean;
  readonly cycle: number;
  /** The cycles that `seek` and `waves` can reach. After going back, `end` is ahead of `cycle`. */
  readonly history: { readonly start: number; readonly end: number };
  /** A string for each row, with `#` for a lit LED. */
  readonly picture: readonly string[];
  readonly pins: { readonly ui_in: number; readonly uo_out: number; readonly uio_out: number };
  readonly score: number;
  readonly scoreBcd: number;
  /** Either there is a game, or `whyNoGame` says why it cannot be read from this chip. */
  readonly game?: Game;
  readonly whyNoGame?: string;
  /** The main state machine's name, its state and all its states. They are empty if the design has no state machine. */
  readonly stateName: string;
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
  /** The buttons that are pressed and not yet released. */
  readonly held: readonly Button[];
  /** What the board is running until, or why it stopped. */
  readonly note: string;
  readonly clients: number;
  /** It is present while Verilog files are being watched. `replays` is what the `replay` command sets. */
  readonly verilog?: VerilogStatus & { readonly replays: boolean };
  readonly inspection?: Inspection;
}

/** What came of the last reading of the Verilog. After an error, the last good design runs on. */
export interface VerilogStatus {
  readonly error?: string;
  readonly warnings: readonly string[];
}

/** A number, or for a signal of more than 32 bits a string of `0x` and hexadecimal digits. */
export type SignalValue = number | string;

export interface ValueView {
  readonly width: number;
  readonly value: SignalValue;
  /** The name of this value, if it has one. */
  readonly label?: string;
}

export interface NamedValue extends ValueView {
  /** The name as it was asked for, and the signal's whole path. */
  readonly name: string;
  readonly path: string;
}

export interface Inspection {
  /** The main one is first. */
  readonly machines: readonly MachineView[];
  readonly modules: readonly { name: string; registers: readonly RegisterView[] }[];
  readonly memories: readonly MemoryView[];
  /** How many registers and memories are left out, because the design has too many. */
  readonly omitted: number;
  /** The last words sent to the panel, oldest first. */
  readonly words: readonly number[];
  readonly waves: readonly WavePoint[];
}

export interface MachineView {
  readonly path: string;
  readonly states: readonly string[];
  /** The register's value in each of `states`. */
  readonly codes: readonly number[];
  /** The ways from one code to another. There are none if the next state is computed, or the states are many. */
  readonly transitions?: readonly (readonly [from: number, to: number])[];
  readonly value: number;
}

export interface RegisterView extends ValueView {
  readonly name: string;
  /** The names of the values 0, 1, 2 and so on, where values are named in that way. */
  readonly labels?: readonly string[];
}

export interface MemoryView {
  readonly path: string;
  readonly width: number;
  readonly depth: number;
  /** The address of the first of `words`. The `memory` command moves it. */
  readonly start: number;
  readonly words: readonly SignalValue[];
  readonly pointers: readonly { name: string; value: number }[];
}

/** From the edge of `cycle` on: DIN, CLK and CS as bits 0 to 2, and the main state machine's value. */
export type WavePoint = readonly [cycle: number, pins: number, state: number];

/** The answer to a `WaveRequest`. Its span is cut to the history, and ends early if the replay takes too long. */
export interface Waves {
  readonly type: 'waves';
  readonly from: number;
  readonly to: number;
  readonly waves: readonly { name: string; path: string; width: number; changes: readonly WaveChange[] }[];
}

/** The value from the edge of `cycle` on. It is null where the signal changes too often for the columns to show. */
export type WaveChange = readonly [cycle: number, value: SignalValue | null, label?: string];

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
