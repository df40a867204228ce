// Reads a sigrok session (.sr): a zip file of `metadata` and the samples, in parts named `logic-1-1`, `logic-1-2`…

import { strFromU8, Unzip, type UnzipFile, UnzipInflate } from 'fflate';
import { InputError, printable } from '../../errors.ts';
import type { Trace, TraceReader } from '../trace/trace.ts';
import { SigrokSamples } from './sigrok-samples.ts';

/** Idle samples unpack to a thousand times their size, so the zip file is fed in pieces this small. */
const PIECE_BYTES = 1024;
const LONGEST_METADATA = 2 ** 16;
/** Only a whole zip file has this record, which is its last. */
const END_RECORD = 'PK\x05\x06';
/** Early versions wrote all the samples as `logic-1`. */
const SAMPLES_NAME = /^logic-1(?:-([1-9]\d*))?$/;

export class SigrokReader implements TraceReader {
  private readonly file: string;
  private readonly subscribe: (trace: Trace) => void;
  private readonly zip = new Unzip((entry) => this.meet(entry));
  /** The parts that have not been read, by number. `metadata` is part 0. One that comes early is kept packed. */
  private readonly waiting = new Map<number, UnzipFile>();
  private nextPart = 0;
  private isInPart = false;
  private metadata = '';
  private samples: SigrokSamples | undefined;
  private lastPieces: Uint8Array[] = [];

  constructor(file: string, subscribe: (trace: Trace) => void) {
    this.file = printable(file);
    this.subscribe = subscribe;
    this.zip.register(UnzipInflate);
  }

  write(chunk: Uint8Array): boolean {
    for (let at = 0; at < chunk.length && !this.isStopped; at += PIECE_BYTES) {
      const piece = chunk.slice(at, at + PIECE_BYTES);
      this.lastPieces = [...this.lastPieces.slice(-1), piece];
      this.zip.push(piece);
      this.startParts();
    }
    return !this.isStopped;
  }

  end(): void {
    const { file, samples } = this;
    if (this.isStopped) return;
    const tail = this.lastPieces.map((piece) => strFromU8(piece, true)).join('');
    if (this.isInPart || !tail.includes(END_RECORD)) {
      throw new InputError(`${file} is cut off; let its writer finish, or copy it again`);
    }
    if (!samples) {
      const cure = 'from a spreadsheet or Saleae Logic, export the raw data as CSV';
      throw new InputError(`${file} is a zip file, but not a sigrok session; ${cure}`);
    }
    if (this.waiting.size > 0) throw this.damaged(`logic-1-${this.nextPart} is missing`);
    samples.end();
  }

  private get isStopped(): boolean {
    return this.samples?.trace.isStopped ?? false;
  }

  private meet(entry: UnzipFile): void {
    const match = SAMPLES_NAME.exec(entry.name);
    if (match || entry.name === 'metadata') this.waiting.set(match ? Number(match[1] ?? 1) : 0, entry);
    this.startParts();
  }

  private startParts(): void {
    while (!this.isInPart && this.waiting.has(this.nextPart)) {
      const entry = this.waiting.get(this.nextPart) as UnzipFile;
      this.waiting.delete(this.nextPart++);
      this.isInPart = true;
      entry.ondata = (error, bytes, isLast) => {
        // fflate hands back what a listener throws, along with its own errors, which have a number.
        if (error) throw typeof error.code === 'number' ? this.damaged(error.message) : error;
        if (this.samples) this.samples.write(bytes);
        else this.readMetadata(bytes, isLast);
        this.isInPart = !isLast;
      };
      entry.start();
    }
  }

  private readMetadata(bytes: Uint8Array, isLast: boolean): void {
    this.metadata += strFromU8(bytes);
    if (this.metadata.length > LONGEST_METADATA) throw this.damaged('its metadata is over 64 kB long');
    if (!isLast) return;
    this.samples = new SigrokSamples(this.file, this.metadata);
    this.subscribe(this.samples.trace);
  }

  private damaged(cause: string): InputError {
    return new InputError(`${this.file} is damaged: ${cause}; save or copy it again`);
  }
}
