// One open output. Writes are synchronous, so memory stays flat however slow the reader is.

import * as fs from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { fileError } from './file-errors.ts';
import { whenReady } from './when-ready.ts';

export const [STANDARD_OUTPUT, STANDARD_ERROR] = [1, 2];
const BUFFER_BYTES = 65_536;

export interface Output {
  write(data: string | Uint8Array): void;
  /** Replaces bytes already written, such as a header. What has gone to a pipe or a device stays as it is. */
  overwrite(position: number, bytes: Uint8Array): void;
  /** As `write`, for a caller that must go on handling signals while a slow reader keeps it waiting. */
  writeAsync(bytes: Uint8Array): Promise<void>;
}

interface SinkEvents {
  /** It is called before each write that may hold up the whole process. */
  beforeWaiting?(): void;
  onReaderGone(): void;
}

export class Sink implements Output {
  /** Whether it is a pipe, whose reader may be slow. */
  readonly mayWait: boolean;
  private text = '';
  private hasReader = true;
  private readonly descriptor: number;
  private readonly path: string;
  private readonly events: SinkEvents;

  constructor(descriptor: number, path: string, events: SinkEvents) {
    const stats = fs.fstatSync(descriptor);
    this.mayWait = stats.isFIFO() || stats.isSocket();
    this.descriptor = descriptor;
    this.path = path;
    this.events = events;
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

  async writeAsync(bytes: Uint8Array): Promise<void> {
    if (!this.mayWait) return this.write(bytes);
    this.flush();
    for (let sent = 0; sent < bytes.length && this.hasReader; ) {
      try {
        sent += (await promisify(fs.write)(this.descriptor, bytes, sent)).bytesWritten;
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code === 'EAGAIN') await setTimeout(1);
        else this.fail(error);
      }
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
      if (this.mayWait) this.events.beforeWaiting?.();
      try {
        sent += whenReady(() => fs.writeSync(this.descriptor, bytes, sent));
      } catch (error) {
        this.fail(error);
      }
    }
  }

  private fail(error: unknown): void {
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw fileError('write', this.path, error);
    this.hasReader = false;
    this.events.onReaderGone();
  }
}
