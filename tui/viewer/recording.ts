// `--record`: the game as a script. The file is replaced whole, every few seconds and at the end, so it is always
// a script that runs. A script is for one chip, so a game on another chip goes to a new file beside the first.

import { mkdtempSync, type Stats, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { ButtonEvent } from '../../model/board/buttons.ts';
import { InputError, printable } from '../../model/errors.ts';
import { formatScript } from '../../model/formats/script.ts';
import type { Timeline } from '../../model/session/timeline.ts';
import { withOutputs } from '../host/outputs.ts';
import { saveNew } from './new-file.ts';

const SAVE_EVERY_MS = 3000;
/** More could make a file too large to be read as a script. */
const MOST_EVENTS = 500_000;

/** One game on one chip. */
interface Take {
  readonly timeline: Timeline;
  readonly settled: ButtonEvent[];
  path?: string;
  lastEventSaved?: ButtonEvent;
}

class DryRun extends Error {}

export class Recording {
  /** What became of each game, for when the viewer has closed. */
  readonly outcomes: { text: string; isError: boolean }[] = [];
  onProblem: (text: string) => void = () => {};
  private readonly path: string;
  private readonly inputs: readonly string[];
  private readonly timer = setInterval(() => this.saveNews(), SAVE_EVERY_MS).unref();
  private take: Take | undefined;
  private isPathTaken = false;
  private writing = Promise.resolve();

  private constructor(path: string, inputs: readonly string[]) {
    this.path = path;
    this.inputs = inputs;
  }

  /** Fails now, and not after the game, if `path` cannot be written. It changes nothing yet. */
  static async open(path: string, inputs: readonly string[]): Promise<Recording> {
    const notFile = new InputError(
      `--record needs a plain file, which ${printable(path)} is not; give it another path`,
    );
    await withOutputs(inputs, (outputs) => {
      if (path === '-' || statOf(path)?.isFile() === false) throw notFile;
      outputs.open('--record', path);
      throw new DryRun();
    }).catch((error) => {
      if (!(error instanceof DryRun)) throw error;
    });
    return new Recording(path, inputs);
  }

  follow(timeline: Timeline): void {
    if (this.take) this.finish(this.take, false);
    const take: Take = { timeline, settled: [] };
    timeline.onSettled = (events) => {
      for (const event of events) if (take.settled.length <= MOST_EVENTS) take.settled.push(event);
    };
    this.take = take;
  }

  /** A game with no presses in it is not worth a file that it would replace. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.writing;
    if (this.take) this.finish(this.take, !this.isPathTaken && !statOf(this.path)?.size);
    await this.writing;
    if (this.outcomes.length > 0) return;
    this.outcomes.push({ text: `no button was pressed, so ${this.path} is as it was`, isError: false });
  }

  private saveNews(): void {
    const { take } = this;
    const lastEvent = take?.timeline.events.at(-1);
    if (!take || !lastEvent || lastEvent === take.lastEventSaved) return;
    take.lastEventSaved = lastEvent;
    this.writing = this.writing.then(() => this.write(take)).catch((error) => this.onProblem(error.message));
  }

  private finish(take: Take, evenIfEmpty: boolean): void {
    const count = take.settled.length + take.timeline.events.length;
    if (count === 0 && !take.path && !evenIfEmpty) return;
    const what = `the game on the ${take.timeline.board.chip.name} chip`;
    const cut = count > MOST_EVENTS ? `, up to its first ${MOST_EVENTS} presses` : '';
    this.writing = this.writing
      .then(() => this.write(take))
      .then(
        () => void this.outcomes.push({ text: `recorded ${what} in ${take.path}${cut}`, isError: false }),
        (error) => {
          const rescued = saveNew(join(mkdtempSync(join(tmpdir(), 'snake-asic-')), basename(this.path)), textOf(take));
          this.outcomes.push({ text: `${error.message.split(';')[0]}; ${what} is in ${rescued}`, isError: true });
        },
      );
  }

  private async write(take: Take): Promise<void> {
    if (!take.path && this.isPathTaken) {
      take.path = saveNew(this.path, textOf(take));
      return;
    }
    const path = take.path ?? this.path;
    await withOutputs(this.inputs, (outputs) => outputs.open('--record', path).write(textOf(take)));
    take.path = path;
    this.isPathTaken = true;
  }
}

/** Faults of the path are reported when it is opened. */
function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

function textOf({ timeline, settled }: Take): string {
  const events = settled.concat(timeline.events);
  const end = events[MOST_EVENTS]?.cycle ?? timeline.end;
  return formatScript({ chip: timeline.board.chip, events: events.slice(0, MOST_EVENTS), end });
}
