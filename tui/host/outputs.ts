// The files that a command writes. Each is built under a temporary name and takes its place only when the command
// has succeeded, so a failed run never leaves half a file.

import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError, printable, quote } from '../../model/errors.ts';
import { fileError } from './file-errors.ts';
import { otherKindAt } from './file-kinds.ts';
import { tidyOnInterrupt } from './interrupts.ts';
import { Replacement } from './replacement.ts';
import { type Output, Sink, STANDARD_ERROR, STANDARD_OUTPUT } from './sink.ts';

export type { Output };

/** Whoever read standard output has had enough, as `head` does, and nothing else is being written. */
export class ReaderGone extends Error {}

export interface Outputs {
  /** Whether `-` has been opened. If so, nothing else may be printed. */
  readonly usesStandardOutput: boolean;
  /** `option` names it in error messages. A path of `-` is standard output. */
  open(option: string, path: string): Output;
}

class OutputSet implements Outputs {
  usesStandardOutput = false;
  private readonly sinks: Sink[] = [];
  private readonly replacements = new Map<Sink, Replacement>();
  private hasWrittenToPipe = false;
  /** What uses each file, by the file's identity. */
  private readonly owners = new Map<string, string>();
  private stopTidying: (() => void) | undefined;

  constructor(inputs: readonly string[]) {
    for (const path of inputs) {
      const stats = path === '-' ? fs.fstatSync(0) : fs.statSync(path, { throwIfNoEntry: false });
      if (stats?.isFile()) this.owners.set(identityOf(stats), 'an input');
    }
  }

  open(option: string, path: string): Output {
    try {
      const file = this.openFile(option, path);
      const descriptor = typeof file === 'number' ? file : file.descriptor;
      const sink = new Sink(descriptor, path === '-' ? 'standard output' : path, {
        beforeWaiting: () => this.prepareToWait(),
        onReaderGone: () => {
          if (this.sinks.length === 1) throw new ReaderGone();
        },
      });
      this.sinks.push(sink);
      if (typeof file !== 'number') this.replacements.set(sink, file);
      if (this.hasWrittenToPipe) this.hideFiles();
      return sink;
    } catch (error) {
      throw fileError('write', path, error);
    }
  }

  commit(): void {
    const { sinks, replacements } = this;
    // What is left for a pipe goes last, when there is nothing to tidy if its reader keeps us waiting.
    for (const sink of sinks) if (!sink.mayWait) sink.flush();
    if (replacements.size > 0) this.stopTidying ??= tidyOnInterrupt(() => this.discard());
    for (const step of ['finish', 'putInPlace'] as const) {
      for (const replacement of replacements.values()) {
        try {
          replacement[step]();
        } catch (error) {
          throw fileError('write', replacement.target, error);
        }
      }
    }
    const streams = sinks.filter((sink) => !replacements.has(sink));
    replacements.clear();
    for (const sink of streams) sink.close();
  }

  discard(): void {
    for (const replacement of this.replacements.values()) replacement.remove();
    this.stopTidying?.();
  }

  /** No signal handler can run while a write waits for a pipe's reader, so from now on we must do without one. */
  private prepareToWait(): void {
    if (!this.hasWrittenToPipe) this.hideFiles();
    this.hasWrittenToPipe = true;
  }

  private hideFiles(): void {
    for (const replacement of this.replacements.values()) replacement.hide();
    this.stopTidying?.();
    this.stopTidying = undefined;
  }

  private openFile(option: string, path: string): number | Replacement {
    if (/^$|^--|[\\/]$/.test(path)) throw new InputError(`${option} needs a file name, not ${quote(path)}`);
    const stats = path === '-' ? fs.fstatSync(STANDARD_OUTPUT) : fs.statSync(path, { throwIfNoEntry: false });
    // Such as /dev/stdout, or the file that the shell has sent it to. Replacing that would lose what it holds.
    const isSameAs = (descriptor: number): boolean =>
      stats !== undefined && !stats.isCharacterDevice() && identityOf(stats) === identityOf(fs.fstatSync(descriptor));
    if (stats?.isFile()) this.claim(identityOf(stats), option, path === '-' ? 'standard output' : printable(path));
    if (path === '-' || isSameAs(STANDARD_OUTPUT)) {
      if (!stats?.isFile()) this.claim('-', option, 'standard output');
      this.usesStandardOutput = true;
      return STANDARD_OUTPUT;
    }
    if (isSameAs(STANDARD_ERROR)) return STANDARD_ERROR;
    // A device or a pipe cannot be replaced, and has no contents to lose.
    return stats && !stats.isFile() ? fs.openSync(path, 'w') : this.openReplacement(option, path, stats);
  }

  private openReplacement(option: string, path: string, old: fs.Stats | undefined): Replacement {
    const target = destinationOf(path);
    if (old) fs.accessSync(target, fs.constants.W_OK);
    else this.claim(target, option, printable(path));
    const kind = old && otherKindAt(target, option);
    if (kind) {
      const cure = `put the file to write straight after ${option}, or delete this one first`;
      throw new InputError(`${option} will not replace ${printable(path)}, which is ${kind}; ${cure}`);
    }
    // Until now there was nothing to tidy, and the signals' own action is quicker.
    this.stopTidying ??= tidyOnInterrupt(() => this.discard());
    return new Replacement(target, old?.mode);
  }

  private claim(identity: string, option: string, name: string): void {
    const owner = this.owners.get(identity);
    if (owner) throw new InputError(`${option} cannot write to ${name}, which is also ${owner}; give it another path`);
    this.owners.set(identity, `the output of ${option}`);
  }
}

/** Where `path` leads, through any links, whether or not a file is there yet. */
function destinationOf(path: string): string {
  const folder = fs.realpathSync(dirname(path));
  const isLink = fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? destinationOf(resolve(folder, fs.readlinkSync(path))) : join(folder, basename(path));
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
  try {
    const result = await work(outputs);
    outputs.commit();
    return result;
  } finally {
    outputs.discard();
  }
}

/** Writes to standard output at once. It throws `ReaderGone` if nobody is reading. */
export function print(text: string): void {
  printTo(STANDARD_OUTPUT, 'standard output', text);
}

/** As `print`, for a report that must keep out of the way of a file on standard output. */
export function printAside(text: string): void {
  printTo(STANDARD_ERROR, 'standard error', text);
}

function printTo(descriptor: number, name: string, text: string): void {
  const sink = new Sink(descriptor, name, {
    onReaderGone() {
      throw new ReaderGone();
    },
  });
  sink.write(text);
  sink.flush();
}
