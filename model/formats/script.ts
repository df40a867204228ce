// Scripts (.stim): a time, an action and a button on each line.

import { ACTIONS, type Action, BUTTONS, type Button, type ButtonEvent, checkButton } from '../board/buttons.ts';
import { CLOCK_HZ, LONGEST_RUN } from '../board/clock.ts';
import { EventList } from '../board/event-list.ts';
import type { SocketedChip } from '../board/socket.ts';
import { checkCycles, isUnit, parseTime } from '../board/time.ts';
import { InputError, printable, quote, suggest } from '../errors.ts';
import { chipNamedBy, OWN_DESIGN } from './chip-line.ts';

/** Reading and writing share this limit, so that every script that is written can be read again. */
const MOST_ACTIONS = 8_000_000;
/** Enough for that many of the longest line that is written, `315360000000000 release select`. */
export const LARGEST_SCRIPT_MB = 256;
const LONGEST_SCRIPT_LINE = 10_000;
const WORDS = [...ACTIONS, 'end'];
const ANY_CHIP = { name: 'any', buttons: BUTTONS };
const LINE_END = /\r\n?|\n/;

export interface Presses {
  /** It can be gone through more than once. `EventList.from` gives it a length and an index. */
  readonly events: Iterable<ButtonEvent>;
  /** How many cycles the script runs for: to its `end`, else to one second after its last event. */
  readonly end: number;
}

/** A script as it is written. Which chip it runs on is settled later, since a command's options have a say. */
export class ScriptText {
  private readonly events = new EventList();
  private readonly file: string;
  private readonly knownChips: readonly string[];
  /** The first line that uses each button. */
  private readonly buttonLines = new Map<string, number>();
  private named: { name: string; line: number } | undefined;
  private chipFault: unknown;
  private line = 0;
  private endLine = 0;
  private now = 0;

  /** The text may come in pieces cut anywhere, and is never held whole. `file` is its name in error messages. */
  constructor(pieces: Iterable<string>, file: string, knownChips: readonly string[]) {
    this.file = file;
    this.knownChips = knownChips;
    let rest = '';
    for (const piece of pieces) {
      const text = rest + piece;
      // A carriage return at the cut may be the first half of a line ending.
      const held = text.endsWith('\r') ? '\r' : '';
      const lines = text.slice(0, text.length - held.length).split(LINE_END);
      rest = lines.pop() as string;
      if (rest.length > LONGEST_SCRIPT_LINE) lines.push(rest);
      rest += held;
      this.readLines(lines);
    }
    this.readLines([rest.replace(/\r$/, '')]);
  }

  /** The chip that a `# chip:` line names, with the way to refuse that line. */
  namedChip(): { name: string; refuse: (cause: string) => never } | undefined {
    if (this.chipFault) throw this.chipFault;
    if (!this.named) return undefined;
    const { name, line } = this.named;
    const refuse = (cause: string): never => {
      throw this.located(new InputError(cause), line);
    };
    return { name, refuse };
  }

  /** The presses, if `chip` has every button that they use. */
  pressesFor(chip: Pick<SocketedChip, 'name' | 'buttons'>): Presses & { events: EventList } {
    for (const [button, line] of this.buttonLines) {
      try {
        checkButton(button, chip);
      } catch (error) {
        throw this.located(error, line);
      }
    }
    return { events: this.events, end: this.endLine > 0 ? this.now : Math.min(this.now + CLOCK_HZ, LONGEST_RUN) };
  }

  private readLines(lines: readonly string[]): void {
    try {
      for (const line of lines) this.readLine(line);
    } catch (error) {
      throw this.located(error, this.line);
    }
  }

  private readLine(line: string): void {
    this.line++;
    if (line.includes('\0')) throw new InputError('this is not UTF-8 text; save the script as UTF-8');
    if (line.length > LONGEST_SCRIPT_LINE) {
      throw new InputError(`the line is longer than ${LONGEST_SCRIPT_LINE} characters; is this file a script?`);
    }
    const hash = line.indexOf('#');
    const words = (hash < 0 ? line : line.slice(0, hash)).toLowerCase().match(/\S+/g);
    if (hash >= 0) this.readComment(line.slice(hash + 1), words === null);
    if (words) this.readAction(words);
  }

  private readAction(words: string[]): void {
    if (this.endLine > 0) {
      throw new InputError(`this comes after the "end" on line ${this.endLine}; remove one of the two`);
    }
    this.now = takeTime(words, this.now);
    const action = takeAction(words);
    if (action === 'end') this.endLine = this.line;
    else {
      const button = takeButton(words, action);
      if (!this.buttonLines.has(button)) this.buttonLines.set(button, this.line);
      this.events.push({ cycle: this.now, action, button });
      checkLength(this.events);
    }
    if (words.length > 0) {
      throw new InputError(`unexpected ${quote(words[0])}; give each action its own line, and start comments with #`);
    }
  }

  /** A fault here waits until the chip is asked for, because `--chip` makes the line a comment like any other. */
  private readComment(comment: string, isWholeLine: boolean): void {
    if (this.chipFault) return;
    try {
      const name = chipNamedBy(comment, this.knownChips, isWholeLine);
      if (name === undefined) return;
      this.named ??= { name, line: this.line };
      if (this.named.name !== name) {
        throw new InputError(`an earlier line names the ${this.named.name} chip; remove one of the two`);
      }
    } catch (error) {
      this.chipFault = this.located(error, this.line);
    }
  }

  private located(error: unknown, line: number): unknown {
    return error instanceof InputError ? new InputError(`${printable(this.file)}:${line}: ${error.message}`) : error;
  }
}

function checkLength({ length }: EventList): void {
  if (length <= MOST_ACTIONS) return;
  throw new InputError(`a script may have at most ${MOST_ACTIONS} presses, releases and taps; make the game shorter`);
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

function takeButton(words: string[], action: Action): Button {
  const word = words.shift();
  if (word === undefined) throw new InputError(`${action} needs a button, as in "${action} up"`);
  return checkButton(word, ANY_CHIP);
}

/** A script to be written. Its chip may be given by name. */
type WrittenScript = Presses & { readonly chip: SocketedChip | string };

/** The text that `parseScript` reads back as `script`. Events past its end are left out. */
export function formatScript(script: WrittenScript): string {
  return [...scriptLines(script)].join('');
}

/** As `formatScript`, a line at a time, for a script that may be too long to hold as text. */
export function* scriptLines({ chip, events, end }: WrittenScript): Generator<string> {
  const all = EventList.from(events);
  const written = all.slice(0, all.countBefore(end + 1));
  checkLength(written);
  if (typeof chip === 'string') yield `# chip: ${chip}\n`;
  else yield `# chip: ${chip.name}${chip.name === chip.design.name ? ` ${OWN_DESIGN}` : ''}\n`;
  for (const { cycle, action, button } of written) yield `${cycle} ${action} ${button}\n`;
  yield `${end} end\n`;
}
