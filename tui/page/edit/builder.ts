// Keeps the board running the draft. An edit is read by Yosys; until one reads well, the last good design runs on.

import type { Diagnostic } from '../../../model/verilog/diagnostic.ts';
import { Setting } from '../app/setting.ts';
import type { BoardLink } from '../links/board-link.ts';
import { VerilogLink } from '../links/verilog-link.ts';
import { isWelcoming } from '../play/welcome.ts';
import type { Load } from '../workers/worker-messages.ts';
import { type Draft, isEdited } from './draft.ts';
import { draft } from './draft-store.ts';

/** Typing must have rested this long. */
const SETTLE_MS = 300;
/** A reading that has taken this long is given up for a newer draft, although Yosys then has to start again. */
const PATIENCE_MS = 8000;
/** The first picture has been drawn by this cycle. */
const FIRST_PICTURE = 40_000;

export type BuildState =
  | { readonly type: 'original' | 'reading' | 'stopped' }
  | { readonly type: 'fetching'; readonly fraction: number }
  | { readonly type: 'running'; readonly warnings: readonly Diagnostic[] }
  | { readonly type: 'failed'; readonly error: Diagnostic };

export class Builder {
  readonly state = new Setting<BuildState>({ type: 'original' });
  /** The last good design. */
  design: Pick<Load, 'chip' | 'reading'> = { chip: '' };
  private readonly board: BoardLink;
  private readonly reader = new VerilogLink();
  private work = Promise.resolve();
  private settleTimer: number | undefined;
  private patienceTimer: number | undefined;
  /** The draft that Yosys has in hand, and whether it has had it for too long. */
  private job: { draft: Draft; isSlow: boolean } | undefined;
  private isWarm = false;

  constructor(board: BoardLink) {
    this.board = board;
    board.onRestart = () => {
      this.state.value = { type: isEdited(draft.value) ? 'stopped' : 'original' };
      void this.run({ chip: draft.value.chip });
    };
    draft.follow((next) => this.take(next));
  }

  /** It is kept once the draft in hand runs, or has failed to. */
  get settled(): Promise<void> {
    return this.work;
  }

  /** Fetches Yosys ahead of the first edit, and has it read something, as its first reading is its slowest. */
  warmUp(): void {
    if (!this.isWarm) this.rebuild();
  }

  rebuild(): void {
    const wanted = draft.value;
    this.isWarm = true;
    this.work = this.work.then(() => (wanted === draft.value ? this.build(wanted) : undefined));
  }

  stop(): void {
    this.reader.end();
  }

  /** A newcomer's chip waits for them with its first picture up. */
  async run(design: Builder['design']): Promise<Diagnostic | undefined> {
    const before = this.design;
    this.design = design;
    const error = await this.board.load({ ...design, at: isWelcoming.value ? FIRST_PICTURE : undefined });
    if (error && this.design === design) this.design = before;
    return error;
  }

  private take(next: Draft): void {
    const isOtherChip = next.chip !== this.design.chip;
    clearTimeout(this.settleTimer);
    if (this.job?.isSlow) this.stop();
    if (isOtherChip || (!isEdited(next) && this.design.reading)) void this.run({ chip: next.chip });
    if (!isEdited(next)) this.state.value = { type: 'original' };
    else {
      if (this.state.value.type !== 'fetching') this.state.value = { type: 'reading' };
      if (isOtherChip) this.rebuild();
      else this.settleTimer = window.setTimeout(() => this.rebuild(), SETTLE_MS);
    }
  }

  private async build(wanted: Draft): Promise<void> {
    const job = { draft: wanted, isSlow: false };
    this.job = job;
    const outcome = await this.reader.run({ type: 'read', draft: wanted }, (progress) => {
      if (progress.type === 'fetching') this.state.value = progress;
      else {
        this.state.value = { type: isEdited(draft.value) ? 'reading' : 'original' };
        // The original is known to finish, however slow the machine.
        if (isEdited(wanted)) this.patienceTimer = window.setTimeout(() => this.losePatience(job), PATIENCE_MS);
      }
    });
    clearTimeout(this.patienceTimer);
    this.job = undefined;
    if (wanted !== draft.value) return;
    if (outcome.type === 'failed') this.state.value = outcome;
    else if (!isEdited(wanted)) this.state.value = { type: 'original' };
    else if (outcome.type === 'stopped') this.state.value = outcome;
    else {
      const { reading } = outcome;
      const error = await this.run({ chip: wanted.chip, reading });
      if (wanted !== draft.value) return;
      if (error) this.state.value = { type: 'failed', error };
      else if (this.design.reading === reading) this.state.value = { type: 'running', warnings: reading.warnings };
    }
  }

  private losePatience(job: NonNullable<Builder['job']>): void {
    job.isSlow = true;
    if (job.draft !== draft.value) this.stop();
  }
}
