// What a mutation run comes to.

export interface Outcome {
  readonly fault: string;
  /** The check that caught it first, if any did. */
  readonly caughtBy?: string;
}

export interface Score {
  readonly lines: readonly string[];
  readonly passed: boolean;
}

/** It passes when each survivor has a reason in `reasons`, and each reason has its survivor. */
export function score(outcomes: readonly Outcome[], reasons: ReadonlyMap<string, string>): Score {
  const survivors = outcomes.filter(({ caughtBy }) => !caughtBy).map(({ fault }) => fault);
  const explained = survivors.filter((fault) => reasons.has(fault));
  const unexplained = survivors.filter((fault) => !reasons.has(fault));
  const stale = [...reasons.keys()].filter((fault) => !survivors.includes(fault));
  const caught = outcomes.flatMap(({ caughtBy }) => caughtBy ?? []);
  const counted = caught.length + unexplained.length;
  const percent = counted > 0 ? ` (${Math.floor((1000 * caught.length) / counted) / 10}%)` : '';
  const lines = [
    ...explained.map((fault) => `cannot reach a pin: ${fault}\n  ${reasons.get(fault)}`),
    ...unexplained.map(
      (fault) => `UNEXPLAINED: ${fault}\n  Add a test that catches it, or its reason to the list of survivors.`,
    ),
    ...stale.map(
      (fault) => `STALE: ${fault}\n  It is caught, or no longer made. Remove it from the list of survivors.`,
    ),
    `${outcomes.length} faults, of which ${explained.length} cannot reach a pin`,
    `caught ${caught.length} of the other ${counted}${percent}`,
    ...[...new Set(caught)].map((check) => `  ${caught.filter((other) => other === check).length} first by ${check}`),
  ];
  return { lines, passed: unexplained.length === 0 && stale.length === 0 };
}
