// One open output. Writes are synchronous, so memory stays flat however slow the reader is.

import * as fs from 'node:fs';
import { fileError } from './file-errors.ts';
import { whenReady } from './when-ready.ts';

export const [STANDARD_OUTPUT, STANDARD_ERROR] = [1, 2];
const BUFFER_BYTES = 65_536;

export interface Output {
  write(data: string | Uint8Array): void;
  /** Replaces bytes already written, such as a header. What has gone to a pipe or a device stays as it is. */
  overwrite(position: number, bytes: Uint8Array): void;
}

export class Sink implements Output {
  private text = '';
  private hasReader = true;
  private readonly descriptor: number;
  private readonly path: string;
  private readonly onReaderGone: () => void;

  constructor(descriptor: number, path: string, onReaderGone: () => void) {
    this.descriptor = descriptor;
    this.path = path;
    this.onReaderGone = onReaderGone;
  }

  write(data: string | Uint8Array): void {
    if (typeof data === 'string') {
      this.text += data;
      if (this.text.length >= BUFFER_BYTES) this.flush();
    } else {
      this.flush();
      this.send(data);
    }
  }

  overwrite(position: number, bytes: Uint8Array): void {
    this.flush();
    const isOwnFile = this.descriptor > STANDARD_ERROR && fs.fstatSync(this.descriptor).isFile();
    if (isOwnFile) fs.writeSync(this.descriptor, bytes, 0, bytes.length, position);
  }

  flush(): void {
    const bytes = Buffer.from(this.text);
    this.text = '';
    this.send(bytes);
  }

  close(): void {
    this.flush();
    if (this.descriptor > STANDARD_ERROR) fs.closeSync(this.descriptor);
  }

  private send(bytes: Uint8Array): void {
    for (let sent = 0; sent < bytes.length && this.hasReader; ) {
      try {
        sent += whenReady(() => fs.writeSync(this.descriptor, bytes, sent));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw fileError('write', this.path, error);
        this.hasReader = false;
        this.onReaderGone();
      }
    }
  }
}
