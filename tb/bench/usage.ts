// The processor time and memory of a command that is still running, as it reports them itself.

import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { BIN } from './measure.ts';

export interface Usage {
  readonly wallMs: number;
  readonly cpuMs: number;
  readonly megabytes: number;
}

export class UsageMeter {
  /** What to give Node in place of the built command. */
  readonly command: string[];
  private readonly report: string;

  constructor(folder: string) {
    const reporter = join(folder, 'usage.cjs');
    this.report = join(folder, 'usage.json');
    this.command = ['--require', reporter, BIN];
    writeFileSync(
      reporter,
      `process.on('SIGUSR2', () => {
        const { user, system } = process.cpuUsage();
        const usage = { wallMs: performance.now(), cpuMs: (user + system) / 1000, megabytes: process.memoryUsage.rss() / 2 ** 20 };
        require('node:fs').writeFileSync(__filename + '.part', JSON.stringify(usage));
        require('node:fs').renameSync(__filename + '.part', ${JSON.stringify(this.report)});
      });`,
    );
  }

  async read(pid: number): Promise<Usage> {
    rmSync(this.report, { force: true });
    // It throws if the process has gone, which ends the wait.
    for (process.kill(pid, 'SIGUSR2'); !existsSync(this.report); process.kill(pid, 0)) await sleep(5);
    return JSON.parse(readFileSync(this.report, 'utf8'));
  }
}

export function percentOfCore(from: Usage, to: Usage): number {
  return (100 * (to.cpuMs - from.cpuMs)) / (to.wallMs - from.wallMs);
}
