import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseScript } from '../../../model/index.ts';
import { cli, ROOT, scratch } from '../support/cli.ts';
import { Cabinet } from './cabinet.ts';
import { beatOf, readWav, tuneOf } from './listen.ts';

test('the stored win replays at full length, and ends with the fanfare', async () => {
  const folder = scratch();
  const script = join(ROOT, 'docs/examples/arcade-win.stim');
  const { stdout } = await cli(['run', script, '--json', '--wav', 'win.wav', '--frames', 'frames'], { cwd: folder });
  const { score, picture } = JSON.parse(stdout);
  expect(score).toBe(100);
  expect(picture[1]).toBe('.#...#.###.#..#.');
  const won = Number(/^(\d+) a0 /m.exec(readFileSync(join(folder, 'frames'), 'utf8'))[1]);
  const { events } = parseScript(readFileSync(script, 'utf8'));
  const wav = readWav(readFileSync(join(folder, 'win.wav')));
  expect(tuneOf(wav, beatOf(won, events[0].cycle), 17)).toBe('C4 E4 G4 C5 - G4 C5 E5 - C5 E5 G5 C6 C6 C6 - -');
});

test.for([1, 2, 3, 4, 5])('the autopilot starts a game and wins it: game %i', (game) => {
  const cabinet = new Cabinet(10);
  cabinet.run(10_000 * game);
  cabinet.fly();
  expect([cabinet.game.phase, cabinet.score]).toEqual(['won', 100]);
});

test('the autopilot leaves a pause alone, and takes over a game with turns queued', () => {
  const cabinet = new Cabinet(8);
  cabinet.hit('start', 'up', 'left', 'start');
  cabinet.fly(() => cabinet.cycle > 100_000);
  expect(cabinet.game.phase).toBe('paused');
  cabinet.hit('start');
  cabinet.fly(() => cabinet.score === 5);
  expect([cabinet.game.phase, cabinet.score]).toEqual(['playing', 5]);
});
