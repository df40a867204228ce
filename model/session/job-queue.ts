// The work that clients have asked for. Each client's is done in order, and clients take turns, a job at a time.

export interface Job {
  /** Each call of `next` does a slice. */
  readonly work: Iterator<void, void>;
  /** A long job may take more than a moment. An urgent one may cut a long one short. */
  readonly kind: 'short' | 'long' | 'urgent';
}

export class JobQueue {
  /** They are in the order of their turns, and none is empty. */
  private readonly queues = new Map<object, Job[]>();
  private current: Job['work'] | undefined;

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
    const short = this.queues.get(client)?.filter(({ kind }) => kind !== 'long') ?? [];
    this.queues.set(client, [...short, { work: { next: () => ({ done: true, value: last() }) }, kind: 'short' }]);
  }

  /** Returns whether an urgent job is waiting, and drops the long jobs that its client asked for before it. */
  clearWayForUrgent(): boolean {
    for (const [client, jobs] of this.queues) {
      const urgent = jobs.findIndex(({ kind }) => kind === 'urgent');
      if (urgent < 0) continue;
      this.queues.set(
        client,
        jobs.filter(({ kind }, n) => n >= urgent || kind !== 'long'),
      );
      return true;
    }
    return false;
  }

  /** Does one slice of a job, of which there must be one. Returns whether that finished it. */
  advance(): boolean {
    this.current ??= this.takeTurn();
    const { done = false } = this.current.next();
    if (done) this.current = undefined;
    return done;
  }

  private takeTurn(): Job['work'] {
    const [[client, [job, ...rest]]] = this.queues;
    this.queues.delete(client);
    if (rest.length > 0) this.queues.set(client, rest);
    return job.work;
  }
}
