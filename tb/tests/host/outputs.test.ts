// No command loses a user's file, or leaves one of its own behind.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test, vi } from 'vitest';
import { withOutputs } from '../../../tui/host/outputs.ts';
import { BIN, cli, scratch } from '../support/cli.ts';

const VCD = '$timescale 1ns $end\n$var wire 1 ! a $end\n$enddefinitions $end\n#0 1!\n';
const SCRIPT = '# my game\n10ms tap up\n';
const read = (cwd, name) => readFileSync(join(cwd, name), 'utf8');

async function replace(option, name, contents) {
  const cwd = scratch({ [name]: contents });
  await withOutputs([], (outputs) => outputs.open(option, join(cwd, name)).write('new'));
  return read(cwd, name);
}

test.for([
  ['--words', 'a.vcd', VCD, 'a VCD trace'],
  ['--words', 'capture', VCD, 'a VCD trace'],
  ['--frames', 'my.stim', '# nothing yet\n', 'a script'],
  ['--frames', 'game.txt', SCRIPT, 'a script'],
  ['--record', 'old.stim', VCD, 'a VCD trace'],
  ['--vcd', 'defs.vh', '// widths\n', 'Verilog'],
  ['--vcd', 'a.fst', '\0\0\0', 'not a VCD trace'],
  ['--png', 'a.gif', 'GIF89a', 'a GIF image'],
  ['--pins', 'capture.csv', 'Time,D0\n0,1\n', 'not a record of pins'],
  ['--pins', 'Makefile', 'all:\n', 'not a record of pins'],
])('%s does not replace %s', async ([option, name, contents, kind]) => {
  await expect(replace(option, name, contents)).rejects.toThrow(`${name}, which is ${kind};`);
});

test.for([
  ['--vcd', 'a.vcd', 'half a file'],
  ['--vcd', 'odd.name', VCD],
  ['--record', 'game.v2', SCRIPT],
  ['--pins', 'a.csv', '0 04 00\n'],
  ['--frames', 'a.result', `37191 00${' 0000'.repeat(16)}\n`],
  ['--words', 'a.hex', '0900 0900\n'],
  ['--frames', 'out.txt', 'anything'],
  ['--frames', 'tmp.Xq3v', ''],
])('%s replaces %s', async ([option, name, contents]) => {
  expect(await replace(option, name, contents)).toBe('new');
});

test('a file named in the wrong place is kept', async () => {
  const cwd = scratch({ 'a.vcd': VCD, 'b.vcd': VCD, 'my.stim': SCRIPT });
  const refusal = { status: 2, stderr: expect.stringContaining('will not replace') };
  expect(await cli(['run', '--autopilot', '--frames', 'my.stim'], { cwd })).toMatchObject(refusal);
  expect(await cli(['decode', '--words', 'a.vcd', 'b.vcd'], { cwd })).toMatchObject(refusal);
  expect([read(cwd, 'a.vcd'), read(cwd, 'my.stim')]).toEqual([VCD, SCRIPT]);
});

test.for([[['--help']], [['cosim', '--help']], [['--version']]])(
  '%j does not mind a reader that has gone',
  async ([args]) => {
    const child = spawn(process.execPath, [BIN, ...args]);
    child.stdout.destroy();
    expect(await Promise.all([text(child.stderr), once(child, 'exit')])).toEqual(['', [0, null]]);
  },
);

test('a run that is waiting for a reader ends on a signal, and leaves nothing', async () => {
  const cwd = scratch();
  const child = spawn(process.execPath, [BIN, 'run', '--autopilot', '--pins', '-', '--gif', 'o.gif'], { cwd });
  await once(child.stdout, 'readable');
  child.kill('SIGTERM');
  expect(await once(child, 'exit')).toEqual([null, 'SIGTERM']);
  expect(readdirSync(cwd)).toEqual([]);
});

test.for([[['run', '--autopilot', '--no-skip', '--pins', 'out']], [['decode', '-', '--words', 'out']]])(
  'SIGQUIT leaves nothing of %j',
  async ([args]) => {
    const cwd = scratch();
    const child = spawn('sh', ['-c', 'ulimit -c 0; exec "$@"', '', process.execPath, BIN, ...args], { cwd });
    await vi.waitUntil(() => readdirSync(cwd).length > 0, { timeout: 60_000 });
    child.kill('SIGQUIT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGQUIT']);
    expect(readdirSync(cwd)).toEqual([]);
  },
);
