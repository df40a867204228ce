// What a client may send, and what `play --connect` takes from a server.

import { z } from 'zod';
import { BUTTONS } from '../../model/board/buttons.ts';
import { DIRECTIONS } from '../../model/chip/direction.ts';
import { InputError, printable } from '../../model/errors.ts';
import { BOARD_SIDE } from '../../model/game/game.ts';
import {
  type Command,
  GREATEST_SPEED,
  LEAST_SPEED,
  type Message,
  MOST_COLUMNS,
  MOST_PEEKS,
  MOST_WAVES,
  UNITS,
} from '../../model/session/protocol.ts';

const LONGEST_LIST = 4096;
const WIDEST_SIGNAL = 65_536;

const word = z.string().min(1).max(1000);
const count = z.int().min(0);
const speed = z.union([z.number().min(LEAST_SPEED).max(GREATEST_SPEED), z.literal('max')], {
  error: `expected "max" or a number from ${LEAST_SPEED} to ${GREATEST_SPEED}`,
});

const COMMAND: z.ZodType<Command> = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['tap', 'press', 'release']), button: word }),
  z.strictObject({ type: z.enum(['pause', 'resume', 'cancel', 'trace', 'script', 'signals', 'ping']) }),
  z.strictObject({ type: z.enum(['step', 'back']), unit: z.enum(UNITS) }),
  z.strictObject({ type: z.literal('speed'), speed }),
  z.strictObject({ type: z.literal('until'), signal: word, value: z.union([z.number(), word]).optional() }),
  z.strictObject({ type: z.literal('chip'), chip: word }),
  z.strictObject({ type: z.literal('seek'), cycle: count }),
  z.strictObject({
    type: z.literal('open'),
    text: z.string(),
    file: word.optional(),
    chip: word.optional(),
    at: count.optional(),
  }),
  z.strictObject({ type: z.literal('memory'), path: word, start: count }),
  z.strictObject({ type: z.literal('peek'), signals: z.array(word).max(MOST_PEEKS) }),
  z.strictObject({
    type: z.literal('waves'),
    signals: z.array(word).max(MOST_WAVES),
    from: z.number(),
    to: z.number(),
    columns: z.int().min(1).max(MOST_COLUMNS).optional(),
  }),
  z.strictObject({ type: z.enum(['autopilot', 'inspect', 'listen', 'replay']), on: z.boolean() }),
]);

const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(LONGEST_LIST);
const width = z.int().min(1).max(WIDEST_SIGNAL);
const value = z.union([count, z.string().regex(/^0x[\da-f]+$/)]);
const names = list(word);
const buttons = list(z.enum(BUTTONS));
const cell = z.object({ x: count.lt(BOARD_SIDE), y: count.lt(BOARD_SIDE) });
const cells = list(cell);
const register = z.object({ name: word, width, value, label: word.optional(), labels: names.optional() });
const changes = list(z.tuple([count, value.nullable(), word.optional()]));
const pointers = list(z.object({ name: word, value: count }));
const transitions = list(z.tuple([count, count]));

const INSPECTION = z.object({
  machines: list(
    z.object({ path: word, states: names, codes: list(count), value: count, transitions: transitions.optional() }),
  ),
  modules: list(z.object({ name: z.string(), registers: list(register) })),
  memories: list(z.object({ path: word, width, depth: count, start: count, words: list(value), pointers })),
  omitted: count,
  words: list(count),
  waves: list(z.tuple([z.int(), z.int(), z.int()])),
});

/** It is as strict as drawing needs, and has only the kinds of message that the terminal asks for. */
const MESSAGE: z.ZodType<Message> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('view'),
    sessionId: word,
    boardNumber: count,
    chip: word,
    chips: names,
    buttons,
    hasSpeaker: z.boolean(),
    cycle: count,
    picture: list(z.string().length(BOARD_SIDE)).length(BOARD_SIDE),
    history: z.object({ start: count, end: count }),
    pins: z.object({ ui_in: count, uo_out: count, uio_out: count }),
    score: count.max(255),
    scoreBcd: count,
    game: z
      .object({
        phase: z.enum(['starting', 'title', 'playing', 'paused', 'over', 'won']),
        head: cell,
        heading: z.enum(DIRECTIONS),
        body: cells,
        foods: cells,
        obstacles: cells,
      })
      .optional(),
    whyNoGame: z.string().optional(),
    startButton: z.enum(BUTTONS).optional(),
    best: count.optional(),
    hard: z.boolean().optional(),
    stateName: z.string(),
    state: z.string(),
    states: names,
    paused: z.boolean(),
    speed,
    hertz: count,
    autopilot: z.boolean(),
    replaying: z.boolean(),
    waiting: buttons,
    held: buttons,
    note: z.string(),
    verilog: z.object({ error: z.string().optional(), warnings: list(z.string()), replays: z.boolean() }).optional(),
    clients: count,
    inspection: INSPECTION.optional(),
  }),
  z.object({ type: z.literal('trace'), vcd: z.string() }),
  z.object({
    type: z.literal('waves'),
    from: count,
    to: count,
    waves: list(z.object({ name: word, path: word, width, changes })),
  }),
  z.object({ type: z.literal('pong') }),
  z.object({ type: z.literal('error'), message: z.string(), command: z.literal('waves').optional().catch(undefined) }),
]);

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
