import { Board } from '../../model/board/board.ts';
import type { ChipName } from '../../model/board/chips.ts';
import { CLOCK_HZ } from '../../model/board/clock.ts';
import { InputError } from '../../model/errors.ts';
import { hex } from '../../model/formats/recordings.ts';
import { formatScript } from '../../model/formats/script.ts';
import { formatTime } from '../../model/formats/time.ts';
import { withOutputs } from '../io/outputs.ts';
import { readScript } from '../io/read-script.ts';
import { Driver } from './driver.ts';
import { RECORDERS } from './recorders/index.ts';
import type { Finish } from './recorders/recorder.ts';

export interface RunOptions {
  readonly chip?: ChipName;
  readonly until?: number;
  readonly skip: boolean;
  readonly json?: boolean;
  readonly autopilot?: boolean;
  readonly record?: string;
}

/** An autopilot that can neither win nor lose is stopped after this long. */
const LONGEST_AUTOPILOT_GAME = 600 * CLOCK_HZ;

export async function runScript(path: string | undefined, options: RunOptions): Promise<void> {
  if (path === undefined && !options.autopilot) {
    throw new InputError('there is nothing to run; give a script, as in "snake-asic run game.stim", or --autopilot');
  }
  const script = path === undefined ? undefined : readScript(path, options.chip);
  const events = script?.events ?? [];
  const end = options.until ?? script?.end;
  const board = new Board({ chip: script?.chip ?? options.chip, skip: options.skip });
  board.schedule(events);

  await withOutputs(path === undefined ? [] : [path], async (outputs) => {
    const driver = new Driver(board);
    const run = { board, end: end ?? LONGEST_AUTOPILOT_GAME, outputs, at: driver.at.bind(driver) };
    const finishes: (Finish | undefined)[] = [];
    for (const recorder of RECORDERS) finishes.push(await recorder.attach(run, options as never));
    const recording = options.record === undefined ? undefined : outputs.open('--record', options.record);
    const summary = options.json || !outputs.usesStandardOutput ? outputs.open('--json', '-') : undefined;

    await (options.autopilot ? driver.flyTo(run.end, end === undefined) : driver.runTo(run.end));

    for (const finish of finishes) finish?.();
    recording?.write(formatScript({ chip: board.chip, events: [...events, ...driver.taps], end: board.cycle }));
    summary?.write(options.json ? jsonSummary(board) : textSummary(board));
  });
}

function textSummary({ picture, score, scoreBcd, cycle, chip }: Board): string {
  const panel = picture.lines('# ', '. ').map((line) => `${line.trimEnd()}\n`);
  const digits = hex(scoreBcd, 2).toUpperCase();
  const shown = score > 99 ? `${score} (${digits} on the pins)` : digits;
  return `${panel.join('')}score ${shown} after ${cycle} cycles (${formatTime(cycle)}) of the ${chip.name} chip\n`;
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
