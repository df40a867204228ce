// Plays a trace's bus into a chain of modules, and writes what the user asked for.

import { WORD_BITS } from '../../../model/board/chain.ts';
import { CYCLE_NS } from '../../../model/board/clock.ts';
import { endsRefresh, storedPicture } from '../../../model/board/panel.ts';
import { SNAKE_MODULES } from '../../../model/board/wiring.ts';
import { counted } from '../../../model/counted.ts';
import {
  type Assumptions,
  assume,
  type DisplayOptions,
  SNAKE_SET_UP_WORDS,
} from '../../../model/decode/assumptions.ts';
import type { Bus } from '../../../model/decode/bus.ts';
import { describePins } from '../../../model/decode/bus-pins.ts';
import { Decoder } from '../../../model/decode/decoder.ts';
import { displayLines } from '../../../model/decode/display-text.ts';
import {
  captureLines,
  displayStateLines,
  formatNanoseconds,
  lengthLines,
  pinsLine,
  timingLines,
  unknownLines,
} from '../../../model/decode/findings.ts';
import type { Survey } from '../../../model/decode/survey.ts';
import { InputError } from '../../../model/errors.ts';
import { VisiblePictures } from '../../../model/formats/pictures/visible-pictures.ts';
import { frameLine, wordsLine } from '../../../model/formats/text-records.ts';
import type { Trace } from '../../../model/formats/trace/trace.ts';
import type { Output } from '../../host/outputs.ts';
import { type ImageFiles, imageFiles } from '../../host/picture-files.ts';

export const FILE_OPTIONS = ['words', 'frames', 'png', 'gif'] as const;
export type FileOption = (typeof FILE_OPTIONS)[number];

/** `report` is standard output, unless a file has taken it. */
export type Files = Partial<Record<FileOption | 'report', Output>>;

export interface PlaybackOptions extends DisplayOptions {
  readonly history?: boolean;
}

export class Playback {
  private readonly bus: Bus;
  private readonly assumptions: Assumptions;
  private readonly decoder: Decoder;
  private readonly files: Files;
  private readonly images: ImageFiles;
  private readonly captureLines: readonly string[];
  private readonly history: VisiblePictures | undefined;

  /** It starts by playing what `survey` has kept. */
  constructor(bus: Bus, survey: Survey, options: PlaybackOptions, files: Files) {
    this.bus = bus;
    this.assumptions = assume(options, survey, bus.pins);
    this.decoder = new Decoder(this.assumptions);
    this.files = files;
    this.captureLines = captureLines(survey, this.assumptions, bus);
    const { chain } = this.decoder;
    const { wiring } = this.assumptions;
    this.images = imageFiles(chain, wiring, files, survey.changes[0]?.time ?? 0);
    if (options.history) {
      this.history = new VisiblePictures(chain, (time, shown) =>
        this.say([`at ${formatNanoseconds(time)}`, ...displayLines(shown, wiring), '']),
      );
    }
    for (const { time, levels, score } of survey.changes) this.drive(time, levels, score);
  }

  drive(time: number, levels: number, score: number | undefined): void {
    if (!this.decoder.drive(time, levels)) return;
    const { chain } = this.decoder;
    const { wiring } = this.assumptions;
    const { words, frames } = this.files;
    words?.write(wordsLine(chain.words()));
    if (frames && endsRefresh(chain)) {
      // On any other display, the pins that carry Snake's score mean something else.
      const hasScore = chain.modules.length === SNAKE_MODULES && wiring.layout !== 'digits';
      frames.write(frameLine(Math.floor(time / CYCLE_NS), hasScore ? score : undefined, storedPicture(chain, wiring)));
    }
    this.history?.latch(time);
    this.images.latch(time);
  }

  finish(trace: Trace): void {
    const { bus, decoder } = this;
    const { wiring, isSnake } = this.assumptions;
    if (decoder.latches === 0) {
      const cure = unknownLines(decoder)[0] ?? `check the pins: ${describePins(bus.pins)}`;
      throw new InputError(`CS never rises in ${trace.file}, so nothing is latched; ${cure}`);
    }
    this.history?.flush();
    this.images.finish(trace.time);
    if (this.files.report) {
      const modules = `${counted(wiring.modules.length, 'module')} (${wiring.layout})`;
      this.say([
        ...(this.history ? [] : displayLines(decoder.chain, wiring)),
        `${modules} after ${counted(decoder.latches, 'frame')}, at ${formatNanoseconds(trace.time)}`,
        pinsLine(bus),
        ...this.findings(trace),
      ]);
    } else {
      // In a pipeline only what needs attention is said, and Snake's long set-up frames do no harm.
      const findings = this.findings(trace, isSnake ? SNAKE_SET_UP_WORDS * WORD_BITS : undefined);
      for (const line of bus.inferred.length > 0 ? [pinsLine(bus), ...findings] : findings) console.error(line);
    }
  }

  private findings({ hasTrueTimes }: Trace, harmlessBits?: number): string[] {
    const { decoder } = this;
    return [
      ...this.captureLines,
      ...lengthLines(decoder, harmlessBits),
      ...unknownLines(decoder),
      ...timingLines(decoder, hasTrueTimes),
      ...displayStateLines(decoder, this.assumptions),
    ];
  }

  private say(lines: readonly string[]): void {
    this.files.report?.write(`${lines.join('\n')}\n`);
  }
}
