import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { BIN, cli, execute, scratch } from '../support/cli.ts';
import { recordingPath } from '../support/fixtures.ts';

const APPLE = '10ms tap up\n+10ms tap right\n30ms end\n';
const folder = () => scratch({ 'apple.stim': APPLE, 'kept.txt': 'precious' });
const read = (cwd, name) => readFileSync(join(cwd, name), 'utf8');

test('run prints the last picture and the score', async () => {
  const { status, stdout } = await cli(['run', '-', '--until', '15 ms'], { input: APPLE });
  expect(status).toBe(0);
  expect(stdout.split('\n').slice(6)).toEqual([
    '. . . . . . . . . . . . . . . .',
    '. . # # . . . . . . . . . . . .',
    '. . # . . . . . . . . . . . . .',
    ...Array(7).fill('. . . . . . . . . . . . . . . .'),
    'score 00 after 150000 cycles (15 ms) of the datasheet chip',
    '',
  ]);
});

test('--json gives the same with and without the skip', async () => {
  const run = async (...args) =>
    JSON.parse((await cli(['run', '-', '--json', '--until', '2s', ...args], { input: APPLE })).stdout);
  // The first picture, two turns, and four ticks of the period after one apple, 0.484 s.
  const result = await run();
  expect(result).toMatchObject({ chip: 'datasheet', cycles: 20_000_000, seconds: 2, score: 1, frames: 7 });
  expect(result.picture[7]).toBe('.....###........');
  expect(await run('--no-skip')).toEqual(result);
});

test('the autopilot reaches the top score, and its recording replays pin for pin', async () => {
  const cwd = scratch();
  const flown = await cli(['run', '--autopilot', '--record', 'game.stim', '--pins', 'flown'], { cwd });
  expect(flown.stdout).toContain('score 99');
  await cli(['run', 'game.stim', '--pins', 'replayed'], { cwd });
  expect(read(cwd, 'replayed') === read(cwd, 'flown')).toBe(true);
});

test('the autopilot passes 30 apples on silicon, and the recording remembers its chip', async () => {
  const { stdout: input } = await cli(['run', '--autopilot', '--chip', 'silicon', '--record', '-']);
  const { chip, score } = JSON.parse((await cli(['run', '-', '--json'], { input })).stdout);
  expect(chip).toBe('silicon');
  expect(score).toBeGreaterThan(30);
});

test.for([
  [['run'], 'give a script'],
  [['run', 'missing.stim'], 'cannot read missing.stim: no such file or directory'],
  [['run', '.'], 'cannot read .'],
  [['run', '/dev/zero'], 'this is not UTF-8 text'],
  [['run', 'kept.txt'], 'kept.txt:1: "precious" is not a time'],
  [['run', 'apple.stim', '--until', '1,5s'], '--until: "1,5s" has a comma'],
  [['run', 'apple.stim', '--chip', 'x'], 'datasheet, silicon'],
  [['run', 'apple.stim', '--pinz', 'x'], 'Did you mean --pins?'],
  [['run', 'apple.stim', '--pins', './apple.stim'], 'which is also an input'],
  [['run', 'apple.stim', '--pins', '--json'], '--pins needs a file name'],
  [['run', 'apple.stim', '--pins', ''], '--pins needs a file name'],
  [['run', 'apple.stim', '--pins', 'new/'], '--pins needs a file name'],
  [['run', 'apple.stim', '--pins', 'link'], 'which is also an input'],
  [['run', 'apple.stim', '--pins', 'new', '--frames', './new'], 'also the output of --frames'],
  [['run', 'apple.stim', '--pins', '-', '--json'], 'standard output, which is also the output of --pins'],
  [['run', 'apple.stim', '--pins', 'kept.txt', '--frames', 'nowhere/x'], 'cannot write nowhere/x'],
  [['run', 'apple.stim', '--pins', 'kept.txt', '--frames', '.'], 'cannot write .'],
])('%j is refused in one line, and no file is touched', async ([args, cause]) => {
  const cwd = folder();
  symlinkSync('apple.stim', join(cwd, 'link'));
  const { status, stdout, stderr } = await cli(args, { cwd });
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toMatch(/^snake-asic: .*\n$/);
  expect(stderr).toContain(cause);
  expect(readdirSync(cwd).sort()).toEqual(['apple.stim', 'kept.txt', 'link']);
  expect([read(cwd, 'apple.stim'), read(cwd, 'kept.txt')]).toEqual([APPLE, 'precious']);
});

test('an output that is really standard output or error is added to, never replaced', async () => {
  const cwd = folder();
  const shell = (rest) =>
    execute('bash', ['-c', `"$@" ${rest}`, '', process.execPath, BIN, 'run', 'apple.stim'], { cwd });
  const { stdout: frames } = await shell('--frames -');
  await shell('--frames /dev/stdout >> kept.txt');
  await shell('--frames /dev/stderr 2>> kept.txt');
  expect(read(cwd, 'kept.txt')).toBe(`precious${frames}${frames}`);
  expect((await shell('--frames /dev/stdout | cat')).stdout).toBe(frames);
  for (const clash of ['--frames out --json > out', '--frames - >> apple.stim'])
    expect((await shell(clash)).status).toBe(2);
  expect(read(cwd, 'apple.stim')).toBe(APPLE);
});

test('an output goes through a link, and keeps the mode of the file that it replaces', async () => {
  const cwd = folder();
  symlinkSync('target', join(cwd, 'link'));
  chmodSync(join(cwd, 'kept.txt'), 0o666);
  await cli(['run', 'apple.stim', '--frames', 'link', '--pins', 'kept.txt'], { cwd });
  expect(read(cwd, 'target')).toMatch(/^37191 00/);
  expect(statSync(join(cwd, 'kept.txt')).mode & 0o777).toBe(0o666);
});

test('an interrupted run leaves the old file and no other', async () => {
  const cwd = folder();
  const args = [BIN, 'run', 'apple.stim', '--no-skip', '--until', '100000s', '--pins', 'kept.txt'];
  const child = spawn(process.execPath, args, { cwd });
  await vi.waitUntil(() => readdirSync(cwd).length === 3, { timeout: 60_000 });
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect([readdirSync(cwd).length, read(cwd, 'kept.txt')]).toEqual([2, 'precious']);
});

test('| head ends quietly, and the files asked for are still whole', async () => {
  const cwd = scratch();
  const piped = (extra) => {
    const command = `set -o pipefail; "$@" --chip silicon --pins - ${extra} | head -n 1`;
    return execute('bash', ['-c', command, '', process.execPath, BIN, 'run', recordingPath('twelve-apples')], { cwd });
  };
  for (const extra of ['', '--frames frames']) {
    expect(await piped(extra)).toMatchObject({ status: 0, stdout: '0 04 00\n', stderr: '' });
  }
  expect(read(cwd, 'frames').trimEnd().split('\n').at(-1)).toMatch(/^\d+ 12 /);
});

test('a script that never ends is refused at the limit of size', async () => {
  const command = `yes '# ${'comment '.repeat(100)}' | "${process.execPath}" "${BIN}" run -`;
  const expected = { status: 2, stderr: expect.stringContaining('larger than a script may be') };
  expect(await execute('bash', ['-c', command])).toMatchObject(expected);
});
