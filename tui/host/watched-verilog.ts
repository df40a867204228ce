// A user's Verilog as a chip that is read again whenever one of its files is saved.

import { InputError, printable } from '../../model/errors.ts';
import { type Chip, chipOf } from '../../model/game/chips.ts';
import type { VerilogStatus } from '../../model/session/protocol.ts';
import type { Session } from '../../model/session/session.ts';
import { formatDiagnostic } from '../../model/verilog/diagnostic.ts';
import type { FileSystem, ResolvedProject } from '../../model/verilog/resolve/resolve.ts';
import { loadVerilog, warmUpYosys } from './load-verilog.ts';
import { type WatchedPaths, watchPaths } from './path-watcher.ts';
import { DISK, type ProjectOptions, readProject } from './verilog-project.ts';

/** A save may be several writes, and chokidar reports only the first of those within 50 ms. */
const SETTLE_MS = 60;
/** A reading that is still going this long after a further save is given up, since Yosys may be stuck on a slip. */
const OUTDATED_MS = 3000;

interface Reading {
  /** The project as text. If it is the same after a change on the disk, there is nothing to reload. */
  readonly key: string;
  readonly chip: Chip;
  readonly warnings: readonly string[];
  readonly project: ResolvedProject;
}

/** `chip` is given only when there is a new design to run. */
export type ReloadListener = (status: VerilogStatus, chip?: Chip) => void;

export class WatchedVerilog {
  /** The last reading that succeeded. */
  good!: Reading;
  private readonly paths: readonly string[];
  private readonly options: ProjectOptions;
  /** What the last reading depended on: the files that it read or missed, and the folders that it listed. */
  private looked!: WatchedPaths;
  private failure: { key: string | undefined; message: string } | undefined;
  private listener: ReloadListener | undefined;
  private stopWatching = async (): Promise<void> => {};
  private timer: NodeJS.Timeout | undefined;
  private abandon = new AbortController();
  private work = Promise.resolve();

  private constructor(paths: readonly string[], options: ProjectOptions) {
    this.paths = paths;
    this.options = options;
  }

  /** It throws if the Verilog cannot be run, since there is no earlier design to go on with. */
  static async open(paths: readonly string[], options: ProjectOptions): Promise<WatchedVerilog> {
    const verilog = new WatchedVerilog(paths, options);
    verilog.good = await verilog.read(await verilog.resolve());
    return verilog;
  }

  /** Keeps `session` on the latest good design. `onNews` hears how things stand, at once and after each save. */
  follow(session: Session, onNews: ReloadListener = () => {}): void {
    this.listener = (status, chip) => {
      session.report(status);
      if (chip) session.load(chip);
      onNews(status, chip);
    };
    this.listener({ warnings: this.good.warnings });
    warmUpYosys(this.good.project);
    this.work = this.watchAfresh();
  }

  async close(): Promise<void> {
    this.listener = undefined;
    clearTimeout(this.timer);
    this.abandon.abort();
    await this.stopWatching();
  }

  private readonly onChange = (): void => {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      const impatience = setTimeout(() => this.abandon.abort(), OUTDATED_MS).unref();
      this.work = this.work.then(async () => {
        clearTimeout(impatience);
        await this.reload();
        // A reading that was given up is followed by the one that outdated it.
        if (!this.abandon.signal.aborted) await this.watchAfresh();
      });
    }, SETTLE_MS);
  };

  /** The files to watch may be others after each reading. A save between two watches is caught by looking once more. */
  private async watchAfresh(): Promise<void> {
    await this.stopWatching();
    if (!this.listener) return;
    const watched = this.looked;
    this.stopWatching = await watchPaths(watched, this.onChange, (error) =>
      this.fail(undefined, `cannot watch the files for changes: ${printable(String(error))}`),
    );
    if (!this.listener) return this.stopWatching();
    await this.reload();
    if ([...this.looked.paths].some((path) => !watched.paths.has(path))) this.onChange();
  }

  private async reload(): Promise<void> {
    if (!this.listener) return;
    let key: string | undefined;
    this.abandon = new AbortController();
    try {
      const project = await this.resolve();
      key = keyOf(project);
      if (key === (this.failure ? this.failure.key : this.good.key)) return;
      const isNew = key !== this.good.key;
      if (isNew) this.good = await this.read(project);
      this.failure = undefined;
      this.listener?.({ warnings: this.good.warnings }, isNew ? this.good.chip : undefined);
    } catch (error) {
      if (this.abandon.signal.aborted) return;
      // Even a fault of our own in reading the new text is no reason to end the game on the old.
      this.fail(key, error instanceof InputError ? error.message : printable(String(error)));
    }
  }

  private fail(key: string | undefined, message: string): void {
    if (message !== this.failure?.message) this.listener?.({ error: message, warnings: this.good.warnings });
    this.failure = { key, message };
  }

  private resolve(): Promise<ResolvedProject> {
    const looked = { paths: new Set<string>(), folders: new Set<string>() };
    this.looked = looked;
    const fileSystem: FileSystem = {
      ...DISK,
      kindOf(path) {
        const kind = DISK.kindOf(path);
        if (!kind) looked.paths.add(path);
        return kind;
      },
      sizeOf(path) {
        looked.paths.add(path).add(DISK.identityOf(path));
        return DISK.sizeOf(path);
      },
      list(folder) {
        looked.folders.add(folder);
        return DISK.list(folder);
      },
    };
    return readProject(this.paths, { ...this.options, fileSystem });
  }

  private async read(project: ResolvedProject): Promise<Reading> {
    const { design, warnings } = await loadVerilog(project, this.abandon.signal);
    return { key: keyOf(project), chip: chipOf(design), warnings: warnings.map(formatDiagnostic), project };
  }
}

function keyOf(project: ResolvedProject): string {
  return JSON.stringify({ ...project, inputs: undefined });
}
