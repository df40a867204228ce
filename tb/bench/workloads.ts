// The scripts that are timed.

import { readFileSync } from 'node:fs';
import type { Button, ButtonEvent } from '../../model/board/buttons.ts';
import type { Presses } from '../../model/formats/script.ts';
import { parseScript, type Script } from '../../model/script.ts';

/** Designs of kinds that the snake is not. */
export const DESIGNS = 'tb/bench/designs';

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

/** Two million cycles, in which one of the eight inputs changes every 2,000 or so. They are the same on every run. */
export function randomPresses(): Presses {
  const end = 2_000_000;
  const events: ButtonEvent[] = [];
  for (let cycle = 0, seed = 1; cycle < end; cycle += 1 + (seed % 4000)) {
    seed = (seed * 48_271) % (2 ** 31 - 1);
    events.push({ cycle, action: seed & 8 ? 'press' : 'release', button: `key${seed & 7}` as Button });
  }
  return { events, end };
}
