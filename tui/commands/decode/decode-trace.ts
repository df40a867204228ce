import { CS } from '../../../model/board/chain.ts';
import { CYCLE_NS } from '../../../model/board/clock.ts';
import { endsRefresh, storedPicture } from '../../../model/board/panel.ts';
import type { Wiring } from '../../../model/board/wiring.ts';
import { counted } from '../../../model/counted.ts';
import { Decoder } from '../../../model/decode/decoder.ts';
import { chooseDisplay, type Display } from '../../../model/decode/display.ts';
import { describePins, findPins, followPins, followScore, type Pins } from '../../../model/decode/pins.ts';
import {
  captureLines,
  darknessLines,
  displayLines,
  faultLines,
  formatNanoseconds,
} from '../../../model/decode/report.ts';
import { Survey } from '../../../model/decode/survey.ts';
import { InputError } from '../../../model/errors.ts';
import { VisiblePictures } from '../../../model/formats/pictures/visible-pictures.ts';
import { frameLine, wordsLine } from '../../../model/formats/text-records.ts';
import type { Trace } from '../../../model/formats/trace/trace.ts';
import { type Output, type Outputs, withOutputs } from '../../host/outputs.ts';
import { type ChainFollower, gifFollower, pngFollower } from '../../host/picture-files.ts';
import { readTrace } from '../../host/read-trace.ts';
import type { PinMap } from '../options/pin-map.ts';

const FILE_OPTIONS = ['words', 'frames', 'png', 'gif'] as const;
type FileOption = (typeof FILE_OPTIONS)[number];

export interface DecodeOptions extends Partial<Display>, Partial<Record<FileOption, string>> {
  readonly map?: PinMap;
  readonly awake?: boolean;
  readonly history?: boolean;
}

/** `report` is standard output, unless a file has taken it. */
type Files = Partial<Record<FileOption | 'report', Output>>;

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
  const pins = findPins(trace, options.map ?? new Map());
  const readScore = files.frames ? followScore(trace) : () => undefined;
  const survey = new Survey();
  let playback: Playback | undefined;
  const play = (): Playback => {
    const display = chooseDisplay(options, survey, /^(max_din|uo_out)/i.test(pins.din.variable.name));
    const started = new Playback(display, survey, options, files);
    for (const { time, levels, score } of survey.changes) started.drive(time, levels, score);
    return started;
  };

  followPins(trace, pins, (time, levels) => {
    const score = levels & CS ? readScore() : undefined;
    if (playback) return playback.drive(time, levels, score);
    survey.add({ time, levels, score });
    if (survey.isComplete) playback = play();
  });
  return () => (playback ?? play()).finish(trace, pins);
}

class Playback {
  private readonly decoder: Decoder;
  private readonly followers: ChainFollower[] = [];
  private readonly display: Wiring;
  private readonly files: Files;
  private readonly remarks: readonly string[];
  private readonly history: VisiblePictures | undefined;

  constructor(display: Wiring, survey: Survey, { awake = false, history }: DecodeOptions, files: Files) {
    const isTakenAsAwake = !awake && !survey.hasSetUp;
    this.decoder = new Decoder(display.modules.length, awake || isTakenAsAwake);
    this.remarks = captureLines(survey, isTakenAsAwake);
    this.display = display;
    this.files = files;
    const { chain } = this.decoder;
    if (files.png) this.followers.push(pngFollower(chain, display, files.png));
    if (files.gif) this.followers.push(gifFollower(chain, display, files.gif, survey.changes[0]?.time ?? 0));
    this.history = history
      ? new VisiblePictures(chain, (time, shown) =>
          this.say([`at ${formatNanoseconds(time)}`, ...displayLines(shown, display), '']),
        )
      : undefined;
  }

  drive(time: number, levels: number, score: number | undefined): void {
    if (!this.decoder.drive(time, levels)) return;
    const { chain } = this.decoder;
    const { words, frames } = this.files;
    words?.write(wordsLine(chain.words()));
    if (frames && endsRefresh(chain)) {
      const picture = storedPicture(chain, this.display);
      frames.write(frameLine(Math.floor(time / CYCLE_NS), score, picture));
    }
    this.history?.latch(time);
    for (const follower of this.followers) follower.latch?.(time);
  }

  finish({ file, time }: Trace, pins: Pins): void {
    const { decoder, display } = this;
    if (decoder.latches === 0) {
      throw new InputError(`CS never rises in ${file}, so nothing is latched; check the pins: ${describePins(pins)}`);
    }
    this.history?.flush();
    for (const follower of this.followers) follower.finish?.(time);
    const modules = `${counted(display.modules.length, 'module')} (${display.layout})`;
    this.say([
      ...(this.history ? [] : displayLines(decoder.chain, display)),
      `${modules} after ${counted(decoder.latches, 'frame')}, at ${formatNanoseconds(time)}`,
      `pins: ${describePins(pins)}`,
      ...this.remarks,
      ...faultLines(decoder),
      ...darknessLines(decoder.chain),
    ]);
  }

  private say(lines: readonly string[]): void {
    this.files.report?.write(`${lines.join('\n')}\n`);
  }
}
