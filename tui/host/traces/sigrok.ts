// Reads a sigrok session (.sr): a zip file of `metadata` and the samples, in parts named `logic-1-1`, `logic-1-2`…

import { crc32 } from 'node:zlib';
import { strFromU8, Unzip, type UnzipFile, UnzipInflate } from 'fflate';
import { InputError, printable } from '../../../model/errors.ts';
import { SigrokSamples } from '../../../model/formats/captures/sigrok-samples.ts';
import type { Trace, TraceReader } from '../../../model/formats/trace/trace.ts';

/** Idle samples unpack to a thousand times their size, so the zip file is fed in pieces this small. */
const PIECE_BYTES = 256;
const LONGEST_METADATA = 2 ** 16;
/** A whole zip file ends in a directory, with a record for each entry and then one to close it. */
const [ENTRY_RECORD, END_RECORD] = ['PK\x01\x02', 'PK\x05\x06'];
const [CHECKSUM_OFFSET, NAME_LENGTH_OFFSET, NAME_OFFSET] = [16, 28, 46];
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
  /** Those of the parts that have been read, by name. */
  private readonly checksums = new Map<string, number>();
  /** What has come since the last part, which in the end is the directory. */
  private tail: Uint8Array[] = [];

  constructor(file: string, subscribe: (trace: Trace) => void) {
    this.file = printable(file);
    this.subscribe = subscribe;
    this.zip.register(UnzipInflate);
  }

  write(chunk: Uint8Array): boolean {
    for (let at = 0; at < chunk.length && !this.isStopped; at += PIECE_BYTES) {
      const piece = chunk.subarray(at, at + PIECE_BYTES);
      // A part's end may be noticed a piece late.
      if (this.isInPart) this.tail = this.tail.slice(-1);
      this.tail.push(piece);
      this.zip.push(piece);
      this.startParts();
    }
    return !this.isStopped;
  }

  end(): void {
    const { file, samples } = this;
    if (this.isStopped) return;
    const tail = Buffer.concat(this.tail);
    if (this.isInPart || !tail.includes(END_RECORD)) {
      throw new InputError(`${file} is cut off; let its writer finish, or copy it again`);
    }
    if (!samples) {
      const cure = 'from a spreadsheet or Saleae Logic, export the raw data as CSV';
      throw new InputError(`${file} is a zip file, but not a sigrok session; ${cure}`);
    }
    if (this.waiting.size > 0) throw this.damaged(`logic-1-${this.nextPart} is missing`);
    this.verify(tail);
    samples.end();
  }

  /** fflate neither checks nor gives the checksums, and without them a damaged file could show a wrong picture. */
  private verify(tail: Buffer): void {
    const recorded = new Map<string, number>();
    const end = tail.lastIndexOf(END_RECORD) - NAME_OFFSET;
    for (let at = tail.indexOf(ENTRY_RECORD); at >= 0 && at < end; at = tail.indexOf(ENTRY_RECORD, at + 1)) {
      const nameEnd = at + NAME_OFFSET + tail.readUInt16LE(at + NAME_LENGTH_OFFSET);
      recorded.set(tail.toString('utf8', at + NAME_OFFSET, nameEnd), tail.readUInt32LE(at + CHECKSUM_OFFSET));
    }
    for (const name of [...this.checksums.keys(), ...[...recorded.keys()].filter((name) => SAMPLES_NAME.test(name))]) {
      if (recorded.get(name) !== this.checksums.get(name)) throw this.damaged(`${name} fails its checksum`);
    }
  }

  private get isStopped(): boolean {
    return this.samples?.trace.isStopped ?? false;
  }

  private meet(entry: UnzipFile): void {
    this.tail = this.tail.slice(-1);
    const match = SAMPLES_NAME.exec(entry.name);
    if (match || entry.name === 'metadata') this.waiting.set(match ? Number(match[1] ?? 1) : 0, entry);
    this.startParts();
  }

  private startParts(): void {
    while (!this.isInPart && this.waiting.has(this.nextPart)) {
      const entry = this.waiting.get(this.nextPart) as UnzipFile;
      this.waiting.delete(this.nextPart++);
      this.isInPart = true;
      this.checksums.set(entry.name, 0);
      entry.ondata = (error, bytes, isLast) => {
        // fflate hands back what a listener throws, along with its own errors, which have a number.
        if (error) throw typeof error.code === 'number' ? this.damaged(error.message) : error;
        if (bytes.length > 0) this.checksums.set(entry.name, crc32(bytes, this.checksums.get(entry.name)));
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
