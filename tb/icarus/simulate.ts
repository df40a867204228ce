// Runs a compiled testbench. Its trace comes through a pipe, so none of it is kept in memory or on disk.

import { closeSync, constants, openSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { InputError, printable } from '../../model/errors.ts';
import type { Script } from '../../model/script.ts';
import { stimulus } from './testbench.ts';
import type { Workspace } from './workspace.ts';

/** Silence is counted in ticks and not by the clock, so that time spent suspended or starved does not count. */
const TICK_MS = 100;
/** How long `vvp` has to write out its trace once it is asked to stop. */
const TICKS_TO_STOP = 10;

export interface Ending {
  /** Whether it had to be stopped because time stood still. */
  readonly hung: boolean;
  /** What it printed. */
  readonly log: string;
}

/** `onTrace` gets the VCD, and returns false to have the simulation end early. The rest of the VCD still follows. */
export async function simulate(
  workspace: Workspace,
  { image, pipePath }: { image: string; pipePath: string },
  script: Script,
  patienceSeconds: number,
  onTrace: (chunk: Uint8Array) => Promise<boolean>,
): Promise<Ending> {
  const input = openSync(workspace.write('stimulus', [...stimulus(script)].join('')), 'r');
  const readEnd = openSync(pipePath, constants.O_RDONLY | constants.O_NONBLOCK);
  const writeEnd = openSync(pipePath, 'w');
  const { child, ended } = workspace.start('vvp', ['-n', image], [input, 'pipe', 'pipe', writeEnd]);
  for (const descriptor of [input, writeEnd]) closeSync(descriptor);

  let [silentTicks, isReading, isStopping, hung] = [0, true, false, false];
  const stop = (): void => {
    if (!isStopping) workspace.signal(child, 'SIGINT');
    [silentTicks, isStopping] = [0, true];
  };
  const watchdog = setInterval(() => {
    if (isReading) silentTicks++;
    if (isStopping && silentTicks > TICKS_TO_STOP) workspace.signal(child, 'SIGKILL');
    else if (!isStopping && silentTicks * TICK_MS > 1000 * patienceSeconds) {
      hung = true;
      stop();
    }
  }, TICK_MS);

  const pipe = new Socket({ fd: readEnd, writable: false });
  try {
    for await (const chunk of pipe) {
      // Whoever takes the trace may keep us waiting, and that is no hang.
      isReading = false;
      if (!(await onTrace(chunk))) stop();
      [silentTicks, isReading] = [0, true];
    }
    const { log } = await ended;
    return { hung, log };
  } finally {
    clearInterval(watchdog);
    pipe.destroy();
  }
}

/** Node's own pipes are sockets, which Icarus cannot open by name. */
export async function makePipe(workspace: Workspace): Promise<string> {
  const path = join(workspace.folder, 'trace');
  const { status, log } = await workspace.start('mkfifo', [path]).ended;
  if (status !== 0) {
    workspace.checkHasRoom();
    throw new InputError(`cannot make a pipe for Icarus: ${printable(log.trim())}; use Linux, macOS or WSL`);
  }
  return path;
}
