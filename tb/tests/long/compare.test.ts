// `compare` on faults that are hard to reach, on designs that are the same chip, and against Icarus.

import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { expect, test } from 'vitest';
import { elaborate } from '../../../model/verilog/elaborate.ts';
import { projectOfChip } from '../../../tui/host/verilog-project.ts';
import { compareProject, outcomesOf, titlesOf } from '../compare/comparing.ts';
import { editedChip, projectOf } from '../compare/projects.ts';
import { cli, scratch } from '../support/cli.ts';

test.for([
  ['a hundred apples', 'datasheet', ['bcd_score.v', "units != 4'd9", "units != 4'd8"], 'past 99'],
  ['three keys at once', 'silicon', ['steering.v', 'if (!keys[1])', "if (!keys[1] && keys != 4'b0100)"], 'chords'],
  ['a reset', 'datasheet', ['game_core.v', "      ate       <= 1'b0;\n", ''], 'a reset at any moment'],
  [
    'an unused input',
    'datasheet',
    ['tt_um_snake.v', 'ui_in[3:0]', "ui_in[3:0] & {3'b111, ui_in[6]}"],
    'the unused inputs',
  ],
  [
    'one cycle in 255',
    'datasheet',
    ['game_core.v', 'if (ate) food', "if (ate && lfsr != 8'hf1) food"],
    'an apple at any moment',
  ],
  [
    'an apple as the timer expires',
    'datasheet',
    ['game_timer.v', 'if (shorten)', 'if (shorten && !game_tick)'],
    'an apple at any moment',
  ],
  ['a short press at power-on', 'silicon', ['debounce.v', "PRESSED ? 1'b0", "PRESSED ? 1'b1"], 'keys at power-on'],
  ['an apple on a beat', 'arcade', ['jukebox.v', 'else if (ate)', 'else if (ate && !beat)'], 'an apple on a beat'],
  ['eighty apples in hard mode', 'arcade', ['spawner.v', "score < 8'h80", "score < 8'h82"], 'hard mode'],
])('a fault that needs %s is found', async ([, chip, edit, foundBy]) => {
  const { differences } = await compareProject(await editedChip(chip, edit), chip);
  expect(differences).toMatchObject([{ foundBy }]);
});

test('a fault that no scenario reaches is found by the random games, and the same again with the same seed', async () => {
  const edit = [
    'game_core.v',
    'wire at_wall =',
    "wire at_wall = head == 8'hc3 && heading == WEST && food[1:0] == 2'd2 && first[0] ? 1'b1 :",
  ];
  const project = await editedChip('datasheet', edit);
  const [one, other] = [
    await compareProject(project, 'datasheet', { games: 5000 }),
    await compareProject(project, 'datasheet', { games: 5000 }),
  ];
  expect(one.differences).toMatchObject([{ foundBy: 'random games' }]);
  expect(other).toEqual(one);
});

test('the silicon build shows its errata as nine differences', async () => {
  const comparison = await compareProject(await projectOfChip('silicon'));
  const titles = Object.fromEntries(comparison.differences.map(({ erratum, title }) => [erratum.name, title]));
  expect(titles).toEqual({
    E1: expect.stringMatching(/^after the first move.*only their timing differs/),
    E2: expect.stringMatching(/straight on.*your refresh ends 163840 cycles .* later$/),
    E3: expect.stringMatching(/^after the snake bites itself: the chip lights every LED/),
    E4: expect.stringMatching(/^after apple 1: the food is at/),
    E5: expect.stringMatching(/^after move/),
    E6: expect.stringMatching(/yours sends a refresh and the chip does not$/),
    E7: expect.stringMatching(/^after apple \d+: yours also lights the LEDs? .*, 8\)$/),
    E8: 'after an apple at a score of 99: the score is A0 in yours, 99 in the chip',
    E9: expect.stringMatching(/^at power-on: the chip draws a new picture, and yours sends the panel nothing/),
  });
  expect(comparison.otherChip).toBe('silicon');
});

test('half an erratum is a difference, but is not called that erratum', async () => {
  const comparison = await compareProject(await editedChip('datasheet', ['game_timer.v', 'if (shorten)', "if (1'b0)"]));
  expect(comparison.verdict).toBe('DIFFERS');
  expect(comparison.summary).not.toContain('exactly');
});

test('Verilog that differs only in its timing is told so', async () => {
  const comparison = await compareProject(
    await editedChip('datasheet', ['spi_driver.v', 'state <= HOLD;', 'state <= RISE;']),
  );
  expect(titlesOf(comparison)).toHaveLength(1);
  expect(comparison.summary).toContain('the pictures and scores are the same, and only their timing differs');
});

test('the arcade chip is recognised', async () => {
  expect((await compareProject(await projectOfChip('arcade'))).summary).toContain('use --chip arcade');
});

async function throughYosys(commands) {
  const { files } = await elaborate(await projectOfChip('datasheet'), [...commands, 'write_verilog -noattr out.v']);
  return projectOf(files['out.v'], 'tt_um_snake');
}

test.for([
  ['renamed', () => throughYosys(['proc', 'flatten', 'rename -hide w:* x:* %d', 'opt_clean -purge'])],
  [
    're-encoded',
    () => editedChip('datasheet', ['spi_driver.v', /WAIT = 3'd0(.*)DONE = 3'd5/, "WAIT = 3'd7$1DONE = 3'd0"]),
  ],
  ['synthesized', () => throughYosys(['synth -flatten -noabc', 'opt_clean -purge'])],
])('the same chip, %s, does not differ', async ([, project]) => {
  // A netlist of gates is slow, so each plays only until it is past the first timed move and some crashes.
  const stop = new AbortController();
  const onProgress = ({ cycles }) => cycles > 50_000_000 && stop.abort();
  const comparison = await compareProject(await project(), 'datasheet', { signal: stop.signal, onProgress });
  expect(comparison).toMatchObject({ verdict: 'NO DIFFERENCE FOUND', differences: [] });
  expect(outcomesOf(comparison)).toMatchObject({ bounce: 'same', eating: 'same', 'a timed move': 'same' });
});

function folderWith({ sources, files }) {
  const cwd = scratch();
  mkdirSync(join(cwd, 'src'));
  for (const path of sources) writeFileSync(join(cwd, 'src', basename(path)), files[path]);
  return cwd;
}

test('a chip is PROVED but for the pin that is ignored', async () => {
  const cwd = folderWith(await editedChip('silicon', ['tt_um_snake.v', "8'h0f", "8'h8f"]));
  const { status, stdout } = await cli(['compare', 'src', '--chip', 'silicon', '--ignore', 'uio_oe[7]'], { cwd });
  expect(stdout).toMatch(/^PROVED: Your Verilog is the silicon chip.*Not compared: uio_oe\[7\]/ms);
  expect(status).toBe(0);
});

test('a fault that no game can reach is neither PROVED nor DIFFERS', async () => {
  const cwd = folderWith(await editedChip('datasheet', ['game_core.v', 'default: ;', 'default: state <= IDLE;']));
  const { status, stdout } = await cli(['compare', 'src', '--time', '0'], { cwd });
  expect(stdout).toMatch(/^NO DIFFERENCE FOUND: .*game_core\.state: from state = 1[1-5]/ms);
  expect(status).toBe(0);
});

test('Icarus finds each saved script to differ, on the same cycle', async () => {
  const cwd = folderWith(
    await editedChip(
      'datasheet',
      ['game_core.v', "16'hffff", "16'h5555"],
      ['steering.v', 'if (!keys[1])', "if (!keys[1] && keys != 4'b0100)"],
      ['tt_um_snake.v', 'ui_in[3:0]', "ui_in[3:0] & {3'b111, ui_in[6]}"],
    ),
  );
  const { differences } = JSON.parse((await cli(['compare', 'src', '--json', '--save', 'found'], { cwd })).stdout);
  expect(differences.length).toBeGreaterThanOrEqual(3);
  for (const { file, story } of differences) {
    const { status, stdout } = await cli(['cosim', file, '--rtl', 'src'], { cwd });
    expect(stdout).toContain(`cycle ${story.cycle} `);
    expect(status).toBe(1);
  }
});
