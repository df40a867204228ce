import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { BIN, cli, execute, scratch } from '../support/cli.ts';
import { finalValues, spiCapture } from '../support/vcd.ts';

const TRACE = `$timescale 10 ps $end $scope module tb $end
$var reg 4 ! count [3:0] $end $var string 0 " note\u009b $end
$upscope $end $enddefinitions $end
#0 b11 ! s\\033[2J " #25
`;

describe('signals', () => {
  test('lists names, widths and last values, with controls spelled out', async () => {
    expect((await cli(['signals', '-'], { input: TRACE })).stdout).toBe(`name      width  final
tb.count      4  0011
tb.note\\u{9b}      0  \\u{1b}[2J
2 signals, ending at #25 in steps of 10ps
`);
  });

  test('--json', async () => {
    const { stdout } = await cli(['signals', 'a.vcd', '--json'], { cwd: scratch({ 'a.vcd': TRACE }) });
    expect(stdout).toMatch(/^[\n -~]*$/);
    expect(JSON.parse(stdout)).toEqual([
      { name: 'tb.count', width: 4, final: '0011' },
      { name: 'tb.note\u009b', width: 0, final: '\u001b[2J' },
    ]);
  });

  test('UTF-16 gets the command that converts it', async () => {
    const cwd = scratch({ 'my trace': Buffer.from(`\ufeff${TRACE}`, 'utf16le') });
    const { status, stderr } = await cli(['signals', 'my trace'], { cwd });
    expect([status, stderr.split('with: ')[1]]).toEqual([2, "iconv -f UTF-16 -t UTF-8 'my trace' > trace.vcd\n"]);
  });

  test('a missing file is named', async () => {
    const { status, stderr } = await cli(['signals', 'none.vcd'], { cwd: scratch() });
    expect([status, stderr]).toEqual([2, expect.stringContaining('cannot read none.vcd: no such file')]);
  });
});

describe('decode', () => {
  test('a cut-off trace leaves the old output as it was, and no output may be the trace', async () => {
    const cwd = scratch({ 'a.vcd': `${spiCapture(['0c01'])}#1`, 'a.png': 'old' });
    expect((await cli(['decode', 'a.vcd', '--png', 'a.png'], { cwd })).stderr).toContain('cut off');
    expect((await cli(['decode', 'a.vcd', '--gif', 'a.vcd'], { cwd })).stderr).toContain('also an input');
    expect([readdirSync(cwd), readFileSync(join(cwd, 'a.png'), 'utf8')]).toEqual([['a.png', 'a.vcd'], 'old']);
  });

  test('--words may have a file or not, before the trace or after it', async () => {
    const cwd = scratch({ 'a.vcd': spiCapture(['0c01']) });
    expect((await cli(['decode', '--words', 'a.vcd'], { cwd })).stdout).toBe('0c01\n');
    expect((await cli(['decode', '--words', 'a.words', 'a.vcd'], { cwd })).stdout).toContain('1 module');
    expect(readFileSync(join(cwd, 'a.words'), 'utf8')).toBe('0c01\n');
    expect((await cli(['decode', '--words'], { cwd })).stderr).toContain('no trace to decode');
  });

  test('a pipeline ends quietly at head', async () => {
    const pipeline = 'set -o pipefail; "$@" run --autopilot --until 100s --vcd - | "$@" decode - --words | head -n 1';
    const result = await execute('bash', ['-c', pipeline, 'bash', process.execPath, BIN]);
    expect(result).toMatchObject({ status: 0, stdout: '0900 0900 0900 0900\n', stderr: '' });
  });
});

describe.concurrent('run --vcd', () => {
  const run = (...args) => cli(['run', '-', ...args], { input: '100s end\n' });

  test('a window of every signal may lie deep in a run', async () => {
    const window = ['--vcd-from', '90s', '--vcd-until', '900000010'];
    const { stdout } = await run('--vcd', '-', '--vcd-signals', 'all', '--vcd-vectors', ...window);
    const times = stdout.match(/^#.*/gm);
    expect([times[0], times.length, times.at(-1)]).toEqual(['#9000000000', 22, '#9000000101']);
    expect(finalValues(stdout)['tt_um_snake.snake_top.game_core.state_name']).toBe('OVER');
  });

  test('a game that the autopilot ends still has its closing time', async () => {
    const { stdout } = await cli(['run', '--autopilot', '--vcd', '-', '--vcd-signals', 'rst_n']);
    expect(stdout).toMatch(/\n#1\n1!\n#\d+1\n$/);
  });

  test.for([
    [['--vcd-signals', 'all'], 'add --vcd FILE'],
    [['--vcd', '-', '--vcd-signals', 'head,fod'], 'did you mean "food"?'],
    [['--vcd', '-', '--vcd-from', '100s'], "--vcd-from is not before the waveform's end, at 100 s"],
    [['--vcd', '-', '--vcd-signals', 'clk'], 'a waveform with the clock may span 60 s'],
  ])('%j is refused', async ([args, message]) => {
    expect(await run(...args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining(message) });
  });
});
