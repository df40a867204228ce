// A window on a stream of bytes that always ends between two words, so that no parser meets half of one.

import { InputError } from '../../errors.ts';

export const WIDEST_VECTOR = 2 ** 20;
const LONGEST_WORD = 2 * WIDEST_VECTOR;

export const [TAB, NEWLINE, RETURN, SPACE] = [9, 10, 13, 32];

const LAST_ASCII = 127;
/** Up to this length, adding characters is quicker than a call to the decoder, and gives as small a string. */
const LONGEST_FLAT_STRING = 12;

const utf8 = new TextDecoder();

export function decodeText(bytes: Uint8Array, start: number, end: number): string {
  return utf8.decode(bytes.subarray(start, end));
}

export class Scanner {
  bytes = new Uint8Array(0);
  position = 0;
  /** The byte before it is white space. */
  end = 0;
  /** The line of `position`. */
  line = 1;
  /** Whether the window holds only the file's last words, and nothing ended the very last. */
  endsMidWord = false;
  /** Whether the window holds the end of the file. */
  isClosed = false;
  private length = 0;
  private readonly file: string;

  constructor(file: string) {
    this.file = file;
  }

  /** Drops what has been read, and adds `chunk` to the rest. */
  append(chunk: Uint8Array): void {
    const rest = this.bytes.subarray(this.position, this.length);
    if (rest.length > LONGEST_WORD) throw this.error('a value or name is over 2 MB long; is this a VCD file?');
    this.length = rest.length + chunk.length;
    if (this.length > this.bytes.length) this.bytes = new Uint8Array(2 * this.length);
    this.bytes.set(rest);
    this.bytes.set(chunk, rest.length);
    this.position = 0;
    this.end = this.length;
    while (this.end > 0 && this.bytes[this.end - 1] > SPACE) this.end--;
  }

  /** Lets the last word of the file into the window. */
  close(): void {
    this.isClosed = true;
    this.endsMidWord = this.end < this.length;
    this.append(Uint8Array.of(SPACE));
  }

  /** Moves to the start of a word. Returns false if the window has no more. */
  skipSpace(): boolean {
    for (; this.position < this.end; this.position++) {
      const byte = this.bytes[this.position];
      if (byte > SPACE) return true;
      if (byte === NEWLINE) this.line++;
      else if (byte < TAB || (byte > RETURN && byte < SPACE)) {
        throw this.error(`byte ${byte} is not text; give a VCD file in ASCII or UTF-8, or an FST, .sr or CSV file`);
      }
    }
    return false;
  }

  /** Takes the word at `position`. */
  word(): string {
    const { bytes, position: start } = this;
    let end = start;
    while (bytes[end] > SPACE) end++;
    this.position = end;
    if (end - start > LONGEST_FLAT_STRING) return decodeText(bytes, start, end);
    let word = '';
    for (let at = start; at < end; at++) {
      if (bytes[at] > LAST_ASCII) return decodeText(bytes, start, end);
      word += String.fromCharCode(bytes[at]);
    }
    return word;
  }

  error(message: string, line = this.line): InputError {
    return new InputError(`${this.file}:${line}: ${message}`);
  }

  /** `where` completes "the file is cut off". */
  cutOff(where: string, line = this.line): InputError {
    return this.error(`the file is cut off ${where}; let its writer finish, or copy it again`, line);
  }

  extendedVcd(): InputError {
    return this.error('this is extended VCD, which is not read; write the trace with $dumpvars, not $dumpports');
  }

  /** For a word that makes no sense. If the file stops in the middle of it, that is the cause. */
  malformed(cause: string): InputError {
    return this.endsMidWord
      ? this.cutOff('in this line')
      : this.error(`${cause}; correct the line or write the file again`);
  }
}
