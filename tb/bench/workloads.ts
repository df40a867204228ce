// The scripts that are timed.

import { readFileSync } from 'node:fs';
import { parseScript, type Script } from '../../model/script.ts';

export function recordingPath(name: string): string {
  return `tb/fixtures/silicon/${name}.stim`;
}

export function recording(name: string): Script {
  return parseScript(readFileSync(recordingPath(name), 'utf8'), { chip: 'silicon' });
}

/** The silicon snake circles for `moves` timed moves, half a second each, turning after every fifth. It never eats. */
export function circlingGame(moves: number): string {
  const turns = Array.from(
    { length: moves / 5 - 1 },
    (_, n) => `${2.5 * (n + 1) + 0.25}s tap ${['down', 'left', 'up', 'right'][n % 4]}\n`,
  );
  return `# chip: silicon\n${turns.join('')}${moves / 2 + 0.1}s end\n`;
}
