// From the paths that a user gives to one project.

import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { configurationOf } from '../../../model/game/chips.ts';
import { memoryFileSystem, resolveProject } from '../../../model/verilog/resolve/resolve.ts';
import { projectOfChip, RTL_FOLDER, readProject } from '../../../tui/host/verilog-project.ts';
import { scratch } from '../support/cli.ts';
import { PORTS } from '../support/cosim.ts';

const chip = (name, body = '', parameters = '') => `module ${name} ${parameters} (${PORTS});\n${body}\nendmodule\n`;
const part = (name, body = '') => `module ${name} (input a);\n${body}\nendmodule\n`;
const info = (top, ...files) => `project:\n  top_module: "${top}"\n  source_files: [${files}]\n`;
const resolve = (files, request = {}) => resolveProject(memoryFileSystem(files), { paths: ['.'], ...request });

describe('an info.yaml', () => {
  const FILES = {
    'p/info.yaml': `\ufeff${info('tt_um_a', 'top.v', 'core.v')}`,
    'p/src/top.v': chip('tt_um_a', 'core c (clk);'),
    'p/src/core.v': part('core'),
    'p/src/core_old.v': part('core', 'wire stale;'),
    'p/src/other.v': chip('tt_um_b'),
  };

  test.for(['p', 'p/', 'p/src', './p/src/.', 'p/info.yaml'])('lists the files of %s', async (path) => {
    expect(await resolve(FILES, { paths: [path] })).toMatchObject({
      top: 'tt_um_a',
      sources: ['p/src/top.v', 'p/src/core.v'],
      inputs: expect.arrayContaining(['p/info.yaml']),
    });
  });

  test.for([
    [info('tt_um_a', 'top.v'), 'top.v:2: unknown module core, which is in p/src/core.v; add it to source_files'],
    [info('tt_um_a', 'gone.v'), 'lists gone.v, but there is no p/src/gone.v'],
    [info('tt_um_a', 'src/top.v'), 'no p/src/src/top.v; leave out src/'],
    [info('tt_um_c', 'top.v'), 'no module "tt_um_c", which p/info.yaml names; did you mean "tt_um_a"?'],
    [info('', 'top.v'), 'has no top_module'],
    ['project:\n  wokwi_id: 1\n', 'has no list of source_files'],
    ['project: [\n', 'is not valid YAML'],
  ])('is refused if it is %j', async ([text, message]) => {
    await expect(resolve({ ...FILES, 'p/info.yaml': text }, { paths: ['p'] })).rejects.toThrow(message);
  });
});

describe('the top module', () => {
  test("is the outermost with Tiny Tapeout's ports, whatever testbench or board is round it", async () => {
    const { top, sources } = await resolve({
      'inner.v': chip('tt_um_snake'),
      'outer.v': chip('mine', 'tt_um_snake #(1) core (.*); // tt_um_old old ();'),
      'tb.v': '`include "outer.v"\nmodule tb; mine dut (); endmodule',
      'fpga.v': 'module board (input [7:0] ui_in, output [7:0] uo_out); mine dut (); endmodule',
      'bench.v': 'module tt_um_bench; mine dut (); `include "tasks.v"\nendmodule',
      'tasks.v': 'task press; endtask',
    });
    expect([top, sources]).toEqual(['mine', ['inner.v', 'outer.v']]);
  });

  test.for([
    [['mine/top.v', 'rtl'], 'tt_um_mine'],
    [['rtl', 'mine'], 'tt_um_mine'],
    [['rtl/top.v', 'mine/top.v'], 'tt_um_mine'],
    [['.'], 'tt_um_snake'],
  ])('of %j is %s', async ([paths, top]) => {
    const files = { 'mine/top.v': chip('tt_um_mine'), 'rtl/top.v': chip('tt_um_snake') };
    expect((await resolve(files, { paths, chip: configurationOf() })).top).toBe(top);
  });

  test("of several is the chip's, or the one asked for", async () => {
    const files = { 'a.v': chip('tt_um_snake'), 'b.v': chip('tt_um_snake_arcade') };
    expect((await resolve(files, { chip: configurationOf('arcade') })).sources).toEqual(['b.v']);
    expect((await resolve(files, { chip: configurationOf('arcade'), top: 'tt_um_snake' })).sources).toEqual(['a.v']);
    await expect(resolve(files)).rejects.toThrow(
      '2 top modules (tt_um_snake, tt_um_snake_arcade); choose one with --top',
    );
  });
});

describe('of two files that declare one module', () => {
  const FILES = {
    'top.v': chip('tt_um_a', 'core c (clk);'),
    'core.v': part('core'),
    'new/core.v': part('core', 'wire w;'),
  };

  test('neither is guessed', async () => {
    await expect(resolve(FILES)).rejects.toThrow('both core.v and new/core.v declare core');
  });

  test('the one that is named wins', async () => {
    expect((await resolve(FILES, { paths: ['new/core.v', '.'] })).sources).toEqual(['new/core.v', 'top.v']);
  });

  test('the one that is needed anyway wins, and a copy does no harm', async () => {
    expect((await resolve({ ...FILES, 'top.v': FILES['top.v'] + part('core', ';') })).sources).toEqual(['top.v']);
    expect((await resolve({ ...FILES, 'new/core.v': part('core') })).sources).toEqual(['core.v', 'top.v']);
  });

  test('a macro may choose', async () => {
    const files = {
      ...FILES,
      'core.v': `\`ifndef NEW\n${part('core')}\`endif`,
      'new/core.v': `\`ifdef NEW\n${part('core')}\`endif`,
    };
    expect((await resolve(files)).sources).toEqual(['core.v', 'top.v']);
    expect((await resolve(files, { defines: { NEW: '1' } })).sources).toEqual(['new/core.v', 'top.v']);
  });
});

test('macros and packages come before what needs them', async () => {
  const { sources } = await resolve({
    'a.v': chip('tt_um_a', 'import b::*; `CORE c (clk); wire [`WIDTH:0] w;'),
    'b.sv': 'package b; localparam B = c::C; endpackage',
    'c.sv': 'package c; localparam C = 1; endpackage',
    'defaults.v': '`ifndef WIDTH\n`define WIDTH 8\n`endif',
    'named.v': `\`define CORE core\n${part('unused')}`,
    'settings.v': '`define WIDTH 4',
    'z.v': part('core'),
  });
  expect(sources).toEqual(['settings.v', 'defaults.v', 'named.v', 'c.sv', 'b.sv', 'a.v', 'z.v']);
});

test('a file that is included is not compiled twice, nor outside its module', async () => {
  const { sources, files } = await resolve({
    'info.yaml': info('tt_um_a', 'core.v', 'top.v', 'widths.v', 'unless.v'),
    'src/top.v': `\`include "../src/core.v"\n\`ifdef SIM\n\`include "unless.v"\n\`endif\n${chip('tt_um_a', '`include "widths.v"')}`,
    'src/core.v': `\ufeff${part('core')}`,
    'src/widths.v': 'localparam W = 1;',
    'src/unless.v': part('unless'),
  });
  expect(sources).toEqual(['src/top.v', 'src/unless.v']);
  expect(files['src/core.v']).toBe(part('core'));
});

test('data is found beside the source, the project, src and test, however its name gets there', async () => {
  const rom = 'module rom #(parameter FILE = "") (input a); initial $readmemh(FILE, m); endmodule';
  const body = `rom #("a.hex") a (); rom #(.FILE(\`B)) b (); rom #("../data/c.hex") c (); rom #("d.hex") d ();
    rom #({"../data/", "e.hex"}) e (); initial $dumpfile("big.vcd");`;
  const data = ['p/src/a.hex', 'p/data/b.hex', 'p/data/c.hex', 'p/test/d.hex', 'p/data/e.hex', 'p/f.hex'];
  const { files } = await resolve(
    {
      'p/src/top.v': `\`define B "data/b.hex"\n${chip('tt_um_a', body, '#(parameter F = "")')}${rom}`,
      'p/src/big.vcd': '',
      ...Object.fromEntries(data.map((path) => [path, '00'])),
    },
    { paths: ['p/src'], parameters: { F: 'f.hex' } },
  );
  expect(Object.keys(files).sort()).toEqual([...data, 'p/src/top.v'].sort());
});

describe('parameters', () => {
  const files = {
    'a.v': chip('tt_um_a', 'localparam L = 1; parameter P = 1, Q = 2;', '#(parameter [0:0] SILICON = 0)'),
  };

  test('only silicon asks for one, and only if the top has it', async () => {
    expect((await resolve(files, { chip: configurationOf('datasheet') })).parameters).toEqual({});
    expect((await resolve(files, { chip: configurationOf('silicon') })).parameters).toEqual({ SILICON: '1' });
    expect((await resolve({ 'a.v': chip('tt_um_a') }, { chip: configurationOf('silicon') })).parameters).toEqual({});
  });

  test("the user's come last", async () => {
    const parameters = { SILICON: '0', Q: "8'h0c" };
    expect((await resolve(files, { chip: configurationOf('silicon'), parameters })).parameters).toEqual(parameters);
  });

  test.for([
    [{ parameters: { L: '1' } }, 'tt_um_a has no parameter "L"'],
    [{ parameters: { P: '1); initial $stop' } }, 'is no value for P'],
    [{ parameters: { P: 'false' } }, 'set P to 1 or 0'],
    [{ parameters: { P: 'ON' } }, 'set P to 1 or 0'],
    [{ parameters: { P: 'a"b' } }, 'is no value for P'],
    [{ defines: { 'A B': '1' } }, "is not a macro's name"],
    [{ defines: { A: '1\nmodule' } }, 'must be one line'],
  ])('%j is refused', async ([request, message]) => {
    await expect(resolve(files, request)).rejects.toThrow(message);
  });
});

test('what is too large, or includes itself, is over quickly', async () => {
  await expect(resolve({ 'a.v': ' '.repeat(2 ** 24 + 1) })).rejects.toThrow('larger than a source may be, 16 MB');
  const files = { 'a.v': `\`include "a.v"\n\`include "a.v"\n${chip('tt_um_a')}` };
  expect((await resolve(files)).sources).toEqual(['a.v']);
});

test('a long chain of files that need each other is put in order', async () => {
  const link = (n) => [`m${n}.v`, `\`define M${n}\n${part(`m${n}`, `\`M${n + 1}`)}`];
  const files = Object.fromEntries(Array.from({ length: 3000 }, (_, n) => link(n)));
  const { sources } = await resolve({ ...files, 'top.v': chip('tt_um_a', '`M0') });
  expect([sources.length, sources[0], sources[2999]]).toEqual([3001, 'm2999.v', 'm0.v']);
});

test('on a disk, a link that loops is followed once', async () => {
  const folder = scratch({ 'top.v': chip('tt_um_a') });
  symlinkSync('.', join(folder, 'again'));
  symlinkSync('nowhere', join(folder, 'broken.v'));
  expect((await readProject([folder])).sources).toEqual([join(folder, 'top.v')]);
});

test('a link to src, and a path that goes up from a link, lead to the project', async () => {
  const [project, elsewhere] = [scratch({ 'info.yaml': info('tt_um_a', 'a.v') }), scratch({ 'b.v': chip('tt_um_b') })];
  mkdirSync(join(project, 'src'));
  for (const name of ['a', 'c']) writeFileSync(join(project, `src/${name}.v`), chip(`tt_um_${name}`));
  symlinkSync(join(project, 'src'), join(elsewhere, 'link'));
  for (const path of ['link', 'link/..']) expect((await readProject([`${elsewhere}/${path}`])).top).toBe('tt_um_a');
});

test("each of the package's chips has only its own files, and a folder that lacks some says where they are", async () => {
  const namesOf = async (name) => (await projectOfChip(name)).sources.map((path) => basename(path));
  expect(await namesOf('datasheet')).toHaveLength(11);
  expect(await namesOf('arcade')).toContain('spi_driver.v');
  expect(await namesOf('arcade')).not.toContain('game_core.v');
  await expect(readProject([join(RTL_FOLDER, 'arcade')])).rejects.toThrow(/which is in .*rtl\/\w+\.v.*give the folder/);
});
