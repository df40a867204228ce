// `play --rtl` and `serve --rtl`, while the files are being edited.

import { cpSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cli, ROOT, scratch } from '../support/cli.ts';
import { connect, cycleShown, litCells, play, serve, step } from '../support/viewer.ts';

const top = (body) => `module tt_um_mine (
  input [7:0] ui_in, uio_in, input ena, clk, rst_n, output [7:0] uo_out, uio_out, uio_oe);
  assign uio_out = 0, uio_oe = 0;
${body}
endmodule
`;

/** Saves as many editors do: to another name, which then takes the file's place. */
function save(folder, name, text) {
  writeFileSync(join(folder, '.saving'), text);
  renameSync(join(folder, '.saving'), join(folder, name));
}

test('every kind of file that a design is made of reloads it, and an error leaves the last good one running', async () => {
  const cwd = scratch({ 'top.v': top('assign uo_out = 1;') });
  const client = await connect((await serve(['--rtl', '.'], cwd)).url);
  const shows = (value) => client.next('view', ({ pins, verilog }) => pins.uo_out === value && !verilog.error);
  const fails = (cause) => client.next('view', ({ verilog }) => cause.test(verilog.error));
  await shows(1);
  writeFileSync(join(cwd, 'top.v'), top('assign uo_out = 2;'));
  const { boardNumber } = await shows(2);

  save(cwd, 'top.v', top('assign uo_out = = 3;'));
  expect(await fails(/^top.v:4: /)).toMatchObject({ boardNumber, paused: false, pins: { uo_out: 2 } });
  save(cwd, 'top.v', top('assign uo_out = 2;'));
  expect(await shows(2)).toMatchObject({ boardNumber });

  save(cwd, 'top.v', top('`include "later/value.vh"'));
  await fails(/value.vh/);
  mkdirSync(join(cwd, 'later'));
  save(cwd, 'later/value.vh', 'assign uo_out = 4;');
  await shows(4);
  save(cwd, 'later/value.vh', 'part part (uo_out);');
  await fails(/part/);
  save(cwd, 'rom.hex', '05');
  save(
    cwd,
    'part.v',
    'module part (output [7:0] q); reg [7:0] rom [0:0]; initial $readmemh("rom.hex", rom); assign q = rom[0]; endmodule',
  );
  await shows(5);
  save(cwd, 'rom.hex', '06');
  await shows(6);

  save(cwd, 'other.v', top('wire [7:0] loose; assign uo_out = ui_in[0] ? 7 : loose;').replace('mine', 'other'));
  save(cwd, 'info.yaml', 'project:\n  top_module: tt_um_other\n  source_files: [../other.v]\n');
  mkdirSync(join(cwd, 'src'));
  const other = await shows(7);
  expect([other.chip, other.verilog.warnings.join()]).toEqual(['tt_um_other', expect.stringContaining('loose')]);
  rmSync(join(cwd, 'other.v'));
  await fails(/other.v/);
});

test('wide registers and one-hot states are shown, waved and run until', async () => {
  const cwd = scratch({
    'top.v': top(`localparam REST = 20'h1, WORK = 20'h400, DONE = 20'h8000;
      reg [19:0] state = REST;
      reg [71:0] wide = 72'hff_ffff_ffff_ffff_fff0;
      always @(posedge clk) if (rst_n) begin
        wide <= wide + 1;
        case (state) REST: state <= WORK; WORK: state <= DONE; DONE: state <= REST; endcase
      end
      assign uo_out = wide[71:64] ^ state[19:12];`),
  });
  const { send, next } = await connect((await serve(['--rtl', 'top.v'], cwd)).url);
  send(
    { type: 'inspect', on: true },
    { type: 'open', text: '', at: 0 },
    { type: 'until', signal: 'wide', value: '0x1' },
  );
  const { cycle, inspection } = await next('view', ({ paused, note }) => paused && note.startsWith('wide = '));
  expect(cycle).toBe(17);
  expect(inspection.machines).toMatchObject([{ states: ['REST', 'WORK', 'DONE'], codes: [1, 0x400, 0x8000] }]);
  expect(inspection.modules[0].registers).toContainEqual({ name: 'wide', width: 72, value: `0x${'0'.repeat(17)}1` });
  send({ type: 'waves', signals: ['wide'], from: 14, to: 16 });
  expect((await next('waves')).waves[0].changes).toEqual([
    [14, `0x${'f'.repeat(18)}`],
    [15, `0x${'0'.repeat(18)}`],
  ]);
});

test('a student makes the snake wrap, sees the same moment again without the crash, and has it recorded', async () => {
  const cwd = scratch({ 'wall.stim': '1s tap down\n6s end' });
  cpSync(join(ROOT, 'rtl'), join(cwd, 'rtl'), { recursive: true });
  const core = readFileSync(join(cwd, 'rtl/game_core.v'), 'utf8');
  const terminal = play(['--rtl', 'rtl', '--script', 'wall.stim', '--at', '5.2s', '--record', 'game.stim'], { cwd });
  await terminal.until(/tt_um_snake .*cycle 52,000,000.*GAME OVER/s);
  terminal.type('g');
  await terminal.until('the game is replayed');

  save(cwd, 'rtl/game_core.v', core.replace('endmodule', 'oops\nendmodule'));
  await terminal.until(/ERROR +rtl\/game_core.v:\d+: /);
  save(cwd, 'rtl/game_core.v', core.replace('at_wall || ', ''));
  await terminal.until(() => cycleShown(terminal) === 52_000_000 && litCells(terminal.picture).split(' ').length === 3);
  terminal.type('x');
  await terminal.until('▼▼');
  await step(terminal, 'a.');
  terminal.type('x');
  await terminal.until(() => !terminal.text.includes('◀◀'));
  const { picture } = terminal;
  terminal.type('q');
  expect(await terminal.exit).toMatchObject({ exitCode: 0 });
  expect(readdirSync(cwd)).toEqual(['game.stim', 'rtl', 'wall.stim']);
  const { stdout } = await cli(['run', 'game.stim', '--rtl', 'rtl', '--json'], { cwd });
  expect(JSON.parse(stdout).picture).toEqual(picture);
});

test('Verilog that is wrong from the start is refused, and a recording may not replace a source', async () => {
  const cwd = scratch({ 'bad.v': top('assign = 1;'), 'good.v': top('assign uo_out = 1;') });
  for (const [args, cause] of [
    [['--rtl', 'bad.v'], 'bad.v:4: '],
    [['--rtl', 'good.v', '--record', 'good.v'], 'also an input'],
  ]) {
    const terminal = play(args, { cwd });
    expect(await terminal.exit).toMatchObject({ exitCode: 2 });
    expect(terminal.output).toContain(cause);
  }
});
