// Progress on standard error: one line rewritten on a terminal, and a line now and then in a log.

const QUIET_MS = 2000;
const INTERVAL_MS = process.stderr.isTTY ? 250 : 10_000;
const ERASE_LINE = '\r\x1b[K';

/** Runs `work`, which is given the way to say how many of `total` cycles are done. A short run shows nothing. */
export async function withProgress<Result>(
  activity: string,
  total: number,
  work: (onProgress: (cycles: number) => void) => Promise<Result>,
): Promise<Result> {
  const { stderr } = process;
  const started = Date.now();
  let due = started + (stderr.isTTY ? QUIET_MS : INTERVAL_MS);
  try {
    return await work((cycles) => {
      const now = Date.now();
      if (now < due || cycles === 0) return;
      due = now + INTERVAL_MS;
      const left = formatSeconds((((now - started) / 1000) * (total - cycles)) / cycles);
      const line = `${activity}: ${Math.floor((100 * cycles) / total)}%, cycle ${cycles} of ${total}, about ${left} left`;
      stderr.write(stderr.isTTY ? ERASE_LINE + line.slice(0, (stderr.columns || 80) - 1) : `${line}\n`);
    });
  } finally {
    if (stderr.isTTY) stderr.write(ERASE_LINE);
  }
}

function formatSeconds(seconds: number): string {
  if (seconds < 100) return `${Math.ceil(seconds)} s`;
  return seconds < 6000 ? `${Math.round(seconds / 60)} min` : `${Math.round(seconds / 3600)} h`;
}
