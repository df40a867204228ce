// What a client may send, and what `play --connect` takes from a server.

import { z } from 'zod';
import { BUTTONS } from '../../model/board/buttons.ts';
import { DIRECTIONS } from '../../model/chip/direction.ts';
import { InputError, printable } from '../../model/errors.ts';
import { CHIP_NAMES } from '../../model/game/chips.ts';
import { BOARD_SIDE } from '../../model/game/game.ts';
import { type Command, GREATEST_SPEED, LEAST_SPEED, type Message, UNITS } from '../../model/session/protocol.ts';

const LONGEST_LIST = 4096;

const word = z.string().min(1).max(100);
const speed = z.union([z.number().min(LEAST_SPEED).max(GREATEST_SPEED), z.literal('max')], {
  error: `expected "max" or a number from ${LEAST_SPEED} to ${GREATEST_SPEED}`,
});

const COMMAND: z.ZodType<Command> = z.discriminatedUnion('type', [
  z.strictObject({ type: z.enum(['tap', 'press', 'release']), button: word }),
  z.strictObject({ type: z.enum(['pause', 'resume', 'trace']) }),
  z.strictObject({ type: z.enum(['step', 'back']), unit: z.enum(UNITS) }),
  z.strictObject({ type: z.literal('speed'), speed }),
  z.strictObject({ type: z.literal('until'), signal: word, value: z.union([z.number(), word]).optional() }),
  z.strictObject({ type: z.literal('chip'), chip: z.enum(CHIP_NAMES) }),
  z.strictObject({ type: z.enum(['autopilot', 'inspect', 'listen']), on: z.boolean() }),
]);

const list = <Item extends z.ZodType>(item: Item) => z.array(item).max(LONGEST_LIST);
const count = z.int().min(0);
const width = z.int().min(1).max(32);
const names = list(word);
const buttons = list(z.enum(BUTTONS));
const cell = z.object({ x: count.lt(BOARD_SIDE), y: count.lt(BOARD_SIDE) });
const cells = list(cell);
const register = z.object({ name: word, width, value: count, labels: names.optional() });
const pointers = list(z.object({ name: word, value: count }));

const INSPECTION = z.object({
  machines: list(z.object({ path: word, states: names, value: count })),
  modules: list(z.object({ name: z.string(), registers: list(register) })),
  memories: list(z.object({ path: word, width, words: list(count), pointers })),
  words: list(count),
  waves: list(z.tuple([z.int(), z.int(), z.int()])),
});

/**
 * As strict as drawing needs, and as naming a file does: a saved trace is named after `chip` and `cycle`.
 * The terminal never asks for `sound`.
 */
const MESSAGE: z.ZodType<Message> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('view'),
    chip: z.enum(CHIP_NAMES),
    chips: list(z.enum(CHIP_NAMES)),
    buttons,
    hasSpeaker: z.boolean(),
    cycle: count,
    picture: list(z.string().length(BOARD_SIDE)).length(BOARD_SIDE),
    score: count,
    scoreBcd: count,
    game: z.object({
      phase: z.enum(['starting', 'title', 'playing', 'paused', 'over', 'won']),
      head: cell,
      heading: z.enum(DIRECTIONS),
      body: cells,
      foods: cells,
      obstacles: cells,
    }),
    state: word,
    states: names,
    paused: z.boolean(),
    speed,
    hertz: count,
    autopilot: z.boolean(),
    replaying: z.boolean(),
    waiting: buttons,
    note: z.string(),
    clients: count,
    inspection: INSPECTION.optional(),
  }),
  z.object({ type: z.literal('trace'), vcd: z.string() }),
  z.object({ type: z.literal('error'), message: z.string() }),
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
