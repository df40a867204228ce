// A temporary folder and the programs that run in it. None of them outlives the work, however that ends.

import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { mkdtempSync, rmSync, statfsSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { InputError, printable } from '../../model/errors.ts';

/** This much is kept of the start of a program's output, and as much of its end. */
const KEPT_OF_LOG = 65_536;
const LEAST_ROOM_BYTES = 2 ** 19;

/** It reads the process groups that are running, and tidies up when its input ends: that is, if we are killed. */
const GUARD_SCRIPT = `while read -r line; do groups=$line; done
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf -- "$1"`;

/** Has `tidy` run if a signal ends the process. Returns the way to stop. */
export type OnInterrupt = (tidy: () => void) => () => void;

export interface Program {
  readonly child: ChildProcess;
  /** Its exit status, which is null if a signal ended it, and what it printed. */
  readonly ended: Promise<{ status: number | null; log: string }>;
}

export class Workspace {
  readonly folder: string;
  private readonly running = new Set<ChildProcess>();
  private readonly guard: ChildProcess;

  constructor() {
    this.folder = writing(() => mkdtempSync(resolve(tmpdir(), 'snake-asic-')));
    const stdio: StdioOptions = ['pipe', 'ignore', 'ignore'];
    this.guard = spawn('/bin/sh', ['-c', GUARD_SCRIPT, 'sh', this.folder], { stdio, detached: true });
    // The work can go on without it.
    for (const emitter of [this.guard, this.guard.stdin]) emitter?.on('error', () => {});
  }

  /** Returns the file's path. */
  write(name: string, text: string): string {
    const path = join(this.folder, name);
    writing(() => writeFileSync(path, text));
    return path;
  }

  /** Gives a folder of the user's a plain name here. */
  link(name: string, folder: string): void {
    writing(() => symlinkSync(resolve(folder), join(this.folder, name)));
  }

  /** For when a program has failed. Icarus does not notice a full disk, and complains of what it wrote there. */
  checkHasRoom(): void {
    const { bavail, bsize, files, ffree } = statfsSync(this.folder);
    if (bavail * bsize < LEAST_ROOM_BYTES || (files > 0 && ffree < 8)) throw cannotWrite('no space left on device');
  }

  /** It runs in this folder, in a process group of its own. */
  start(program: string, args: readonly string[], stdio: StdioOptions = 'pipe'): Program {
    // The compiler puts the name of its temporary folder into a shell command, where a `$` would be expanded.
    const env = { ...process.env, TMP: '.', TMPDIR: '.', IVERILOG_DUMPER: 'vcd' };
    const child = spawn(program, args, { stdio, env, cwd: this.folder, detached: true });
    this.running.add(child);
    this.tellGuard();
    let [start, end] = ['', ''];
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => {
        if (start.length < KEPT_OF_LOG) start += text;
        else end = (end + text).slice(-KEPT_OF_LOG);
      });
    }
    const ended: Program['ended'] = new Promise((resolve) => {
      child.on('error', (error) => resolve({ status: null, log: error.message }));
      child.on('exit', () => {
        this.running.delete(child);
        this.tellGuard();
      });
      child.on('close', (status) => resolve({ status, log: start + end }));
    });
    return { child, ended };
  }

  /** Signals a program and those that it has started. */
  signal(child: ChildProcess, signal: NodeJS.Signals): void {
    if (child.pid !== undefined && this.running.has(child)) process.kill(-child.pid, signal);
  }

  dispose(): void {
    for (const child of this.running) this.signal(child, 'SIGKILL');
    this.running.clear();
    rmSync(this.folder, { recursive: true, force: true });
    this.guard.kill('SIGKILL');
  }

  private tellGuard(): void {
    this.guard.stdin?.write(`${[...this.running].map(({ pid }) => pid ?? '').join(' ')}\n`);
  }
}

function writing<Result>(write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    const reason = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0)?.[1];
    throw reason ? cannotWrite(reason) : error;
  }
}

function cannotWrite(reason: string): InputError {
  const cause = `cannot write Icarus's temporary files in ${printable(tmpdir())}: ${reason}`;
  return new InputError(`${cause}; set TMPDIR to a folder with room, that you can write to`);
}

export async function withWorkspace<Result>(
  onInterrupt: OnInterrupt | undefined,
  work: (workspace: Workspace) => Promise<Result>,
): Promise<Result> {
  const workspace = new Workspace();
  const stopTidying = onInterrupt?.(() => workspace.dispose());
  try {
    return await work(workspace);
  } finally {
    workspace.dispose();
    stopTidying?.();
  }
}
