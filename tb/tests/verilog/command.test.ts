import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadVerilog } from '../../../tui/host/load-verilog.ts';
import { RTL_FOLDER } from '../../../tui/host/verilog-project.ts';
import { cli, scratch } from '../support/cli.ts';
import { projectOf, topWith } from './support.ts';

const showing = (value) => topWith(`assign {uo_out, uio_out, uio_oe} = {${value}, 16'd0};`);

function project(files) {
  const [cwd, cache] = [scratch({ 'game.stim': '3 press key7\n9 end\n', ...files }), scratch()];
  const run = (...args) =>
    cli(['run', 'game.stim', '--rtl', 'top.v', ...args], { cwd, env: { ...process.env, XDG_CACHE_HOME: cache } });
  return { cwd, cache: join(cache, 'snake-asic'), run };
}

test('the cache follows every file that was read and every setting, and survives damage', async () => {
  const { cwd, cache, run } = project({
    'top.v': `\`include "k.vh"\n${showing("8'(`K + `D)")}`,
    'k.vh': '`define K 1\n',
  });
  const pins = async (define) => (await run('--pins', '-', '-D', define)).stdout;
  expect([await pins('D=1'), await pins('D=1'), await pins('D=2')]).toEqual(['0 02 00\n', '0 02 00\n', '0 03 00\n']);
  expect(readdirSync(cache)).toHaveLength(2);
  writeFileSync(join(cwd, 'k.vh'), '`define K 4\n');
  expect(await pins('D=1')).toBe('0 05 00\n');
  for (const entry of readdirSync(cache)) writeFileSync(join(cache, entry), '{"top"');
  expect(await pins('D=1')).toBe('0 05 00\n');
});

test('a warning is shown on every run, and an output may not replace the Verilog', async () => {
  const text = topWith('assign uo_out = ui_in; assign uio_oe = 0;');
  const { cwd, run } = project({ 'top.v': text });
  const expected = {
    status: 0,
    stdout: '0 ff 00\n3 7f 00\n',
    stderr: 'warning: top.v:2: nothing drives uio_out, so it is taken as 0\n',
  };
  expect([await run('--pins', '-'), await run('--pins', '-')]).toMatchObject([expected, expected]);
  expect(await run('--pins', 'top.v')).toMatchObject({ status: 2 });
  expect(readFileSync(join(cwd, 'top.v'), 'utf8')).toBe(text);
  expect(await run('--autopilot')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--autopilot needs to read the game'),
  });
});

test.for([[[]], [['--vcd-vectors']]])('a wide register is whole in a waveform: %s', async ([options]) => {
  const body =
    'reg [69:0] wide = 1; always @(posedge clk) if (rst_n) wide <= wide << 7 | 1; assign {uo_out, uio_out, uio_oe} = wide;';
  const { cwd, run } = project({ 'top.v': topWith(body) });
  await run('--vcd', 'a.vcd', '--vcd-signals', 'all', ...options);
  const signals = JSON.parse((await cli(['signals', 'a.vcd', '--json'], { cwd })).stdout);
  expect(
    signals
      .filter(({ name }) => name.includes('wide'))
      .map(({ final }) => final)
      .join(''),
  ).toBe('0000001'.repeat(10));
});

test.for(['run', 'cosim'])('%s takes its script after --rtl too', async (command) => {
  const cwd = scratch({ 'game.stim': '9000 end\n' });
  const [first, last] = await Promise.all([
    cli([command, 'game.stim', '--rtl', RTL_FOLDER], { cwd }),
    cli([command, '--rtl', RTL_FOLDER, 'game.stim'], { cwd }),
  ]);
  expect(last).toMatchObject({ status: 0, stdout: first.stdout });
  expect(await cli([command, '--rtl', RTL_FOLDER], { cwd })).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('give a script'),
  });
});

test('a script among the paths of the Verilog is called one', async () => {
  const { stderr } = await cli(['compare', RTL_FOLDER, 'game.stim'], { cwd: scratch({ 'game.stim': '9 end\n' }) });
  expect(stderr).toContain('game.stim is a script, not Verilog');
});

test('a reading that never ends can be stopped, and the next one works', async () => {
  const endless = topWith(
    'function integer f(input integer n); while (n) f = n; endfunction localparam K = f(1); assign uo_out = K;',
  );
  await expect(loadVerilog(projectOf(endless), AbortSignal.timeout(500))).rejects.toThrow(/timeout/);
  expect((await loadVerilog(projectOf(showing("8'd1")))).design.name).toBe('top');
});
