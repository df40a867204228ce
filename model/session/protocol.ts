// The one interface between a board and whoever watches it. In one process it is calls; between two it is JSON.
// Each shape is written once, as a schema that checks the JSON, and its type is derived from that.

import { z } from 'zod';
import { BUTTONS } from '../board/buttons.ts';
import { DIRECTIONS } from '../chip/direction.ts';
import { InputError, printable } from '../errors.ts';
import { BOARD_SIDE, PHASES } from '../game/game.ts';
import { GREATEST_SPEED, LEAST_SPEED, MOST_COLUMNS, MOST_PEEKS, MOST_WAVES, UNITS } from './protocol-constants.ts';

const LONGEST_LIST = 4096;
const WIDEST_SIGNAL = 65_536;

const list = <Item extends z.ZodType>(item: Item, longest = LONGEST_LIST) => z.array(item).max(longest).readonly();
const name = z.string().min(1).max(1000);
const count = z.int().min(0);
const width = z.int().min(1).max(WIDEST_SIGNAL);
const button = z.enum(BUTTONS);
const cell = z.object({ x: count.lt(BOARD_SIDE), y: count.lt(BOARD_SIDE) });

export type Unit = (typeof UNITS)[number];

/** A multiple of real time, or flat out. */
export type Speed = z.infer<typeof speed>;
const speed = z.union([z.number().min(LEAST_SPEED).max(GREATEST_SPEED), z.literal('max')], {
  error: `expected "max" or a number from ${LEAST_SPEED} to ${GREATEST_SPEED}`,
});

/** A number, or for a signal of more than 32 bits a string of `0x` and hexadecimal digits. */
export type SignalValue = z.infer<typeof value>;
const value = z.union([count, z.string().regex(/^0x[\da-f]+$/)]);

/** Asks for the cycles from `from` up to but not including `to`, to be drawn `columns` wide. */
export type WaveRequest = z.infer<typeof WAVE_REQUEST>;
const WAVE_REQUEST = z.strictObject({
  type: z.literal('waves'),
  signals: list(name, MOST_WAVES),
  from: z.number(),
  to: z.number(),
  columns: z.int().min(1).max(MOST_COLUMNS).optional(),
});

export type Command = z.infer<typeof COMMAND>;
const COMMAND = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['tap', 'press', 'release']), button: name }),
  z.strictObject({ type: z.enum(['pause', 'resume', 'cancel', 'trace', 'script', 'signals', 'ping']) }),
  z.strictObject({ type: z.enum(['step', 'back']), unit: z.enum(UNITS) }),
  z.strictObject({ type: z.literal('speed'), speed }),
  z.strictObject({ type: z.literal('until'), signal: name, value: z.union([z.number(), name]).optional() }),
  z.strictObject({ type: z.literal('chip'), chip: name }),
  z.strictObject({ type: z.literal('seek'), cycle: count }),
  z.strictObject({
    type: z.literal('open'),
    text: z.string(),
    file: name.optional(),
    chip: name.optional(),
    at: count.optional(),
  }),
  z.strictObject({ type: z.literal('memory'), path: name, start: count }),
  z.strictObject({ type: z.literal('peek'), signals: list(name, MOST_PEEKS) }),
  WAVE_REQUEST,
  z.strictObject({ type: z.enum(['autopilot', 'inspect', 'listen', 'replay']), on: z.boolean() }),
]);

/** `label` is the name of the value, if it has one. */
export type ValueView = z.infer<typeof VALUE>;
const VALUE = z.object({ width, value, label: name.optional() });

/** `name` is as it was asked for, and `path` is the signal's whole path. */
export type NamedValue = z.infer<typeof NAMED_VALUE>;
const NAMED_VALUE = VALUE.extend({ name, path: name });

/** `labels` has the names of the values 0, 1, 2 and so on, where values are named in that way. */
export type RegisterView = z.infer<typeof REGISTER>;
const REGISTER = VALUE.extend({ name, labels: list(name).optional() });

export type MachineView = z.infer<typeof MACHINE>;
const MACHINE = z.object({
  path: name,
  states: list(name),
  /** The register's value in each of `states`. */
  codes: list(count),
  /** The ways from one code to another. There are none if the next state is computed, or the states are many. */
  transitions: list(z.tuple([count, count])).optional(),
  value: count,
});

export type MemoryView = z.infer<typeof MEMORY>;
const MEMORY = z.object({
  path: name,
  width,
  depth: count,
  /** The address of the first of `words`. The `memory` command moves it. */
  start: count,
  words: list(value),
  pointers: list(z.object({ name, value: count })),
});

/** A cycle and, from its edge on, DIN, CLK and CS as bits 0 to 2, and the main state machine's value. */
export type WavePoint = z.infer<typeof WAVE_POINT>;
const WAVE_POINT = z.tuple([z.int(), z.int(), z.int()]);

export type Inspection = z.infer<typeof INSPECTION>;
const INSPECTION = z.object({
  /** The main one is first. */
  machines: list(MACHINE),
  modules: list(z.object({ name: z.string(), registers: list(REGISTER) })),
  memories: list(MEMORY),
  /** How many registers and memories are left out, because the design has too many. */
  omitted: count,
  /** The last words sent to the panel, oldest first. */
  words: list(count),
  waves: list(WAVE_POINT),
});

/** What came of the last reading of the Verilog. After an error, the last good design runs on. */
export type VerilogStatus = z.infer<typeof VERILOG_STATUS>;
const VERILOG_STATUS = z.object({ error: z.string().optional(), warnings: list(z.string()) });

const GAME = z.object({
  phase: z.enum(PHASES),
  head: cell,
  heading: z.enum(DIRECTIONS),
  body: list(cell),
  foods: list(cell),
  obstacles: list(cell),
});

/** All there is to show. Each one replaces the last, so any may be dropped. */
export type View = Readonly<z.infer<typeof VIEW>>;
const VIEW = z.object({
  type: z.literal('view'),
  /** It is random, so a client can tell that a server has been restarted. */
  sessionId: name,
  /** It goes up with each new board: a change of chip, an opened script or reloaded Verilog. */
  boardNumber: count,
  chip: name,
  chips: list(name),
  buttons: list(button),
  /** The bits of `ui_in` that the design uses, as a mask. */
  inputsRead: count,
  hasSpeaker: z.boolean(),
  cycle: count,
  /** The cycles that `seek` and `waves` can reach. After going back, `end` is ahead of `cycle`. */
  history: z.object({ start: count, end: count }),
  /** A string for each row, with `#` for a lit LED. */
  picture: z.array(z.string().length(BOARD_SIDE)).length(BOARD_SIDE).readonly(),
  pins: z.object({ ui_in: count, uo_out: count, uio_out: count }),
  score: count.max(255),
  scoreBcd: count,
  /** Either there is a game, or `whyNoGame` says why it cannot be read from this chip. */
  game: GAME.optional(),
  whyNoGame: z.string().optional(),
  /** These three are the game's `GameStatus`. */
  startButton: button.optional(),
  best: count.optional(),
  hard: z.boolean().optional(),
  /** The main state machine's name, its state and all its states. They are empty if the design has no state machine. */
  stateName: z.string(),
  state: z.string(),
  states: list(name),
  paused: z.boolean(),
  speed,
  /** The cycles run in a second of wall time, as last measured. */
  hertz: count,
  autopilot: z.boolean(),
  /** Whether the buttons come from a script, or from the history ahead after a rewind. */
  replaying: z.boolean(),
  /** Presses that the chip has not run far enough to take. */
  waiting: list(button),
  /** The buttons that are pressed and not yet released. */
  held: list(button),
  /** What the board is running until, or why it stopped. */
  note: z.string(),
  clients: count,
  /** It is present while Verilog files are being watched. `replays` is what the `replay` command sets. */
  verilog: VERILOG_STATUS.extend({ replays: z.boolean() }).optional(),
  inspection: INSPECTION.optional(),
});

/** A cycle, the value from its edge on, and its label. The value is null where it changes too often to be drawn. */
export type WaveChange = z.infer<typeof WAVE_CHANGE>;
const WAVE_CHANGE = z.tuple([count, value.nullable(), name.optional()]);

/** The answer to a `WaveRequest`. Its span is cut to the history, and ends early if the replay takes too long. */
export type Waves = z.infer<typeof WAVES>;
const WAVES = z.object({
  type: z.literal('waves'),
  from: count,
  to: count,
  waves: list(z.object({ name, path: name, width, changes: list(WAVE_CHANGE) })),
});

/** The speaker pin takes `level` at the first of `edges`, and flips at each later one. */
export type Sound = z.infer<typeof SOUND>;
const SOUND = z.object({ type: z.literal('sound'), level: count, edges: list(count) });

/** What a board sends. The schemas are as strict as drawing needs. */
export type Message = z.infer<typeof MESSAGE>;
const MESSAGE = z.discriminatedUnion('type', [
  VIEW,
  SOUND,
  WAVES,
  z.object({ type: z.literal('trace'), vcd: z.string() }),
  z.object({ type: z.literal('script'), text: z.string() }),
  z.object({ type: z.literal('signals'), signals: z.array(z.object({ path: name, width })) }),
  z.object({ type: z.literal('values'), cycle: count, values: list(NAMED_VALUE) }),
  z.object({ type: z.literal('pong') }),
  // `command` is the type of the command that was refused, if it could be read.
  z.object({ type: z.literal('error'), message: z.string(), command: z.custom<Command['type']>().optional() }),
]);

/** A client's end of a board, here or on a server. */
export interface Link {
  send(command: Command): void;
  close(): void;
}

export type Receiver = (message: Message) => void;

export function parseCommand(text: string): Command {
  return parse(COMMAND, text, '; send an object such as {"type":"tap","button":"up"}');
}

export function parseMessage(text: string): Message {
  return parse(MESSAGE, text);
}

/** `cure` is for text that is not JSON at all. */
function parse<Type>(schema: z.ZodType<Type>, text: string, cure = ''): Type {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new InputError(`the message is not JSON${cure}`);
  }
  const { data, error } = schema.safeParse(json);
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(printable(`${path.length > 0 ? `"${path.join('.')}"` : 'the message'} is wrong: ${message}`));
}
