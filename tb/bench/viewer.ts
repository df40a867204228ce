// The viewer on a pseudo-terminal: its share of a core at real time, and the time from a key to the screen.

import { setTimeout as sleep } from 'node:timers/promises';
import { KEYS, PseudoTerminal } from '../drivers/pseudo-terminal.ts';
import { startServer } from '../drivers/served.ts';
import { BIN, figure, median, type Row, type Setting } from './measure.ts';
import { percentOfCore, UsageMeter } from './usage.ts';

const WARM_UP_MS = 5000;
const MEASURE_MS = 10_000;
const KEY_ROUNDS = 25;

export async function* viewer({ folder }: Setting): AsyncGenerator<Row> {
  const cases = [
    ['datasheet', '', ''],
    ['datasheet', 'i', ', inspector open'],
    ['arcade', '', ''],
  ];
  for (const [chip, keys, detail] of cases) {
    const percent = await coreShare(folder, chip, keys);
    yield {
      work: `Viewer at real time, autopilot on ${chip}${detail}`,
      measured: `${figure(percent)}% of a core`,
    };
  }
  yield latencyRow('Key to screen, local', await keyLatencies([]));
  const server = await startServer([BIN]);
  const remote = await keyLatencies(['--connect', server.url]).finally(server.stop);
  yield latencyRow('Key to screen, through the server on loopback', remote);
}

function latencyRow(work: string, times: readonly number[]): Row {
  const worst = Math.max(...times);
  const measured = `median ${figure(median(times))} ms, worst of ${times.length} ${figure(worst)} ms`;
  return { work, measured };
}

async function withViewer<Result>(
  args: string[],
  work: (terminal: PseudoTerminal) => Promise<Result>,
): Promise<Result> {
  const terminal = new PseudoTerminal(process.execPath, args);
  try {
    await terminal.until('MHz');
    return await work(terminal);
  } finally {
    terminal.kill('SIGTERM');
    await terminal.exit;
  }
}

function coreShare(folder: string, chip: string, keys: string): Promise<number> {
  const meter = new UsageMeter(folder);
  return withViewer([...meter.command, 'play', '--autopilot', '--chip', chip], async (terminal) => {
    terminal.type(keys);
    await sleep(WARM_UP_MS);
    const from = await meter.read(terminal.pid);
    await sleep(MEASURE_MS);
    return percentOfCore(from, await meter.read(terminal.pid));
  });
}

/** Until the terminal has parsed the new picture. Each round is a reset and two turns, done before any timed move. */
function keyLatencies(args: string[]): Promise<number[]> {
  return withViewer([BIN, 'play', ...args], async (terminal) => {
    const times: number[] = [];
    for (let round = 0; round < KEY_ROUNDS; round++) {
      terminal.type('r');
      for (const key of [KEYS.down, KEYS.right]) {
        await sleep(100 + 50 * Math.random());
        const before = terminal.picture.join();
        const started = performance.now();
        terminal.type(key);
        await terminal.until(() => terminal.picture.join() !== before);
        times.push(performance.now() - started);
      }
    }
    return times;
  });
}
