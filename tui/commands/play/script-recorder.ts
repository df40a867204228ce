// `--record`: the game as a script. The file is replaced whole, every few seconds and at the end, so it is always
// a script that runs. A script is for one chip, so a game on another chip goes to a new file beside the first.

import { mkdtempSync, type Stats, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import type { ButtonEvent } from '../../../model/board/buttons.ts';
import { InputError, printable } from '../../../model/errors.ts';
import { formatScript } from '../../../model/formats/script.ts';
import type { BoardHistory } from '../../../model/session/board-history.ts';
import { saveNew } from '../../host/new-file.ts';
import { withOutputs } from '../../host/outputs.ts';

const SAVE_EVERY_MS = 3000;
/** More could make a file too large to be read as a script. */
const MOST_EVENTS = 500_000;

/** One game on one chip. */
interface RecordedGame {
  readonly history: BoardHistory;
  readonly settled: ButtonEvent[];
  path?: string;
  lastEventSaved?: ButtonEvent;
}

class DryRun extends Error {}

export class ScriptRecorder {
  /** What became of each game, for when the viewer has closed. */
  readonly outcomes: { text: string; isError: boolean }[] = [];
  onProblem: (text: string) => void = () => {};
  private readonly path: string;
  private readonly inputs: readonly string[];
  private readonly timer = setInterval(() => this.saveNews(), SAVE_EVERY_MS).unref();
  private game: RecordedGame | undefined;
  private isPathTaken = false;
  private writing = Promise.resolve();

  private constructor(path: string, inputs: readonly string[]) {
    this.path = path;
    this.inputs = inputs;
  }

  /** Fails now, and not after the game, if `path` cannot be written. It changes nothing yet. */
  static async open(path: string, inputs: readonly string[]): Promise<ScriptRecorder> {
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
    return new ScriptRecorder(path, inputs);
  }

  follow(history: BoardHistory): void {
    if (this.game) this.finish(this.game, false);
    const game: RecordedGame = { history, settled: [] };
    history.onSettled = (events) => {
      for (const event of events) if (game.settled.length <= MOST_EVENTS) game.settled.push(event);
    };
    this.game = game;
  }

  /** A game with no presses in it is not worth a file that it would replace. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    await this.writing;
    if (this.game) this.finish(this.game, !this.isPathTaken && !statOf(this.path)?.size);
    await this.writing;
    if (this.outcomes.length > 0) return;
    this.outcomes.push({ text: `no button was pressed, so ${this.path} is as it was`, isError: false });
  }

  private saveNews(): void {
    const { game } = this;
    const lastEvent = game?.history.events.at(-1);
    if (!game || !lastEvent || lastEvent === game.lastEventSaved) return;
    game.lastEventSaved = lastEvent;
    this.writing = this.writing.then(() => this.write(game)).catch((error) => this.onProblem(error.message));
  }

  private finish(game: RecordedGame, evenIfEmpty: boolean): void {
    const count = game.settled.length + game.history.events.length;
    if (count === 0 && !game.path && !evenIfEmpty) return;
    const what = `the game on the ${game.history.board.chip.name} chip`;
    const cut = count > MOST_EVENTS ? `, up to its first ${MOST_EVENTS} presses` : '';
    this.writing = this.writing
      .then(() => this.write(game))
      .then(
        () => void this.outcomes.push({ text: `recorded ${what} in ${game.path}${cut}`, isError: false }),
        (error) => {
          const rescued = saveNew(join(mkdtempSync(join(tmpdir(), 'snake-asic-')), basename(this.path)), textOf(game));
          this.outcomes.push({ text: `${error.message.split(';')[0]}; ${what} is in ${rescued}`, isError: true });
        },
      );
  }

  private async write(game: RecordedGame): Promise<void> {
    if (!game.path && this.isPathTaken) {
      game.path = saveNew(this.path, textOf(game));
      return;
    }
    const path = game.path ?? this.path;
    await withOutputs(this.inputs, (outputs) => outputs.open('--record', path).write(textOf(game)));
    game.path = path;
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

function textOf({ history, settled }: RecordedGame): string {
  const events = settled.concat(history.events);
  const end = events[MOST_EVENTS]?.cycle ?? history.end;
  return formatScript({ chip: history.board.chip, events: events.slice(0, MOST_EVENTS), end });
}
