// A temporary folder and the programs that run in it. None of them outlives the work, not even after Ctrl-C.

import { type ChildProcess, type StdioOptions, spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { InputError, printable } from '../../model/errors.ts';
import { tidyOnInterrupt } from '../../tui/host/interrupts.ts';

const LONGEST_LOG = 65_536;

export interface Program {
  readonly child: ChildProcess;
  /** Its exit status, which is null if a signal ended it, and the end of what it printed. */
  readonly ended: Promise<{ status: number | null; log: string }>;
}

export class Workspace {
  readonly folder: string;
  private readonly running = new Set<ChildProcess>();

  constructor() {
    try {
      this.folder = mkdtempSync(join(tmpdir(), 'snake-asic-'));
    } catch {
      throw new InputError(`cannot make a folder in ${printable(tmpdir())}; set TMPDIR to one that you can write to`);
    }
  }

  /** Returns the file's path. */
  write(name: string, text: string): string {
    writeFileSync(join(this.folder, name), text);
    return join(this.folder, name);
  }

  /** It runs in the caller's folder, where the Verilog's relative paths start, and in a process group of its own. */
  start(program: string, args: readonly string[], stdio: StdioOptions = 'pipe'): Program {
    const env = { ...process.env, TMP: this.folder, TMPDIR: this.folder, IVERILOG_DUMPER: 'vcd' };
    const child = spawn(program, args, { stdio, env, detached: true });
    this.running.add(child);
    let log = '';
    for (const stream of [child.stdout, child.stderr]) {
      stream?.setEncoding('utf8').on('data', (text: string) => {
        log = (log + text).slice(-LONGEST_LOG);
      });
    }
    const ended: Program['ended'] = new Promise((resolve) => {
      child.on('error', (error) => resolve({ status: null, log: error.message }));
      child.on('exit', () => this.running.delete(child));
      child.on('close', (status) => resolve({ status, log }));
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
  }
}

export async function withWorkspace<Result>(work: (workspace: Workspace) => Promise<Result>): Promise<Result> {
  const workspace = new Workspace();
  const stopTidying = tidyOnInterrupt(() => workspace.dispose());
  try {
    return await work(workspace);
  } finally {
    workspace.dispose();
    stopTidying();
  }
}
