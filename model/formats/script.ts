// Scripts (.stim): a time, an action and a button on each line.

import {
  ACTIONS,
  type Action,
  BUTTONS,
  type Button,
  type ButtonEvent,
  byCycle,
  checkButton,
} from '../board/buttons.ts';
import { CLOCK_HZ } from '../board/clock.ts';
import type { SocketedChip } from '../board/socket.ts';
import { checkCycles, isUnit, parseTime } from '../board/time.ts';
import { InputError, printable, quote, suggest } from '../errors.ts';

const LONGEST_SCRIPT_LINE = 10_000;

export interface Presses {
  readonly events: readonly ButtonEvent[];
  /** How many cycles the script runs for: to its `end`, else to one second after its last event. */
  readonly end: number;
}

const WORDS = [...ACTIONS, 'end'];
const LINES = /([^\r\n]*)(?:\r\n?|\n|$)/g;
const CHIP_LINES = /^[^\S\r\n]*#[^\S\r\n]*chip:[^\S\r\n]*(\w+)[^\S\r\n]*(?:#.*)?$/gim;

/** `file` is the name to give in error messages. */
export function parsePresses(text: string, chip: SocketedChip, file: string): Presses {
  const events: ButtonEvent[] = [];
  let now = 0;
  let endLine = 0;
  let lineNumber = 0;
  try {
    for (const [, line] of text.matchAll(LINES)) {
      lineNumber++;
      const words = wordsOf(line);
      if (words.length === 0) continue;
      if (endLine > 0) throw new InputError(`this comes after the "end" on line ${endLine}; remove one of the two`);
      now = takeTime(words, now);
      const action = takeAction(words);
      if (action === 'end') endLine = lineNumber;
      else events.push({ cycle: now, action, button: checkButton(takeButton(words, action), chip) });
      if (words.length > 0) {
        throw new InputError(`unexpected ${quote(words[0])}; give each action its own line, and start comments with #`);
      }
    }
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${printable(file)}:${lineNumber}: ${error.message}`);
    throw error;
  }
  return { events, end: endLine > 0 ? now : now + CLOCK_HZ };
}

/** A `# chip:` line that is nothing like a chip's name is only a comment. */
export function namedChip(text: string, names: readonly string[], file: string): string | undefined {
  let named: string | undefined;
  for (const { 1: word, index } of text.matchAll(CHIP_LINES)) {
    const name = word.toLowerCase();
    const refuse = (cause: string): never => {
      throw new InputError(`${printable(file)}:${text.slice(0, index).split(/\r\n?|\n/).length}: ${cause}`);
    };
    if (names.includes(name)) {
      if (named && named !== name) refuse(`an earlier line names the ${named} chip; remove one of the two`);
      named = name;
    } else {
      const cure = suggest(name, names, '');
      if (cure) refuse(`unknown chip ${quote(word)}; ${cure}`);
    }
  }
  return named;
}

function wordsOf(line: string): string[] {
  if (line.includes('\0')) throw new InputError('this is not UTF-8 text; save the script as UTF-8');
  if (line.length > LONGEST_SCRIPT_LINE) {
    throw new InputError(`the line is longer than ${LONGEST_SCRIPT_LINE} characters; is this file a script?`);
  }
  return line.split('#', 1)[0].toLowerCase().match(/\S+/g) ?? [];
}

/** The sign and the unit may each stand apart: `+ 500 ms`. */
function takeTime(words: string[], previous: number): number {
  let text = words.shift() as string;
  if (text === '+') text += words.shift() ?? '';
  if (isUnit(words[0] ?? '')) text += words.shift();
  if (WORDS.includes(text)) throw new InputError(`the line has no time; start it with one, as in "+10ms ${text}"`);
  if (/^\d/.test(words[0] ?? '')) throw new InputError(`the time has a space in it; group digits with _, as in 1_000`);
  if (text.startsWith('+')) return checkCycles(previous + parseTime(text.slice(1)));
  const cycle = parseTime(text);
  if (cycle >= previous) return cycle;
  throw new InputError(
    `time runs backwards, from cycle ${previous} to ${cycle}; put the lines in order, or write +${text} to count from the line before`,
  );
}

function takeAction(words: string[]): Action | 'end' {
  const word = words.shift();
  if (word === undefined) throw new InputError(`the time has no action after it; use ${WORDS.join(', ')}`);
  if (BUTTONS.includes(word as Button)) throw new InputError(`${word} needs an action before it, as in "tap ${word}"`);
  const action = WORDS.find((known) => known === word);
  if (action) return action as Action | 'end';
  throw new InputError(`unknown action ${quote(word)}; ${suggest(word, WORDS)}`);
}

function takeButton(words: string[], action: Action): string {
  const word = words.shift();
  if (word === undefined) throw new InputError(`${action} needs a button, as in "${action} up"`);
  return word;
}

/** The text that `parseScript` reads back as `script`. Events past its end are left out. */
export function formatScript({ chip, events, end }: Presses & { chip: SocketedChip | string }): string {
  const inOrder = events.filter(({ cycle }) => cycle <= end).sort(byCycle);
  const lines = inOrder.map(({ cycle, action, button }) => `${cycle} ${action} ${button}\n`);
  return `# chip: ${typeof chip === 'string' ? chip : chip.name}\n${lines.join('')}${end} end\n`;
}
