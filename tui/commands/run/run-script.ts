import { CLOCK_HZ } from '../../../model/board/clock.ts';
import { EventList } from '../../../model/board/event-list.ts';
import { formatTime } from '../../../model/board/time.ts';
import type { WiringOptions } from '../../../model/board/wiring.ts';
import { InputError } from '../../../model/errors.ts';
import { type ScriptText, scriptLines } from '../../../model/formats/script.ts';
import { hex, pictureLines } from '../../../model/formats/text-records.ts';
import { type Chip, type ChipName, chipOf, insidesFor } from '../../../model/game/chips.ts';
import { GameBoard } from '../../../model/game/game-board.ts';
import { chipBehindVerilog, scriptFor } from '../../../model/script.ts';
import { formatDiagnostic } from '../../../model/verilog/diagnostic.ts';
import { type Outputs, withOutputs } from '../../host/outputs.ts';
import { readScriptText } from '../../host/read-script.ts';
import type { VerilogOptions } from '../options/verilog.ts';
import { Driver } from './driver.ts';
import { type Finish, type PanelFiles, writePanel, writePins, writeSound } from './pin-outputs.ts';
import type { WaveformOptions } from './waveform.ts';

export interface RunOptions extends PanelFiles, WaveformOptions, VerilogOptions, WiringOptions {
  readonly rtl?: readonly string[];
  readonly pins?: string;
  readonly wav?: string;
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
  const text = path === undefined ? undefined : readScriptText(path);
  const own = options.rtl && (await loadOwnChip(options.rtl, options, text));
  const script = text && scriptFor(text, own?.chip ?? options.chip);
  const events = script?.events ?? [];
  const end = options.until ?? script?.end;
  const board = new GameBoard({ chip: script?.chip ?? own?.chip ?? options.chip, skip: options.skip, wiring: options });
  if (options.autopilot) insidesFor('--autopilot', board.chip);
  board.schedule(events);

  await withOutputs([...(path === undefined ? [] : [path]), ...(own?.inputs ?? [])], async (outputs) => {
    const driver = new Driver(board);
    const last = end ?? LONGEST_AUTOPILOT_GAME;
    const finishes = await attachOutputs(driver, outputs, options, last);
    const recording = options.record === undefined ? undefined : outputs.open('--record', options.record);
    const summary = options.json || !outputs.usesStandardOutput ? outputs.open('--json', '-') : undefined;

    await (options.autopilot ? driver.runWithAutopilot(last, end === undefined) : driver.runTo(last));

    for (const finish of finishes) finish();
    if (recording) {
      const presses = EventList.from(events).mergedWith(driver.taps);
      for (const line of scriptLines({ chip: board.chip, events: presses, end: board.cycle })) recording.write(line);
    }
    summary?.write(options.json ? jsonSummary(board) : textSummary(board));
  });
}

async function loadOwnChip(
  paths: readonly string[],
  options: RunOptions,
  text: ScriptText | undefined,
): Promise<{ chip: Chip; inputs: readonly string[] }> {
  const [{ readProject }, { loadVerilog }] = await Promise.all([
    import('../../host/verilog-project.ts'),
    import('../../host/load-verilog.ts'),
  ]);
  const project = await readProject(paths, { ...options, chip: options.chip ?? (text && chipBehindVerilog(text)) });
  const { design, warnings } = await loadVerilog(project);
  for (const warning of warnings) console.error(`warning: ${formatDiagnostic(warning)}`);
  return { chip: chipOf(design), inputs: project.inputs };
}

async function attachOutputs(driver: Driver, outputs: Outputs, options: RunOptions, end: number): Promise<Finish[]> {
  const { board } = driver;
  const { pins, frames, png, gif, wav } = options;
  const finishes: Finish[] = [];
  if ((frames ?? png ?? gif) !== undefined) finishes.push(await writePanel(board, outputs, options));
  if (pins !== undefined) finishes.push(writePins(board, outputs.open('--pins', pins)));
  if (wav !== undefined) finishes.push(writeSound(board, outputs, wav, end));
  if (Object.keys(options).some((name) => name.startsWith('vcd'))) {
    const { writeWaveform } = await import('./waveform.ts');
    finishes.push(writeWaveform(driver, outputs, options, end));
  }
  return finishes;
}

function textSummary({ picture, score, scoreBcd, cycle, chip }: GameBoard): string {
  const panel = pictureLines(picture).join('\n');
  const digits = hex(scoreBcd, 2).toUpperCase();
  const shown = score > 99 ? `${score} (${digits} on the pins)` : digits;
  return `${panel}\nscore ${shown} after ${cycle} cycles (${formatTime(cycle)}) of the ${chip.name} chip\n`;
}

function jsonSummary({ picture, score, cycle, frames, chip }: GameBoard): string {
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
