import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, execute, ROOT, scratch } from '../support/cli.ts';
import { blocksOf } from '../support/docs.ts';

test("the lab's edits do what it says: the snake wraps, the planted bug makes it jump, and the answer mends that", async () => {
  const cwd = scratch({ 'straight.stim': '7.6s end', 'down.stim': '5ms tap down\n10ms end' });
  const core = join(cwd, 'my-snake/src/game_core.v');
  const [wrap, answer] = blocksOf('docs/lab.md').filter(({ language }) => language === 'diff');
  const edit = ({ body }) => {
    const [before, after] = body.split('\n').map((line) => line.slice(1));
    expect(readFileSync(core, 'utf8')).toContain(before);
    writeFileSync(core, readFileSync(core, 'utf8').replace(before, after));
  };
  const litAfter = async (script) => {
    const { picture } = JSON.parse((await cli(['run', script, '--rtl', 'my-snake', '--json'], { cwd })).stdout);
    return picture.flatMap((row, y) => [...row.matchAll(/#/g)].map(({ index }) => `${index},${y}`)).join(' ');
  };

  await cli(['new', 'my-snake'], { cwd });
  edit(wrap);
  await execute('git', ['apply', '--directory', 'my-snake', join(ROOT, 'docs/examples/planted-bug.patch')], { cwd });
  expect(await litAfter('straight.stim')).toBe('3,7 0,8 1,8');
  expect(await litAfter('down.stim')).toBe('2,3 3,7 2,8');
  edit(answer);
  expect(await litAfter('down.stim')).toBe('3,7 2,8 2,9');
});
