// The value changes of a VCD file. This is where the time goes, so it works on bytes and allocates nothing.

import { quote } from '../../errors.ts';
import { SIGROK_READING } from '../captures/sigrok-text.ts';
import { WIDEST_PROBE } from '../trace/probe.ts';
import { holdsBits, Trace, type Variable } from '../trace/trace.ts';
import { CodeTable, hashStep } from './codes.ts';
import type { Header } from './header.ts';
import { decodeText, NEWLINE, type Scanner, SPACE } from './scanner.ts';
import { Timestamps } from './timestamps.ts';
import { HIGH, LEVELS, NOT_A_DIGIT, setDigits, TextStore } from './values.ts';

const [HASH, DOLLAR, ZERO, LETTER_B, LETTER_P, LETTER_R, LETTER_S] = Array.from('#$0bprs', (text) =>
  text.charCodeAt(0),
);
const LOWER_CASE = 0x20;
const DUMP_COMMANDS = new Set(['$dumpvars', '$dumpall', '$dumpon', '$dumpoff']);
const LONGEST_READING = 100;
const ANY_WIDTH = 2 ** 30;

export class VcdTrace extends Trace {
  private readonly scanner: Scanner;
  private readonly timestamps: Timestamps;
  private readonly codes: CodeTable;
  /** These two are by code. */
  private readonly widths: Int32Array;
  private readonly wantsText: Uint8Array;
  private readonly texts: TextStore;
  /** The command that awaits its `$end`. A dump command holds values; any other's words are passed over. */
  private open: { keyword: string; line: number } | undefined;
  /** How many values have been read since the last command. */
  private values = 0;

  constructor(file: string, { variables, codes, timescale }: Header, scanner: Scanner) {
    super(file, variables, timescale?.text);
    this.scanner = scanner;
    this.timestamps = new Timestamps(scanner, timescale, () => this.endStep());
    this.codes = new CodeTable(codes);
    this.widths = new Int32Array(codes.length);
    for (const variable of variables) {
      const width = holdsBits(variable) ? variable.width : ANY_WIDTH;
      this.widths[variable.code] = Math.max(this.widths[variable.code], width);
    }
    this.wantsText = new Uint8Array(codes.length);
    this.texts = new TextStore(codes.length);
  }

  get time(): number {
    return this.timestamps.time;
  }

  get timestamp(): bigint {
    return this.timestamps.timestamp;
  }

  text(variable: Variable): () => string {
    this.wantsText[variable.code] = 1;
    return () => this.texts.text(variable);
  }

  /** Reads what the scanner has, except a last value whose code is yet to come. */
  parse(): void {
    const { scanner } = this;
    const { bytes, end } = scanner;
    this.skipRemarks();
    while (scanner.position < end && !this.isStopped) {
      const start = scanner.position;
      const first = bytes[start];
      if (first === NEWLINE) {
        scanner.line++;
        scanner.position++;
      } else if (first <= SPACE) scanner.skipSpace();
      else if (first === HASH) this.readTime();
      else if (first === DOLLAR) this.readCommand();
      else if (!this.readChange(bytes, start)) return;
    }
  }

  /** Ends the last time, once `parse` has had the whole file. */
  finish(): void {
    const { scanner, open } = this;
    if (this.isStopped) return;
    if (scanner.position < scanner.end) throw scanner.cutOff('between a value and its signal');
    // fst2vcd does not close the $dumpvars of a trace that has only one time.
    const isWholeDump = open?.keyword === '$dumpvars' && this.values >= this.signalsWithLevels();
    if (open && !isWholeDump) throw scanner.cutOff(`in ${quote(open.keyword)}, which has no $end`, open.line);
    if (this.timestamps.hasStarted) this.endStep();
  }

  /** An event or a string may have no first value. */
  private signalsWithLevels(): number {
    const withLevels = this.variables.filter((variable) => holdsBits(variable) && variable.type !== 'event');
    return new Set(withLevels.map(({ code }) => code)).size;
  }

  private readTime(): void {
    // Not every writer closes its $dumpvars.
    this.open = undefined;
    this.timestamps.readTime();
  }

  private readCommand(): void {
    const { scanner } = this;
    const keyword = scanner.word();
    if (keyword === '$var') throw scanner.malformed('$var comes after $enddefinitions');
    if (keyword === '$dumpports') throw scanner.extendedVcd();
    this.values = 0;
    if (keyword === '$dumpon' || keyword === '$dumpoff') this.isDumping = keyword === '$dumpon';
    this.open = keyword === '$end' ? undefined : { keyword, line: scanner.line };
    this.skipRemarks();
  }

  private skipRemarks(): void {
    while (this.open && !DUMP_COMMANDS.has(this.open.keyword) && this.scanner.skipSpace()) {
      if (this.scanner.word().endsWith('$end')) this.open = undefined;
    }
  }

  /** Returns false, having read nothing, if the window ends before the code. */
  private readChange(bytes: Uint8Array, start: number): boolean {
    const { scanner } = this;
    const kind = bytes[start] | LOWER_CASE;
    let firstDigit = start;
    let at = start + 1;
    let number = LEVELS[bytes[start]];
    let isNumber = number <= HIGH;
    if (kind === LETTER_B) {
      firstDigit = at;
      number = 0;
      for (let bit = bytes[at] ^ ZERO; bit <= 1; bit = bytes[++at] ^ ZERO) number = (number << 1) | bit;
      isNumber = bytes[at] <= SPACE && at - firstDigit <= WIDEST_PROBE;
      // PyMTL writes b0b1010.
      if (bytes[at] === LETTER_B && at === scanner.position + 2 && number === 0) return this.readChange(bytes, at);
      if (!isNumber) at = this.skipDigits(start, at);
    } else if (number === NOT_A_DIGIT) {
      if (kind !== LETTER_R && kind !== LETTER_S) return this.skipAnalogReading(start);
      while (bytes[at] > SPACE) at++;
      firstDigit = at;
    }
    const valueEnd = at;
    const { line } = scanner;

    if (bytes[at] === SPACE) at++;
    if (at >= scanner.end || bytes[at] <= SPACE) at = this.findCode(start, at);
    if (at < 0) return false;
    const codeStart = at;
    let hash = 0;
    for (let byte = bytes[at]; byte > SPACE; byte = bytes[++at]) hash = hashStep(hash, byte);
    const code = this.codes.find(hash, bytes, codeStart, at);
    if (code < 0 || (scanner.endsMidWord && this.codes.isPrefix(bytes, codeStart, at))) {
      throw this.unknownCode(start, line, decodeText(bytes, codeStart, at));
    }
    if (valueEnd - firstDigit > this.widths[code]) this.checkSurplus(code, firstDigit, valueEnd);
    if (bytes[at] === NEWLINE) {
      at++;
      scanner.line++;
    }
    scanner.position = at;

    this.values++;
    this.timestamps.hasStarted = true;
    if (this.wantsText[code] === 1) this.texts.keep(code, bytes, start, valueEnd);
    for (let probe = this.probes[code]; probe !== undefined; probe = probe.next) {
      if (isNumber) probe.setNumber(number);
      else if (valueEnd > firstDigit) setDigits(probe, bytes, firstDigit, valueEnd);
    }
    return true;
  }

  /** Returns as `readChange` does. */
  private skipAnalogReading(start: number): boolean {
    const { scanner } = this;
    const line = scanner.bytes.subarray(start, Math.min(scanner.end, start + LONGEST_READING));
    const length = line.indexOf(NEWLINE);
    if (length < 0 && line.length < LONGEST_READING && !scanner.isClosed) return false;
    if (length < 0 || !SIGROK_READING.test(decodeText(line, 0, length))) throw this.notAValue(start);
    scanner.position = start + length;
    return true;
  }

  private skipDigits(start: number, from: number): number {
    const { bytes } = this.scanner;
    let at = from;
    while (LEVELS[bytes[at]] !== NOT_A_DIGIT) at++;
    if (bytes[at] > SPACE) throw this.notAValue(start);
    return at;
  }

  /** Where the next word starts. If the window has none, it goes back to `start` and returns -1. */
  private findCode(start: number, from: number): number {
    const { scanner } = this;
    const { line } = scanner;
    scanner.position = from;
    if (scanner.skipSpace()) return scanner.position;
    scanner.position = start;
    scanner.line = line;
    return -1;
  }

  /** The value at `start`, on `line`, is followed by a word that is no code. */
  private unknownCode(start: number, line: number, code: string): Error {
    const { scanner } = this;
    if (scanner.line === line) return scanner.malformed(`no $var declares the code ${quote(code)}`);
    scanner.position = start;
    scanner.line = line;
    return scanner.malformed(`the value ${quote(scanner.word())} has no signal's code after it`);
  }

  /** Digits beyond a variable's width may only repeat what padding would give. */
  private checkSurplus(code: number, start: number, end: number): void {
    const { bytes } = this.scanner;
    const width = this.widths[code];
    const kept = bytes[end - width];
    if (bytes.subarray(start, end - width).every((digit) => digit === ZERO || (digit === kept && LEVELS[kept] > HIGH)))
      return;
    const { path } = this.variables.find((variable) => variable.code === code) as Variable;
    throw this.scanner.malformed(`a value of ${end - start} bits is given to ${quote(path)}, which has ${width}`);
  }

  private notAValue(start: number): Error {
    if (this.scanner.bytes[start] === LETTER_P && this.variables.some(({ type }) => type === 'port'))
      return this.scanner.extendedVcd();
    this.scanner.position = start;
    return this.scanner.malformed(`${quote(this.scanner.word())} is not a time, a value or a $ command`);
  }
}
