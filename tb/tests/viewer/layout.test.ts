import { expect, test } from 'vitest';
import { chipOf, getChip } from '../../../model/game/chips.ts';
import { CHIP_NAMES, InputError } from '../../../model/index.ts';
import { BoardHistory, blankScript } from '../../../model/session/board-history.ts';
import { bindingsFor } from '../../../model/session/keys.ts';
import { parseMessage } from '../../../model/session/protocol.ts';
import { RunControl } from '../../../model/session/run-control.ts';
import { drawScreen } from '../../../tui/viewer/screen-layout.ts';
import { TextGrid } from '../../../tui/viewer/text-grid.ts';
import { firstState } from '../../../tui/viewer/viewer-state.ts';
import { counterChip, crowdedChip, noRegisters } from '../support/session.ts';
import { viewFrom, viewOf } from '../support/viewer.ts';

const WIDTHS = [1, 19, 20, 35, 63, 64, 80, 101, 102, 250];
const HEIGHTS = [1, 12, 13, 17, 18, 21, 24, 31, 32, 37, 39, 70];
const DIALOGS = [
  { kind: 'help' },
  { kind: 'messages' },
  { kind: 'question', about: 'until', text: '' },
  { kind: 'chip', choice: 0 },
];
const SCREENS = [{}, { inspector: true }, ...DIALOGS.map((dialog) => ({ dialog }))];
const VIEWS = {
  ...Object.fromEntries(CHIP_NAMES.map((name) => [name, viewOf(name)])),
  'no registers': viewOf(noRegisters()),
  'hundreds of registers': viewOf(crowdedChip(), 150),
  'a large memory': viewOf(counterChip(1024), 150),
};

function draw(width, height, view, screen) {
  const grid = new TextGrid(width, height);
  drawScreen(grid, { ...firstState(view, false), xray: true, ...screen }, { colour: true });
  return grid.symbols.join('').replace(new RegExp(`.{${width}}`, 'gu'), '$&\n');
}

/** Whether the first box on the screen has all four of its corners. */
function hasWholeBox(text) {
  const lines = text.split('\n');
  const top = lines.find((line) => line.includes('╭')) ?? '';
  return lines.some((line) => line[top.indexOf('╭')] === '╰' && line[top.indexOf('╮')] === '╯');
}

test.for(Object.keys(VIEWS))('on %s, a window of any size shows the whole panel or asks for more room', (name) => {
  for (const [width, height] of WIDTHS.flatMap((width) => HEIGHTS.map((height) => [width, height]))) {
    for (const inspector of [false, true]) {
      const text = draw(width, height, VIEWS[name], { inspector });
      const fits = inspector ? width >= 64 && height >= 18 : width >= 20 && height >= 13;
      expect([hasWholeBox(text), text.startsWith('M')], text).toEqual([fits, !fits]);
    }
  }
});

test.for(Object.keys(VIEWS))('on %s, the help lists every key at 80×24', (name) => {
  const view = { ...VIEWS[name], verilog: { warnings: [] } };
  const text = draw(80, 24, view, { dialog: { kind: 'help' } });
  expect(hasWholeBox(text), text).toBe(true);
  for (const { label, help } of bindingsFor(view, 'terminal')) {
    expect(text.replace(/ +/g, ' ')).toContain(` ${label} ${help.split(' ')[0]}`);
  }
});

test.for(['terminal', 'page'])('no key has two meanings in the %s', (face) => {
  const keys = bindingsFor({ ...VIEWS['no registers'], verilog: {} }, face).flatMap(({ keys }) => keys);
  expect(keys).toEqual([...new Set(keys)]);
});

test('the first screen points to the arcade chip, and one with no game shows its pins', () => {
  expect(draw(80, 24, VIEWS.datasheet)).toMatch(/c +the arcade chip.*q +quit/s);
  expect(draw(80, 24, VIEWS['no registers'])).toMatch(/ui_in +(● ){8}ff.*uo_out +(○ ){8}00.*q +quit/s);
});

test('the keys of spare inputs are hinted at only if the design reads one', () => {
  expect(draw(80, 24, VIEWS['no registers'])).toMatch(/6-9 +ui_in\[4\].*l +hold a button.*q +quit/s);
  expect(draw(80, 24, viewOf(chipOf(getChip('arcade').design)))).not.toContain('6-9');
});

test('the choice of chip fits the window, however long the name of the top module', () => {
  const view = { ...VIEWS.datasheet, chips: [`tt_um_${'long_'.repeat(12)}`, ...CHIP_NAMES] };
  expect(draw(80, 24, view, { dialog: { kind: 'chip', choice: 0 } })).toMatch(
    /long_… +your own.*obstacles and sound +│/s,
  );
});

test('a design that sends no SPI word leaves their room to its memories and states', () => {
  const view = VIEWS['hundreds of registers'];
  const statesShown = (words) =>
    draw(80, 24, { ...view, inspection: { ...view.inspection, words } }, { inspector: true }).match(/PHASE_/g).length;
  expect(statesShown([])).toBeGreaterThan(2 * statesShown([0x0c01]));
  const { inspection, ...rest } = VIEWS['a large memory'];
  const silent = { ...rest, inspection: { ...inspection, words: [] } };
  expect(draw(84, 24, silent, { inspector: true })).toMatch(/ 0( [\da-f]{6}){8}/);
});

test('of a machine with too many states the present one is shown, and every register can be scrolled to', () => {
  const view = VIEWS['hundreds of registers'];
  const screens = Array.from({ length: 200 }, (_, n) => draw(80, 24, view, { inspector: true, scroll: 2 * n }));
  expect(screens[0]).toMatch(/ PHASE_150 .*Registers/s);
  expect(screens[0]).not.toContain('PHASE_0 ');
  for (let n = 0; n < 100; n++) expect(screens.slice(-60).join('')).toContain(`a_register_with_a_long_name_${n} `);
});

test.for(CHIP_NAMES)('the schema passes every view of a game on the %s chip, in the middle of a move too', (chip) => {
  const control = new RunControl(new BoardHistory(blankScript(getChip(chip))));
  control.buttons.autopilot = true;
  for (let move = 0; move < 40; move++) {
    for (const unit of ['move', ...new Array(8).fill('state')]) {
      Array.from(control.step(unit));
      const view = viewFrom(control);
      expect(parseMessage(JSON.stringify(view))).toEqual(view);
    }
  }
});

test.for(Object.keys(VIEWS))('the schema passes a view of %s', (name) => {
  expect(parseMessage(JSON.stringify(VIEWS[name]))).toEqual(VIEWS[name]);
});

/** Copies of `value` with one part, at any depth, made odd. Of a list, only the first item is. */
function spoil(value) {
  const odd = [null, -1, 0, 0.5, 16, 2 ** 53 - 1, '', 'constructor', [], {}];
  if (typeof value !== 'object') return odd;
  const keys = Array.isArray(value) ? Object.keys(value).slice(0, 1) : Object.keys(value);
  const copyWith = (key, part) => Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part });
  return [...odd, ...keys.flatMap((key) => spoil(value[key]).map((part) => copyWith(key, part)))];
}

test('whatever the schema passes is drawn, with its title bar and a whole box', () => {
  const passed = spoil(VIEWS.datasheet).flatMap((view) => {
    try {
      return [parseMessage(JSON.stringify(view))];
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return [];
    }
  });
  expect(passed.length).toBeGreaterThan(50);
  for (const view of passed) {
    for (const screen of SCREENS) expect(draw(80, 24, view, screen)).toMatch(/^ snake-asic .*╭.*╮.*╰.*╯/s);
  }
});
