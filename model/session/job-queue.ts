// The work that clients have asked for. Each client's is done in order, and clients take turns, a job at a time.

/** Each call of `next` does a slice. */
type Work = Iterator<void, void>;

interface Job {
  readonly work: Work;
  /** Whether it may take more than a moment. */
  readonly isLong: boolean;
}

export class JobQueue {
  /** In the order of their turns. None is empty. */
  private readonly queues = new Map<object, Job[]>();
  private current: Work | undefined;

  get isEmpty(): boolean {
    return !this.current && this.queues.size === 0;
  }

  waiting(client: object): number {
    return this.queues.get(client)?.length ?? 0;
  }

  add(client: object, job: Job): void {
    this.queues.set(client, [...(this.queues.get(client) ?? []), job]);
  }

  /** Ends a client's queue with `last`. Its long jobs are dropped, so that it cannot hold the board after it has gone. */
  conclude(client: object, last: () => void): void {
    const short = this.queues.get(client)?.filter(({ isLong }) => !isLong) ?? [];
    this.queues.set(client, [...short, { work: { next: () => ({ done: true, value: last() }) }, isLong: false }]);
  }

  /** Does one slice of a job, of which there must be one. Returns whether that finished it. */
  advance(): boolean {
    this.current ??= this.takeTurn();
    const { done = false } = this.current.next();
    if (done) this.current = undefined;
    return done;
  }

  private takeTurn(): Work {
    const [[client, [job, ...rest]]] = this.queues;
    this.queues.delete(client);
    if (rest.length > 0) this.queues.set(client, rest);
    return job.work;
  }
}
