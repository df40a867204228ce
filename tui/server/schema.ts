// What a client may send.

import { z } from 'zod';
import { CHIP_NAMES } from '../../model/board/chips.ts';
import { InputError, printable } from '../../model/errors.ts';
import { type Command, GREATEST_SPEED, LEAST_SPEED, UNITS } from '../session/protocol.ts';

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

export function parseCommand(text: string): Command {
  const { data, error } = COMMAND.safeParse(parseJson(text));
  if (!error) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(printable(`${path.length > 0 ? `"${path.join('.')}"` : 'the command'} is wrong: ${message}`));
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError('the message is not JSON; send an object such as {"type":"tap","button":"up"}');
  }
}
