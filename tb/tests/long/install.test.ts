// The package as users get it, installed into an empty folder with a space and capitals in its name.

import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { yosysFiles } from '../../../tui/host/yosys-files.ts';
import { PseudoTerminal } from '../../drivers/pseudo-terminal.ts';
import { startServer } from '../../drivers/served.ts';
import { copyOfCheckout } from '../support/checkout.ts';
import { execute, ROOT, scratch } from '../support/cli.ts';

const SLOW = { timeout: 900_000 };

const TYPED_PROGRAM = `
import { Board, type Button } from 'snake-asic';
import { constant, Design } from 'snake-asic/kit';
import { readVerilog } from 'snake-asic/verilog';
const board = new Board({ chip: 'silicon' });
board.run('10ms');
for (const button of ['up', 'right'] satisfies Button[]) {
  board.tap(button);
  board.runToFrame();
}
const score: number = board.score;
console.log(score);
// @ts-expect-error: the declarations know the buttons.
() => board.tap('sideways');

const fromVerilog = await readVerilog(\`
  module tt_um_count (input clk, rst_n, ena, input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, uio_oe);
    reg [7:0] count;
    always @(posedge clk) count <= rst_n ? count + 2 : 0;
    assign {uo_out, uio_out, uio_oe} = {count, 16'd0};
  endmodule\`);
const fromKit = new Design('tt_um_count', (m) => {
  m.input('ena', 1);
  for (const name of ['ui_in', 'uio_in']) m.input(name, 8);
  const count = m.outputReg('uo_out', 8, 0);
  m.always(() => count.set(count.add(3)));
  for (const name of ['uio_out', 'uio_oe']) m.output(name, constant(8, 0));
});
for (const chip of [fromVerilog, fromKit]) {
  const own = new Board({ chip });
  own.run(10);
  console.log(own.peek('uo_out'));
}
`;

async function succeed(cwd, program, ...args) {
  const { status, stdout, stderr } = await execute(program, args, { cwd });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

async function gitUrl() {
  const checkout = await copyOfCheckout();
  await succeed(checkout, 'git', 'init');
  await succeed(checkout, 'git', 'add', '.');
  await succeed(checkout, 'git', '-c', 'user.name=test', '-c', 'user.email=test@example.com', 'commit', '-m', 'all');
  return `git+${pathToFileURL(checkout)}`;
}

async function tarball() {
  const checkout = await copyOfCheckout();
  await succeed(checkout, 'npm', 'pack');
  return join(
    checkout,
    readdirSync(checkout).find((file) => file.endsWith('.tgz')),
  );
}

async function expectPlayable(cwd, program, ...args) {
  const terminal = new PseudoTerminal(program, args, { cwd });
  onTestFinished(() => terminal.kill('SIGKILL'));
  await expect.poll(() => terminal.picture[7], { timeout: 600_000 }).toBe('...#............');
  terminal.type('q');
  expect(await terminal.exit).toMatchObject({ exitCode: 0 });
}

async function expectCommandsToWork(cwd, bin) {
  writeFileSync(join(cwd, 'My Game.stim'), '5ms tap up\n+3ms tap right\n11ms end\n');
  expect(await succeed(cwd, bin, 'run', 'My Game.stim', '--gif', 'game.gif')).toContain('score 01');
  for (const chip of ['silicon', 'arcade']) {
    expect(await succeed(cwd, bin, 'cosim', 'My Game.stim', '--chip', chip)).toMatch(/^PASS/);
  }
  await succeed(cwd, bin, 'new', 'My Snake', '--chip', 'silicon');
  expect(await succeed(cwd, bin, 'run', 'My Game.stim', '--rtl', 'My Snake', '--pins', '-')).toBe(
    await succeed(cwd, bin, 'run', 'My Game.stim', '--chip', 'silicon', '--pins', '-'),
  );
  await expectPlayable(cwd, bin, 'play', '--rtl', 'My Snake');
  await expectPlayable(cwd, bin, 'play', '--speed', '0.01');
  const server = await startServer([bin], [], cwd);
  onTestFinished(server.stop);
  expect(await (await fetch(server.url)).text()).toContain('<script type="module">');
  for (const file of ['', 'board-worker.js', `${yosysFiles().folder}/yosys.core.wasm`]) {
    expect((await fetch(`${server.url}playground/${file}`, { method: 'HEAD' })).status, file).toBe(200);
  }
  await expectPlayable(cwd, bin, 'play', '--connect', server.url);
}

test.for([
  ['its tarball', tarball],
  ['a git URL', gitUrl],
])('the package works when installed from %s', SLOW, async ([, source]) => {
  const cwd = scratch({ 'package.json': '{ "type": "module" }', 'program.ts': TYPED_PROGRAM });
  await succeed(cwd, 'npm', 'install', await source());
  const files = readdirSync(join(cwd, 'node_modules/snake-asic'), { recursive: true });
  expect(files.filter((file) => /test|fixture|^tb|^dist.tb|^dist.*\.wasm$/.test(file))).toEqual([]);

  await expectCommandsToWork(cwd, join(cwd, 'node_modules/.bin/snake-asic'));
  await succeed(cwd, join(ROOT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'program.ts');
  expect(await succeed(cwd, process.execPath, 'program.js')).toBe('1\n20\n30\n');
});

test('the command works when installed globally from a git URL', SLOW, async () => {
  const cwd = scratch();
  await succeed(cwd, 'npm', 'install', '--global', '--prefix', cwd, '--install-links', await gitUrl());
  await expectCommandsToWork(cwd, join(cwd, 'bin/snake-asic'));
});

test('npm start plays in a fresh clone', SLOW, async () => {
  await expectPlayable(await copyOfCheckout(), 'npm', 'start');
});
