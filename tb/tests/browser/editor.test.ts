// Change it, on the static site: edits, errors, values under the pointer, and designs that hang.

import { expect, test } from 'vitest';
import { challengesFor } from '../../../model/game/challenges.ts';
import { starterSources } from '../../../model/verilog/starter/files.ts';
import { projectOfChip } from '../../../tui/host/verilog-project.ts';
import { pathsOfName } from '../../../tui/page/edit/source-names.ts';
import {
  atStartOfEdit,
  cycle,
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

/** Moves the pointer on to the first `word` in sight, on the line that holds `line`. */
async function pointAt(page, line, word) {
  const { x, y } = await page
    .locator('.cm-line', { hasText: line })
    .first()
    .evaluate((element, word) => {
      element.scrollIntoView({ block: 'center' });
      const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
      while (!walker.nextNode().data.includes(word));
      const range = new Range();
      range.setStart(walker.currentNode, walker.currentNode.data.indexOf(word) + 1);
      return range.getBoundingClientRect().toJSON();
    }, word);
  await page.mouse.move(0, 0);
  await page.mouse.move(x, y + 6, { steps: 2 });
}

test('an edit runs; an error is marked on its line while the last good design runs on', async () => {
  const page = await playground();
  await page.click('#tab-change');
  await page.waitForSelector('.cm-line');
  expect(await page.locator('#files [role=tab]').count()).toBe(11);
  expect(page.site.asked.filter((name) => name.includes('yosys'))).toEqual([]);
  await moveApple(page);
  await atStartOfEdit(page);
  await showsCells(page, MOVED_APPLE);
  expect(await page.isVisible('#edited')).toBe(true);

  await edit(page, 'steering.v', 'wanted <= WEST;', 'wanted <= = WEST;');
  await shows(page, '#build-status', /^steering\.v:17: syntax error.* The last good design runs on\.$/);
  expect(await page.locator('.cm-line:has(.cm-lintRange-error)').textContent()).toContain('<= = WEST');
  await page.getByRole('tab', { name: 'debounce.v' }).click();
  expect([await page.textContent('#files .faulty'), await page.locator('.cm-lintRange-error').count()]).toEqual([
    'steering.v',
    0,
  ]);
  await page.click('[data-button=down]');
  await page.click('#step');
  await showsCells(page, '9,2 2,8 2,9');

  await page.click('#build-action');
  await page.keyboard.press('Control+z');
  await shows(page, '#build-status', 'Your Verilog is running');
  expect(await page.locator('.cm-lintRange-error, #files .faulty').count()).toBe(0);
  expect(page.site.asked.filter((name) => name.endsWith('core.wasm'))).toHaveLength(1);
});

test('while Yosys is fetched there is progress and the game goes on, and a failed fetch can be tried again', async () => {
  const page = await playground();
  page.site.refuses = (name) => name.endsWith('core.wasm');
  await moveApple(page);
  await shows(page, '#build-status', 'Yosys could not be fetched (HTTP 404)');
  page.site.refuses = () => false;
  const { promise: held, resolve: release } = withResolvers();
  await page.context().route('**/yosys.core.wasm', (route) => held.then(() => route.continue()));
  await page.click('#build-action');
  await page.waitForSelector('#build-progress:visible');
  await page.click('#pause');
  await eventually(() => cycle(page)).toBeGreaterThan(5_000_000);
  release();
  await atStartOfEdit(page);
  await showsCells(page, MOVED_APPLE);
});

function withResolvers() {
  let resolve = null;
  const promise = new Promise((given) => {
    resolve = given;
  });
  return { promise, resolve };
}

test('typing changes nothing but what is typed', async () => {
  const page = await playground();
  await edit(page, 'tt_um_snake.v', 'ui_in[3:0]),', 'ui_in[3:0]), ');
  await page.keyboard.type("\n.A({4'd0, 'b1}),");
  const lines = await page.locator('.cm-line').allTextContents();
  const at = lines.findIndex((line) => line.includes('.KEY('));
  expect(lines.slice(at, at + 2)).toEqual([expect.stringMatching(/^ {6}\.CLOCK_10/), "      .A({4'd0, 'b1}),"]);
});

test('the wrap-around challenge can be solved by its hint', async () => {
  const page = await playground('#chip=datasheet&tab=change');
  await page.click('button:text("Wrap the walls")');
  expect(await page.textContent('.cm-activeLine')).toContain('CHECK:');
  await edit(page, 'game_core.v', 'at_wall || segment', 'segment');
  await shows(page, '#build-status', 'Your Verilog is running');
  await page.click('#tab-look');
  await page.selectOption('#speed', 'max');
  await upload(page, '#open-script', { 'straight.stim': '# chip: datasheet\n7.6s end\n' });
  await eventually(() => cycle(page)).toBe(76_000_000);
  await showsCells(page, '3,7 0,8 1,8');
});

test('the pause challenge can be solved by its hint, and played with the Start button', async () => {
  const page = await playground();
  const pause = `reg was, paused; always @(posedge clk) begin was <= start; if (was && !start) paused <= !paused; end`;
  await edit(page, 'tt_um_snake.v', '.KEY(', '.start(ui_in[4]), .KEY(');
  await edit(page, 'snake_top.v', 'CLOCK_10,', 'CLOCK_10, start,');
  await edit(page, 'snake_top.v', '.game_tick(game_tick), .lfsr', '.game_tick(game_tick && !paused), .lfsr');
  await edit(page, 'snake_top.v', 'SW[0];', `SW[0]; ${pause}`);
  await atStartOfEdit(page);
  await page.click('[data-button=start]');
  await page.selectOption('#speed', 'max');
  await page.click('#pause');
  await eventually(() => cycle(page)).toBeGreaterThan(100_000_000);
  await showsCells(page, FIRST_PICTURE);
  await page.click('[data-button=start]');
  await shows(page, '#headline', 'Game over');
  await page.focus('.cm-content');
  expect(await page.textContent('#advice')).not.toContain('Press R');
});

test.each(['datasheet', 'silicon', 'arcade'])('each challenge of %s points at a line of its Verilog', async (chip) => {
  const files = starterSources(await projectOfChip(chip));
  for (const { file, near } of challengesFor(chip)) expect(files[file]).toContain(near);
});

test("with the clock stopped, pointing at a name shows its value in that file's module", async () => {
  const page = await playground('#chip=datasheet&tab=change');
  await pointAt(page, 'output reg  [ 7:0] head', 'head');
  await shows(page, '.signal-values', 'game_core.head = 0x28');
  await moveApple(page);
  await atStartOfEdit(page);
  await pointAt(page, 'else if (ate) food', 'food');
  await shows(page, '.signal-values', 'game_core.food = 0x92');
  await page.getByRole('tab', { name: 'spi_driver.v' }).click();
  await pointAt(page, '] state;', 'state');
  await shows(page, '.signal-values', /^spi_driver\.state = [A-Z]+$/);
});

test('a name stands for a signal in each instance of its module, whatever those are called', () => {
  const leaf = 'module leaf #(parameter N = 1) (input a); // module top\n wire q; endmodule';
  const top =
    'module top; wire q; leaf #(.N((2))) one (.a(q)); /* leaf no (); */ leaf two[1:0] (); other three (); endmodule module other; endmodule';
  const paths = ['q', 'one.q', 'one.bit[0].q', 'two[1].q', 'three.q', 'one.a'];
  const at = (text, before) => {
    const from = text.indexOf(before) + before.length;
    return pathsOfName(text, { from, to: from + 1 }, { leaf, top }, paths);
  };
  expect(at(leaf, 'wire ')).toEqual(['one.q', 'one.bit[0].q', 'two[1].q']);
  expect(at(top, 'wire ')).toEqual(['q']);
  expect(at(top, 'one (.')).toEqual([]);
});

test('Verilog that hangs Yosys can be stopped, and the next edit runs', async () => {
  const page = await playground();
  const endless = 'integer n; initial for (n = 0; n < 1; n = n) ;';
  await moveApple(page);
  await shows(page, '#build-status', 'Your Verilog is running');
  await edit(page, 'game_core.v', 'task start_move;', `${endless} task start_move;`);
  await page.waitForTimeout(1000);
  const before = await cycle(page);
  await eventually(() => cycle(page)).toBeGreaterThan(before);
  await page.click('#build-action:text("Stop")');
  await shows(page, '#build-status', 'Stopped');
  await edit(page, 'game_core.v', endless, ' ');
  await atStartOfEdit(page);
  await showsCells(page, MOVED_APPLE);
});

test('a board that hangs can be stopped, and gives way to the original', async () => {
  const page = await playground('#chip=datasheet&tab=look');
  await page.selectOption('#speed', '0.01');
  await page.workers()[0].evaluate(() => {
    setTimeout(() => {
      for (;;);
    }, 100);
  });
  await page.click('#trouble-action:text("Stop it")');
  await eventually(() => page.inputValue('#speed')).toBe('1');
  expect(await page.isVisible('#trouble')).toBe(false);
  await page.selectOption('#speed', '0.01');
  await page.click('[data-button=reset]');
  await showsCells(page, FIRST_PICTURE);
  await shows(page, '#registers', 'game_core');
});
