import { CS } from '../../../model/board/chain.ts';
import { type Bus, BusFollower } from '../../../model/decode/bus.ts';
import { followScore } from '../../../model/decode/bus-pins.ts';
import { Survey } from '../../../model/decode/survey.ts';
import type { Trace } from '../../../model/formats/trace/trace.ts';
import { type Outputs, withOutputs } from '../../host/outputs.ts';
import { readTrace } from '../../host/read-trace.ts';
import type { PinMap } from '../options/pin-map.ts';
import { FILE_OPTIONS, type FileOption, type Files, Playback, type PlaybackOptions } from './playback.ts';

export interface DecodeOptions extends PlaybackOptions, Partial<Record<FileOption, string>> {
  readonly map?: PinMap;
}

export async function decodeTrace(path: string, options: DecodeOptions): Promise<void> {
  await withOutputs([path], async (outputs) => {
    const files = openFiles(outputs, options);
    const finish = await readTrace(path, (trace) => follow(trace, options, files));
    finish();
  });
}

function openFiles(outputs: Outputs, options: DecodeOptions): Files {
  const files: Files = {};
  for (const name of FILE_OPTIONS) {
    if (options[name] !== undefined) files[name] = outputs.open(`--${name}`, options[name]);
  }
  if (options.history || !outputs.usesStandardOutput) files.report = outputs.open('--history', '-');
  return files;
}

/** Surveys the start of the trace, then decodes all of it. Returns what to do at its end. */
function follow(trace: Trace, options: DecodeOptions, files: Files): () => void {
  const readScore = files.frames ? followScore(trace) : () => undefined;
  const survey = new Survey();
  let playback: Playback | undefined;
  const play = (bus: Bus): Playback => new Playback(bus, survey, options, files);

  const follower = new BusFollower(trace, options.map ?? new Map(), (time, levels, bus) => {
    // Inferred pins are told late, when the score pins have moved on.
    const score = levels & CS && bus.inferred.length === 0 ? readScore() : undefined;
    if (playback) return playback.drive(time, levels, score);
    survey.add({ time, levels, score });
    if (survey.isComplete) playback = play(bus);
  });
  return () => {
    const bus = follower.finish();
    (playback ?? play(bus)).finish(trace);
  };
}
