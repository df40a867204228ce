import { cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, ROOT, scratch } from '../support/cli.ts';

/** A folder with a copy of rtl/ in `my chip`, in which the snake starts a row higher. */
function withWrongStart() {
  const cwd = scratch();
  cpSync(join(ROOT, 'rtl'), join(cwd, 'my chip'), { recursive: true });
  const core = join(cwd, 'my chip/game_core.v');
  writeFileSync(core, readFileSync(core, 'utf8').replace("8'h28", "8'h27"));
  return cwd;
}

test('a difference exits with 1, is saved without replacing anything, and ends with the way to watch it', async () => {
  const cwd = withWrongStart();
  const args = ['compare', 'my chip', '--save', 'found'];
  const { status, stdout } = await cli(args, { cwd });
  expect(status).toBe(1);
  expect(stdout).toMatch(/^start +[\d,]+ {2}differs \(1\)$/m);
  expect(stdout).toMatch(/^DIFFERS: /m);
  expect(stdout).toMatch(/\n {2}snake-asic play --rtl 'my chip' --script found\/difference-1\.stim --at \d+\n$/);

  writeFileSync(join(cwd, 'found/difference-1.stim'), '# Kept as a test.\n');
  const { verdict, differences } = JSON.parse((await cli([...args, '--json'], { cwd })).stdout);
  expect(verdict).toBe('DIFFERS');
  expect(readdirSync(join(cwd, 'found'))).toEqual(['difference-1-2.stim', 'difference-1.stim']);
  expect(readFileSync(join(cwd, differences[0].file), 'utf8')).toBe(differences[0].script);
});

test.for([
  [['nowhere'], /nowhere/],
  [['my chip', '--time', 'soon'], /--time: "soon" is not a time to wait/],
  [['my chip', '--ignore', 'uio_eo'], /did you mean "uio_oe"/],
  [['my chip', '--save', 'my chip/game_core.v'], /game_core\.v/],
])('compare %s could not compare', async ([args, message]) => {
  const result = await cli(['compare', ...args], { cwd: withWrongStart() });
  expect(result).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
});

test('an output that pulses with the clock is refused, since no game would show it, unless it is ignored', async () => {
  const cwd = withWrongStart();
  const top = join(cwd, 'my chip/tt_um_snake.v');
  writeFileSync(top, readFileSync(top, 'utf8').replace("1'b0, MAX_CS,", "1'b0, MAX_CS & ~clk,"));
  const { status, stderr } = await cli(['compare', 'my chip'], { cwd });
  expect(status).toBe(2);
  expect(stderr).toMatch(/MAX_CS is computed from clk.*--ignore MAX_CS/);

  writeFileSync(top, readFileSync(top, 'utf8').replace("1'b0, MAX_CS & ~clk,", 'clk, MAX_CS,'));
  const ignoring = await cli(['compare', 'my chip', '--ignore', 'uo_out[3]'], { cwd });
  expect(ignoring).toMatchObject({ status: 1, stdout: expect.stringContaining('Not compared: uo_out[3].') });
  expect(ignoring.stderr).toMatch(/tt_um_snake\.v:\d+: uo_out is computed from clk/);
});
