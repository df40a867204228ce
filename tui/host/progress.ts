// Progress on standard error: one line rewritten on a terminal, and a line now and then in a log.

const QUIET_MS = 2000;
const INTERVAL_MS = process.stderr.isTTY ? 250 : 10_000;
const ERASE_LINE = '\r\x1b[K';

/** Runs `work`, which is given the way to offer a line. It is worded only when one is due, so seldom or never. */
export async function withStatus<Result>(
  work: (show: (line: () => string) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  // A log whose reader has gone is no reason to fail.
  if (stderr.listenerCount('error') === 0) stderr.on('error', () => {});
  let due = Date.now() + (stderr.isTTY ? QUIET_MS : INTERVAL_MS);
  try {
    return await work((line) => {
      const now = Date.now();
      if (now < due) return;
      due = now + INTERVAL_MS;
      stderr.write(stderr.isTTY ? ERASE_LINE + line().slice(0, (stderr.columns || 80) - 1) : `${line()}\n`);
    });
  } finally {
    if (stderr.isTTY) stderr.write(ERASE_LINE);
  }
}

/** Runs `work`, which is given the way to say how many of `total` cycles are done. */
export function withProgress<Result>(
  activity: string,
  total: number,
  work: (onProgress: (cycles: number) => void) => Promise<Result>,
): Promise<Result> {
  const started = Date.now();
  const lineFor = (cycles: number): string => {
    const left = formatSeconds((((Date.now() - started) / 1000) * (total - cycles)) / cycles);
    return `${activity}: ${Math.floor((100 * cycles) / total)}%, cycle ${cycles} of ${total}, about ${left} left`;
  };
  return withStatus((show) =>
    work((cycles) => {
      if (cycles > 0) show(() => lineFor(cycles));
    }),
  );
}

function formatSeconds(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
