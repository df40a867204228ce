// Edits are never lost: storage, links, and projects that are downloaded and opened.

import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { cli, scratch } from '../support/cli.ts';
import {
  atStartOfEdit,
  chooseChip,
  download,
  edit,
  eventually,
  FIRST_PICTURE,
  MOVED_APPLE,
  moveApple,
  playground,
  shows,
  showsCells,
  upload,
  withBrowser,
} from '../support/page.ts';

withBrowser();

const CLIPBOARD = { permissions: ['clipboard-read', 'clipboard-write'] };

const tabs = (page, kind = '') => page.locator(`#files button${kind}`).allTextContents();
const editedTabs = (page) => eventually(() => tabs(page, '.edited'));
const linkTo = (files) => `#chip=datasheet&tab=change&verilog=${gzipSync(JSON.stringify(files)).toString('base64url')}`;

/** The texts of a zipped project, by their paths within its folder. */
function unzipped({ bytes }) {
  return Object.fromEntries(
    Object.entries(unzipSync(bytes)).map(([path, data]) => [path.replace(/^[^/]+\//, ''), strFromU8(data)]),
  );
}

const zipped = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([path, text]) => [path, strToU8(text)])));

test('edits outlast a reload, a change of chip and another tab, and go only when the user agrees', async () => {
  const page = await playground();
  await moveApple(page);
  await chooseChip(page, 'arcade');
  await eventually(() => tabs(page)).toContain('jukebox.v');
  await editedTabs(page).toEqual([]);
  await chooseChip(page, 'datasheet');
  await editedTabs(page).toEqual(['game_core.v']);

  const second = await page.context().newPage();
  await second.goto(page.site.url);
  await edit(second, 'steering.v', 'Remembers', 'Keeps');
  await second.close();
  await editedTabs(page).toEqual(['game_core.v', 'steering.v']);

  await page.reload();
  await showsCells(page, MOVED_APPLE);
  expect([await page.isVisible('#welcome'), await page.textContent('#clock')]).toEqual([true, 'stopped']);
  await page.click('#tab-change');
  await page.click('#revert');
  await page.keyboard.press('Escape');
  await editedTabs(page).toEqual(['game_core.v', 'steering.v']);
  await page.selectOption('#speed', '0.01');
  await page.click('#revert');
  await page.click('dialog button:text-is("Replace")');
  await editedTabs(page).toEqual([]);
  await showsCells(page, FIRST_PICTURE);
});

test('a browser that stores nothing says so, and keeps the edits while the page lasts', async () => {
  const prepare = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException('full', 'QuotaExceededError');
    };
  };
  const page = await playground('', { prepare });
  await moveApple(page);
  await shows(page, '#notice', 'will not store your edits');
  await chooseChip(page, 'arcade');
  await chooseChip(page, 'datasheet');
  await editedTabs(page).toEqual(['game_core.v']);
});

test("a link carries the edits, and asks before it replaces another's", async () => {
  const teacher = await playground('', CLIPBOARD);
  await moveApple(teacher);
  await teacher.click('#share');
  await shows(teacher, '#notice', 'copied');
  const { hash } = new URL(await teacher.evaluate(() => navigator.clipboard.readText()));
  expect(hash.length).toBeLessThan(4000);
  await teacher.close();

  const student = await playground();
  await edit(student, 'steering.v', 'Remembers', 'Keeps');
  await student.goto(student.site.url + hash);
  await student.click('button:text("Keep mine")');
  await eventually(() => student.url()).toBe(student.site.url);
  await editedTabs(student).toEqual(['steering.v']);
  await student.goto('about:blank');
  await student.goto(student.site.url + hash);
  const mine = await download(student, 'button:text("Download mine")');
  expect(unzipped(mine)['src/steering.v']).toContain('// Keeps the direction');
  await editedTabs(student).toEqual(['game_core.v']);
  await atStartOfEdit(student);
  await showsCells(student, MOVED_APPLE);
});

test('a bad link is explained and changes nothing, and names and Verilog from a link stay text', async () => {
  const page = await playground('#chip=datasheet&tab=change');
  for (const [fragment, cause] of [
    [linkTo([['a.v', 'module a; endmodule']]).slice(0, -9), 'damaged or cut short'],
    ['#chip=arkade', 'did you mean "arcade"?'],
    [linkTo([['../a.v', '']]), '"../a.v" cannot be the name of a file'],
    [linkTo({ a: 1 }), 'damaged'],
    [linkTo([['unknown.v']]), 'not text'],
    [linkTo([['a.v', ' '.repeat(20_000_000)]]), 'over 2 MB'],
  ]) {
    await page.goto(page.site.url + fragment);
    await shows(page, '#notice', cause);
    expect(await tabs(page)).toHaveLength(11);
  }
  const markup = '<img src=x onerror=document.title=1>';
  await page.goto(page.site.url + linkTo([[`${markup}.v`, `module tt_um_snake;\n${markup}\nendmodule`]]));
  await shows(page, '#build-status', `${markup}.v:2: syntax error`);
  expect(await tabs(page)).toEqual([`${markup}.v`]);
  expect(await page.locator('img[src]').count()).toBe(0);
});

test.each(['datasheet', 'silicon', 'arcade'])(
  '%s downloads as `new` writes it, and opens again as that chip',
  async (chip) => {
    const cwd = scratch();
    await cli(['new', 'mine', '--chip', chip], { cwd });
    const entries = readdirSync(join(cwd, 'mine'), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const paths = entries.map(({ parentPath, name }) => join(parentPath, name));
    const written = Object.fromEntries(
      paths.map((path) => [relative(join(cwd, 'mine'), path), readFileSync(path, 'utf8')]),
    );
    const page = await playground(`#chip=${chip}&tab=change`);
    await page.waitForSelector('.cm-line');
    const title = await page.textContent('#chip-title');
    const project = await download(page, '#download');
    expect(unzipped(project)).toEqual(written);

    await chooseChip(page, chip === 'arcade' ? 'silicon' : 'arcade');
    await upload(page, '#open-project', { [project.name]: project.bytes });
    await shows(page, '#notice', 'Opened');
    expect([await page.textContent('#chip-title'), await page.isDisabled('#revert')]).toEqual([title, true]);
  },
);

test('broken Verilog downloads whole and opens again, and so does a loose file saved on Windows', async () => {
  const page = await playground();
  await edit(page, 'snake_top.v', 'steering steering (', '/* steering steering (');
  const project = await download(page, '#download');
  const files = unzipped(project);
  expect(Object.keys(files).filter((path) => path.endsWith('.v') && path.startsWith('src/'))).toHaveLength(11);

  const other = await playground('#chip=datasheet&tab=change');
  await other.waitForSelector('.cm-line');
  for (const [picked, cause] of [
    [{ 'a.zip': 'not a zip' }, 'is not a zip file'],
    [{ 'a.zip': zipped({ 'notes.txt': '' }) }, 'no .v or .sv file'],
    [{ 'a.zip': zipped({ 'a.v': ' '.repeat(20_000_000) }) }, 'holds more than'],
  ]) {
    await upload(other, '#open-project', picked);
    await shows(other, '#notice', cause);
  }
  await upload(other, '#open-project', { 'project.zip': project.bytes });
  await editedTabs(other).toEqual(['snake_top.v']);
  const windows = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  await upload(other, '#open-project', {
    'snake_top.v': windows(files['src/snake_top.v'].replace('/* ', '')),
    'game_core.v': windows(files['src/game_core.v'].replace("8'h37", "8'h92")),
  });
  await other.click('dialog button:text-is("Replace")');
  await editedTabs(other).toEqual(['game_core.v']);
  await atStartOfEdit(other);
  await showsCells(other, MOVED_APPLE);
});

test.each([
  ['its own folder', {}, "8'h5a"],
  [
    'a folder of data',
    { 'data/rom.hex': '5a' },
    'rom[0]; reg [7:0] rom[0:1]; initial $readmemh("../data/rom.hex", rom)',
  ],
])("another's project that names %s runs, and runs again from its download", async (_, data, output) => {
  const ports = 'input clk, rst_n, ena, input [7:0] ui_in, uio_in, output [7:0] uo_out, uio_out, uio_oe';
  const files = {
    'info.yaml': 'project:\n  top_module: tt_um_other\n  source_files: [top.v]\n',
    'src/top.v': `module tt_um_other (${ports});\n\`include "../src/body.vh"\nendmodule\n`,
    'src/body.vh': `assign uio_out = 0, uio_oe = 0, uo_out = ${output};\n`,
    ...data,
  };
  let zip = zipped(Object.fromEntries(Object.entries(files).map(([path, text]) => [`other-main/${path}`, text])));
  for (let round = 0; round < 2; round++) {
    const page = await playground('#chip=datasheet&tab=change');
    await page.waitForSelector('.cm-line');
    await upload(page, '#open-project', { 'other.zip': zip });
    await shows(page, '#build-status', 'Your Verilog is running');
    zip = (await download(page, '#download')).bytes;
    await page.click('#tab-look');
    await shows(page, '#wave-names [title=uo_out] b', '0x5a');
    await page.close();
  }
});
