// The files that a command writes. Each is built under a temporary name and takes its place only when the command
// has succeeded, so a failed run never leaves half a file. Writes are synchronous, so memory stays flat.

import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError, printable } from '../../model/errors.ts';
import { fileError } from './file-errors.ts';

const STANDARD_OUTPUT = 1;
const BUFFER_BYTES = 65_536;
const INTERRUPTS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Whoever read standard output has had enough, as `head` does, and nothing else is being written. */
export class ReaderGone extends Error {}

export interface Output {
  write(data: string | Uint8Array): void;
  /** Replaces bytes already written, such as a header. What has gone to a pipe or a device stays as it is. */
  overwrite(position: number, bytes: Uint8Array): void;
}

export interface Outputs {
  /** Whether `-` has been opened. If so, nothing else may be printed. */
  readonly usesStandardOutput: boolean;
  /** `option` names it in error messages. A path of `-` is standard output. */
  open(option: string, path: string): Output;
}

class Sink implements Output {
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
    const isOwnFile = this.descriptor !== STANDARD_OUTPUT && fs.fstatSync(this.descriptor).isFile();
    if (isOwnFile) fs.writeSync(this.descriptor, bytes, 0, bytes.length, position);
  }

  flush(): void {
    const bytes = Buffer.from(this.text);
    this.text = '';
    this.send(bytes);
  }

  close(): void {
    this.flush();
    if (this.descriptor !== STANDARD_OUTPUT) fs.closeSync(this.descriptor);
  }

  private send(bytes: Uint8Array): void {
    for (let sent = 0; sent < bytes.length && this.hasReader; ) {
      try {
        sent += fs.writeSync(this.descriptor, bytes, sent);
      } catch (error) {
        const { code } = error as NodeJS.ErrnoException;
        if (code === 'EAGAIN') Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
        else if (code === 'EPIPE') {
          this.hasReader = false;
          this.onReaderGone();
        } else throw fileError('write', this.path, error);
      }
    }
  }
}

class OutputSet implements Outputs {
  usesStandardOutput = false;
  private readonly sinks: Sink[] = [];
  private readonly renames = new Map<string, string>();
  /** What uses each file, by the file's identity. */
  private readonly owners = new Map<string, string>();

  constructor(inputs: readonly string[]) {
    for (const path of inputs) {
      const stats = path === '-' ? fs.fstatSync(0) : fs.statSync(path, { throwIfNoEntry: false });
      if (stats?.isFile()) this.owners.set(identityOf(stats), 'an input');
    }
  }

  open(option: string, path: string): Output {
    try {
      const sink = new Sink(this.openDescriptor(option, path), path, () => {
        if (this.sinks.length === 1) throw new ReaderGone();
      });
      this.sinks.push(sink);
      return sink;
    } catch (error) {
      throw fileError('write', path, error);
    }
  }

  commit(): void {
    for (const sink of this.sinks) sink.close();
    for (const [temporary, target] of this.renames) fs.renameSync(temporary, target);
    this.renames.clear();
  }

  discard(): void {
    for (const temporary of this.renames.keys()) fs.rmSync(temporary, { force: true });
  }

  private openDescriptor(option: string, path: string): number {
    if (path === '-') {
      this.claim('-', option, 'standard output');
      this.usesStandardOutput = true;
      return STANDARD_OUTPUT;
    }
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    // A device or a pipe cannot be replaced, and has no contents to lose.
    if (stats && !stats.isFile()) return fs.openSync(path, 'w');
    const target = stats ? fs.realpathSync(path) : join(fs.realpathSync(dirname(path)), basename(path));
    this.claim(stats ? identityOf(stats) : target, option, printable(path));
    if (stats) fs.accessSync(target, fs.constants.W_OK);
    const temporary = join(dirname(target), `.snake-asic-${process.pid}-${this.renames.size}.part`);
    const descriptor = fs.openSync(temporary, 'wx', stats?.mode);
    this.renames.set(temporary, target);
    return descriptor;
  }

  private claim(identity: string, option: string, name: string): void {
    const owner = this.owners.get(identity);
    if (owner) throw new InputError(`${option} cannot write to ${name}, which is also ${owner}; give it another path`);
    this.owners.set(identity, `the output of ${option}`);
  }
}

function identityOf({ dev, ino }: fs.Stats): string {
  return `${dev}:${ino}`;
}

/**
 * Runs `work`, then puts in place what it wrote. No output may be one of `inputs`.
 * An interrupt is noticed, and the temporary files removed, whenever `work` awaits something.
 */
export async function withOutputs<Result>(
  inputs: readonly string[],
  work: (outputs: Outputs) => Result | Promise<Result>,
): Promise<Result> {
  const outputs = new OutputSet(inputs);
  const interrupt = (signal: NodeJS.Signals): void => {
    outputs.discard();
    process.kill(process.pid, signal);
  };
  for (const signal of INTERRUPTS) process.once(signal, interrupt);
  try {
    const result = await work(outputs);
    outputs.commit();
    return result;
  } finally {
    outputs.discard();
    for (const signal of INTERRUPTS) process.off(signal, interrupt);
  }
}

/** Writes to standard output at once. It throws `ReaderGone` if nobody is reading. */
export function print(text: string): void {
  const sink = new Sink(STANDARD_OUTPUT, 'standard output', () => {
    throw new ReaderGone();
  });
  sink.write(text);
  sink.flush();
}
