// The files that a command writes. Each is built under a temporary name and takes its place only when the command
// has succeeded, so a failed run never leaves half a file.

import * as fs from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError, printable, quote } from '../../model/errors.ts';
import { fileError } from './file-errors.ts';
import { tidyOnInterrupt } from './interrupts.ts';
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
  private readonly renames = new Map<string, string>();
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
      const sink = new Sink(this.openDescriptor(option, path), path === '-' ? 'standard output' : path, () => {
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
    this.stopTidying?.();
  }

  private openDescriptor(option: string, path: string): number {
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
    return stats && !stats.isFile() ? fs.openSync(path, 'w') : this.openTemporary(option, path, stats);
  }

  private openTemporary(option: string, path: string, old: fs.Stats | undefined): number {
    const target = destinationOf(path);
    if (old) fs.accessSync(target, fs.constants.W_OK);
    else this.claim(target, option, printable(path));
    const temporary = join(dirname(target), `.snake-asic-${process.pid}-${this.renames.size}.part`);
    // Until now there was nothing to tidy, and the signals' own action is quicker.
    this.stopTidying ??= tidyOnInterrupt(() => this.discard());
    const descriptor = fs.openSync(temporary, 'wx', old?.mode);
    this.renames.set(temporary, target);
    if (old) fs.fchmodSync(descriptor, old.mode);
    return descriptor;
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
  const sink = new Sink(STANDARD_OUTPUT, 'standard output', () => {
    throw new ReaderGone();
  });
  sink.write(text);
  sink.flush();
}
