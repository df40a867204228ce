import { mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseScript } from '../../../model/index.ts';
import { KEYS } from '../../drivers/pseudo-terminal.ts';
import { BIN, cli, scratch } from '../support/cli.ts';
import { expectAgreement } from '../support/cosim.ts';
import { cycleShown, onTerminal, play, playPaused, step } from '../support/viewer.ts';

const read = (...path) => readFileSync(join(...path), 'utf8');
const presses = (text) => parseScript(text).events.map(({ button }) => button);

test('a game with a rewind replays in run, in play --script and on Icarus', async () => {
  const cwd = scratch();
  const terminal = await playPaused(['--record', 'game.stim'], { cwd });
  for (const keys of ['w.', 's.']) await step(terminal, keys);
  expect(terminal.picture.join('')).not.toContain('.');
  for (const keys of [',', 'd.', 's.']) await step(terminal, keys);
  const [picture, cycles] = [terminal.picture, cycleShown(terminal)];
  terminal.type(KEYS.ctrlC);
  await terminal.exit;
  expect(terminal.text).toContain('recorded the game on the datasheet chip in game.stim');
  expect(presses(read(cwd, 'game.stim'))).toEqual(['up', 'right', 'down']);

  const { stdout } = await cli(['run', 'game.stim', '--json'], { cwd });
  expect(JSON.parse(stdout)).toMatchObject({ picture, cycles, score: 1 });
  const replay = play(['--script', 'game.stim'], { cwd });
  await replay.until('the script has ended');
  expect([replay.picture, cycleShown(replay)]).toEqual([picture, cycles]);
  await expectAgreement(parseScript(read(cwd, 'game.stim')));
});

test('looking back before quitting loses nothing of the game', async () => {
  const cwd = scratch();
  const terminal = await playPaused(['--record', 'game.stim'], { cwd });
  for (const keys of ['w.', 'd.']) await step(terminal, keys);
  const end = cycleShown(terminal);
  for (const keys of ',,') await step(terminal, keys);
  terminal.type('q');
  await terminal.exit;
  expect(parseScript(read(cwd, 'game.stim'))).toMatchObject({ end, events: { length: 2 } });
});

test('closing the window saves the game', async () => {
  const cwd = scratch();
  const terminal = await playPaused(['--record', 'game.stim'], { cwd });
  await step(terminal, 'w.');
  terminal.hangUp();
  await terminal.exit;
  expect(presses(read(cwd, 'game.stim'))).toEqual(['up']);
  expect(readdirSync(cwd)).toEqual(['game.stim']);
});

test('the game is on disk while it is still being played', async () => {
  const cwd = scratch({ 'game.stim': '' });
  const terminal = await playPaused(['--record', 'game.stim'], { cwd });
  await step(terminal, 'w.');
  await expect.poll(() => presses(read(cwd, 'game.stim')), { timeout: 60_000 }).toEqual(['up']);
});

test("each chip's game gets a file, and only the file that was named is replaced", async () => {
  const cwd = scratch({ 'game.stim': 'old', 'game-2.stim': 'mine' });
  const terminal = await playPaused(['--record', 'game.stim'], { cwd });
  await step(terminal, 'w.');
  terminal.type('cs\rs4.');
  await terminal.until(/silicon.*PAUSED.*█▊/s);
  terminal.type('cs\r');
  await terminal.until(/snake-asic +arcade/);
  terminal.type('q');
  await terminal.exit;
  expect(readdirSync(cwd).map((file) => [file, read(cwd, file).replace(/\d+ /g, '')])).toEqual([
    ['game-2.stim', 'mine'],
    ['game-3.stim', '# chip: silicon\ntap down\nend\n'],
    ['game.stim', '# chip: datasheet\ntap up\nend\n'],
  ]);
});

test('a game with no presses is written, but not over an earlier one', async () => {
  const cwd = scratch({ 'old.stim': '1s tap up' });
  for (const [file, text, outcome] of [
    ['old.stim', '1s tap up', 'no button was pressed, so old.stim is as it was'],
    ['new.stim', '# chip: datasheet\n40000 end\n', 'recorded the game'],
  ]) {
    const terminal = await playPaused(['--record', file], { cwd });
    terminal.type('q');
    expect(await terminal.exit).toMatchObject({ exitCode: 0 });
    expect(terminal.text).toContain(outcome);
    expect(read(cwd, file)).toBe(text);
  }
});

test('a game whose folder has gone is rescued', async () => {
  const cwd = scratch();
  mkdirSync(join(cwd, 'gone'));
  const terminal = await playPaused(['--record', 'gone/game.stim'], { cwd, env: { TMPDIR: cwd } });
  rmSync(join(cwd, 'gone'), { recursive: true });
  await step(terminal, 'w.');
  terminal.type('q');
  expect(await terminal.exit).toMatchObject({ exitCode: 2 });
  const [, rescued] = /cannot write gone\/game.stim: .* is in (.*\.stim)/.exec(terminal.output);
  expect(presses(read(rescued))).toEqual(['up']);
});

test('a game that can be written nowhere is printed, and leaves no empty file', async () => {
  const cwd = scratch();
  // A limit of zero on the size of files makes every write fail, as a full disk does.
  const command = [process.execPath, BIN, '--record', 'game.stim', '--at', '40000'];
  const terminal = onTerminal('sh', ['-c', 'ulimit -f 0; exec "$@"', 'sh', ...command], { cwd, env: { TMPDIR: cwd } });
  await terminal.until('cycle 40,000');
  await step(terminal, 'w.');
  terminal.type('q');
  expect(await terminal.exit).toMatchObject({ exitCode: 2 });
  expect(terminal.output).toMatch(
    /cannot write game.stim.*copy it from here\s+# chip: datasheet\s+40000 tap up\s+\d+ end/,
  );
  expect(readdirSync(cwd)).toEqual([]);
});

test.for([
  [['--record', 'nowhere/game.stim'], 'cannot write nowhere/game.stim'],
  [['--record', '.'], 'needs a plain file'],
  [['--record', 'good.stim', '--script', 'good.stim'], 'also an input'],
  [['--record', 'good.stim', '--script', 'bad.stim'], 'bad.stim:1: unknown action'],
])('%j is refused before the game, and no file changes', async ([args, cause]) => {
  const cwd = scratch({ 'bad.stim': '1s jump', 'good.stim': '1s tap up' });
  const terminal = play(args, { cwd });
  expect(await terminal.exit).toMatchObject({ exitCode: 2 });
  expect(terminal.output).toContain(cause);
  expect(readdirSync(cwd).map((file) => read(cwd, file))).toEqual(['1s jump', '1s tap up']);
});
