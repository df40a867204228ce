// `--record`: the game as a script. The file is replaced whole, every few seconds and at the end, so it is always
// a script that runs. A script is for one chip, so a game on another chip goes to a new file beside the first.

import { mkdtempSync, rmSync, type Stats, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { InputError, printable } from '../../../model/errors.ts';
import { formatScript } from '../../../model/formats/script.ts';
import { type BoardHistory, MOST_EVENTS } from '../../../model/session/board-history.ts';
import { saveNew } from '../../host/new-file.ts';
import { withOutputs } from '../../host/outputs.ts';

const SAVE_EVERY_MS = 3000;

/** One game on one chip. */
interface RecordedGame {
  history: BoardHistory;
  path?: string;
  /** The history's revision when the game was last saved. */
  savedRevision?: number;
}

/** What became of a game. `script` is the game itself, if it could be saved nowhere. */
interface Outcome {
  readonly text: string;
  readonly isError: boolean;
  readonly script?: string;
}

class DryRun extends Error {}

export class ScriptRecorder {
  /** What became of each game, for when the viewer has closed. */
  readonly outcomes: Outcome[] = [];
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

  readonly follow = (history: BoardHistory, isSameGame: boolean): void => {
    if (this.game && isSameGame) Object.assign(this.game, { history, savedRevision: undefined });
    else {
      if (this.game) this.finish(this.game, false);
      this.game = { history };
    }
  };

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
    if (!game || game.history.script.events.length === 0 || game.history.revision === game.savedRevision) return;
    game.savedRevision = game.history.revision;
    this.writing = this.writing.then(() => this.write(game)).catch((error) => this.onProblem(error.message));
  }

  private finish(game: RecordedGame, evenIfEmpty: boolean): void {
    const count = game.history.script.events.length;
    if (count === 0 && !game.path && !evenIfEmpty) return;
    const what = `the game on the ${game.history.board.chip.name} chip`;
    const cut = count >= MOST_EVENTS ? `, up to its first ${MOST_EVENTS} presses` : '';
    this.writing = this.writing
      .then(() => this.write(game))
      .then(
        () => void this.outcomes.push({ text: `recorded ${what} in ${game.path}${cut}`, isError: false }),
        (error) => void this.outcomes.push(this.rescue(game, `${error.message.split(';')[0]}; ${what}`)),
      );
  }

  /** For a game that cannot be written where it should be. `lead` says which game it is, and why not. */
  private rescue(game: RecordedGame, lead: string): Outcome {
    let folder: string | undefined;
    try {
      folder = mkdtempSync(join(tmpdir(), 'snake-asic-'));
      return { text: `${lead} is in ${saveNew(join(folder, basename(this.path)), textOf(game))}`, isError: true };
    } catch {
      if (folder) rmSync(folder, { recursive: true, force: true });
      const text = `${lead} cannot go to the temporary folder either, so copy it from here`;
      return { text, isError: true, script: textOf(game) };
    }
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

function textOf({ history }: RecordedGame): string {
  return formatScript(history.script);
}
