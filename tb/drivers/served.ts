// `snake-asic serve` in a process of its own. For the tests and the benchmark.

import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';

interface Served {
  readonly child: ChildProcess;
  /** What it printed on starting, and the first address in that. */
  readonly greeting: string;
  readonly url: string;
  stop(): Promise<void>;
}

/** `command` is what Node is given, up to and including the built command. It takes a free port unless `args` name one. */
export async function startServer(
  command: readonly string[],
  args: readonly string[] = [],
  cwd?: string,
): Promise<Served> {
  const child = spawn(process.execPath, [...command, 'serve', '--port', '0', ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exit = once(child, 'exit');
  const greeting = String((await Promise.race([once(child.stdout, 'data'), exit]))[0]);
  const url = /http:\S+/.exec(greeting)?.[0];
  if (!url) throw new Error(`the server did not start: ${greeting}`);
  const stop = async (): Promise<void> => {
    child.kill();
    await exit;
  };
  return { child, greeting, url, stop };
}
