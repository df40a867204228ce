// The declarations at the head of a VCD file (IEEE 1364, section 18), as tools really write them.

import { quote } from '../../errors.ts';
import { joinPath, type Variable } from '../trace/trace.ts';
import { type Scanner, WIDEST_VECTOR } from './scanner.ts';

export interface Timescale {
  readonly text: string;
  readonly femtoseconds: number;
}

export interface Header {
  readonly variables: readonly Variable[];
  /** The identifier codes, by number. */
  readonly codes: readonly string[];
  readonly timescale: Timescale | undefined;
}

const MOST_VARIABLES = 2_000_000;
const LONGEST_PATH = 16_384;
/** Some tools print a line or two of their own before the file proper. */
const LONGEST_PREAMBLE = 1000;

const UNITS = ['fs', 'ps', 'ns', 'us', 'ms', 's'];
const DECLARATIONS = new Set(['$var', '$scope', '$upscope', '$timescale', '$enddefinitions']);
const CODE_POSITION = 2;
const RANGES = /(?:\[ ?(-?\d{1,10}) ?: ?(-?\d{1,10}) ?\]){1,8}$/;

type Reference = Pick<Variable, 'name' | 'left' | 'right'>;

/** A gate-level trace has a million of these, so the path is not stored. */
class DeclaredVariable implements Variable {
  readonly scope: string;
  readonly name: string;
  readonly type: string;
  readonly width: number;
  readonly left: number;
  readonly right: number;
  readonly code: number;

  constructor(scope: string, { name, left, right }: Reference, type: string, width: number, code: number) {
    this.scope = scope;
    this.name = name;
    this.type = type;
    this.width = width;
    this.left = left;
    this.right = right;
    this.code = code;
  }

  get path(): string {
    return joinPath(this.scope, this.name);
  }
}

export class HeaderParser {
  private readonly variables: Variable[] = [];
  private readonly codes = new Map<string, number>();
  private timescale: Timescale | undefined;
  private readonly scopes = [''];
  /** The command that is open, and its words so far if it is a declaration. */
  private command: { keyword: string; line: number; words: string[]; length: number } | undefined;
  /** The length of the text before the first command; undefined once there has been one. */
  private preamble: number | undefined = 0;
  private readonly scanner: Scanner;

  constructor(scanner: Scanner) {
    this.scanner = scanner;
  }

  /** Reads what the scanner has. Returns the header once it is complete, with the scanner at what follows. */
  parse(): Header | undefined {
    const { scanner } = this;
    while (scanner.skipSpace()) {
      const start = scanner.position;
      const word = scanner.word();
      if (this.command) {
        if (this.extend(this.command, word) === '$enddefinitions') return this.header();
      } else if (this.variables.length > 0 && /^(#\d|\$dumpvars$)/.test(word)) {
        // Migen and LiteX write no $enddefinitions.
        scanner.position = start;
        return this.header();
      } else this.open(word);
    }
    return undefined;
  }

  /** Why a file that ends here is no good. */
  unfinished(): Error {
    if (this.preamble !== undefined) return this.notVcd();
    const { command, scanner } = this;
    return command
      ? scanner.cutOff(`in ${quote(command.keyword)}`, command.line)
      : scanner.cutOff('before $enddefinitions');
  }

  private header(): Header {
    return { variables: this.variables, codes: [...this.codes.keys()], timescale: this.timescale };
  }

  private notVcd(): Error {
    const cause = this.preamble === 0 ? 'the file is empty' : 'it does not start with a $ declaration';
    return this.scanner.error(`${cause}; give a VCD file, or an FST, .sr or CSV file`, 1);
  }

  private open(word: string): void {
    if (/^\$[a-z]/i.test(word)) {
      this.preamble = undefined;
      if (word !== '$end') this.command = { keyword: word, line: this.scanner.line, words: [], length: 0 };
    } else if (this.preamble === undefined) {
      throw this.scanner.malformed(`${quote(word)} stands where a declaration such as $var should`);
    } else {
      this.preamble += word.length;
      if (this.preamble > LONGEST_PREAMBLE) throw this.notVcd();
    }
  }

  /** Returns the command's keyword if `word` closes it. */
  private extend(command: NonNullable<HeaderParser['command']>, word: string): string | undefined {
    const { keyword, words, line } = command;
    const isCode = keyword === '$var' && words.length === CODE_POSITION;
    // A name may end in `$end`; anywhere else a space has been left out.
    const isEnd = keyword === '$var' || keyword === '$scope' ? word === '$end' : word.endsWith('$end');
    if (isCode || !isEnd) {
      if (!DECLARATIONS.has(keyword)) return undefined;
      command.length += word.length;
      if (command.length > LONGEST_PATH) throw this.tooLong();
      if (DECLARATIONS.has(word) && !isCode) throw this.scanner.error(`${keyword} has no $end; add it`, line);
      words.push(word);
      return undefined;
    }
    if (word !== '$end') words.push(word.slice(0, -'$end'.length));
    if (keyword === '$var') this.declare(words);
    else if (keyword === '$scope') this.enter(words.slice(1).join(' '));
    else if (keyword === '$upscope' && this.scopes.length > 1) this.scopes.pop();
    else if (keyword === '$timescale') this.timescale = this.parseTimescale(words.join(''));
    this.command = undefined;
    return keyword;
  }

  private tooLong(): Error {
    return this.scanner.error(`a name or a scope's path is over ${LONGEST_PATH} characters long; shorten it`);
  }

  private enter(name: string): void {
    const path = joinPath(this.scopes[this.scopes.length - 1], name);
    if (path.length > LONGEST_PATH || this.scopes.length > LONGEST_PATH) throw this.tooLong();
    this.scopes.push(path);
  }

  private declare([type, size, spelling, ...reference]: string[]): void {
    const { scanner, codes, variables } = this;
    if (reference.length === 0) throw scanner.malformed('$var needs a type, a width, a code and a name');
    if (type === 'port' && size.startsWith('[')) throw scanner.extendedVcd();
    if (!/^\d+$/.test(size)) throw scanner.malformed(`${quote(size)} is not a width`);
    const width = Number(size);
    if (width > WIDEST_VECTOR) throw scanner.error(`a vector is over ${WIDEST_VECTOR} bits wide; dump without it`);
    if (variables.length === MOST_VARIABLES) throw scanner.error(`over ${MOST_VARIABLES} signals; dump fewer scopes`);
    const code = codes.get(spelling) ?? codes.size;
    codes.set(spelling, code);
    const previous = variables.at(-1);
    const sharedType = previous?.type === type ? previous.type : type;
    const scope = this.scopes[this.scopes.length - 1];
    variables.push(new DeclaredVariable(scope, parseReference(reference, width), sharedType, width, code));
  }

  private parseTimescale(text: string): Timescale | undefined {
    if (text === '') return undefined;
    const [, count, unit] = /^(\d{1,18}(?:\.\d{1,18})?)([a-z]+)$/.exec(text.toLowerCase()) ?? [];
    const femtoseconds = Number(`${count}e${3 * UNITS.indexOf(unit)}`);
    if (UNITS.includes(unit) && femtoseconds > 0) return { text: count + unit, femtoseconds };
    throw this.scanner.malformed(`${quote(text)} is not a timescale such as 1ns`);
  }
}

/** Ranges may stand apart or be attached, after an index or not, and a logic analyser's names have spaces. */
function parseReference(words: readonly string[], width: number): Reference {
  const text = words.join(' ');
  const ranges = text.endsWith(']') ? RANGES.exec(text) : null;
  const name = text
    .slice(0, ranges?.index || text.length)
    .trimEnd()
    .replaceAll(' [', '[');
  const [left, right] = [Number(ranges?.[1]), Number(ranges?.[2])];
  return Math.abs(left - right) + 1 === width ? { name, left, right } : { name, left: width - 1, right: 0 };
}
