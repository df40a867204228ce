// Keeps a long comparison within its time, and lets its host hear from it and stop it.

/** Thrown into whatever is running once the time is up or the comparison has been stopped. */
export class OutOfTime extends Error {}

const YIELD_EVERY_MS = 50;

export interface PaceOptions {
  readonly signal?: AbortSignal;
  /** The time in milliseconds, by which every limit is measured. It is the wall clock by default. */
  readonly clock?: () => number;
}

export class Pace {
  readonly now: () => number;
  private readonly signal: AbortSignal | undefined;
  private readonly onYield: () => void;
  private deadline = Number.POSITIVE_INFINITY;
  private nextYield = 0;

  constructor({ signal, clock = () => performance.now() }: PaceOptions, onYield: () => void = () => {}) {
    this.now = clock;
    this.signal = signal;
    this.onYield = onYield;
  }

  get isStopped(): boolean {
    return this.signal?.aborted ?? false;
  }

  /** Runs `work` for at most `milliseconds`. Returns whether it finished. */
  async within(milliseconds: number, work: () => Promise<unknown>): Promise<boolean> {
    const outer = this.deadline;
    this.deadline = this.now() + milliseconds;
    try {
      await work();
      return true;
    } catch (error) {
      if (error instanceof OutOfTime) return false;
      throw error;
    } finally {
      this.deadline = outer;
    }
  }

  /** Runs `work` with no limit but a stop. The time that it takes does not count against the limit that was set. */
  async unhurried(work: () => Promise<unknown>): Promise<void> {
    const started = this.now();
    if (!(await this.within(Number.POSITIVE_INFINITY, work))) throw new OutOfTime();
    this.deadline += this.now() - started;
  }

  /** To be awaited between short pieces of work. */
  async check(): Promise<void> {
    if (performance.now() >= this.nextYield) {
      this.onYield();
      await new Promise((resolve) => setTimeout(resolve));
      this.nextYield = performance.now() + YIELD_EVERY_MS;
    }
    if (this.isStopped || this.now() > this.deadline) throw new OutOfTime();
  }
}
