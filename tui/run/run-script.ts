import { Board } from '../../model/board/board.ts';
import type { ChipName } from '../../model/board/chips.ts';
import { CLOCK_HZ } from '../../model/board/clock.ts';
import { hex } from '../../model/formats/recordings.ts';
import { formatTime } from '../../model/formats/time.ts';
import { withOutputs } from '../io/outputs.ts';
import { readScript } from '../io/read-script.ts';
import { RECORDERS } from './recorders/index.ts';
import type { Finish } from './recorders/recorder.ts';

export interface RunOptions {
  readonly chip?: ChipName;
  readonly until?: number;
  readonly skip: boolean;
  readonly json?: boolean;
}

const SHORTEST_SLICE = 2 ** 17;
const LONGEST_SLICE = 2 ** 27;
const SLICE_MS = 50;

export async function runScript(path: string, options: RunOptions): Promise<void> {
  const script = readScript(path, options.chip);
  const board = new Board({ chip: script.chip, skip: options.skip });
  board.schedule(script.events);
  await withOutputs([path], async (outputs) => {
    const end = options.until ?? script.end;
    const finishes: (Finish | undefined)[] = [];
    for (const recorder of RECORDERS) finishes.push(await recorder.attach({ board, end, outputs }, options as never));
    const summary = options.json || !outputs.usesStandardOutput ? outputs.open('--json', '-') : undefined;
    await runInSlices(board, end);
    for (const finish of finishes) finish?.();
    summary?.write(options.json ? jsonSummary(board) : textSummary(board));
  });
}

/** Gives the event loop a turn now and then, so that Ctrl-C is noticed. */
async function runInSlices(board: Board, end: number): Promise<void> {
  for (let slice = SHORTEST_SLICE; board.cycle < end; ) {
    const started = Date.now();
    board.run(Math.min(slice, end - board.cycle));
    const wasQuick = Date.now() - started < SLICE_MS;
    slice = wasQuick ? Math.min(2 * slice, LONGEST_SLICE) : Math.max(slice / 2, SHORTEST_SLICE);
    await new Promise(setImmediate);
  }
}

function textSummary({ picture, scoreBcd, cycle, chip }: Board): string {
  const panel = picture.lines('# ', '. ').map((line) => `${line.trimEnd()}\n`);
  const score = hex(scoreBcd, 2).toUpperCase();
  return `${panel.join('')}score ${score} after ${cycle} cycles (${formatTime(cycle)}) of the ${chip.name} chip\n`;
}

function jsonSummary({ picture, score, cycle, frames, chip }: Board): string {
  const summary = {
    chip: chip.name,
    cycles: cycle,
    seconds: cycle / CLOCK_HZ,
    score,
    frames,
    picture: picture.lines(),
  };
  return `${JSON.stringify(summary, null, 2)}\n`;
}
