import { expect, test } from 'vitest';
import { getChip } from '../../../model/game/chips.ts';
import { CHIP_NAMES, InputError } from '../../../model/index.ts';
import { BoardHistory } from '../../../model/session/board-history.ts';
import { RunControl } from '../../../model/session/run-control.ts';
import { parseMessage } from '../../../tui/server/schema.ts';
import { drawScreen } from '../../../tui/viewer/screen.ts';
import { TextGrid } from '../../../tui/viewer/text-grid.ts';
import { viewFrom, viewOf } from '../support/viewer.ts';

const WIDTHS = [1, 19, 20, 35, 63, 64, 80, 101, 102, 250];
const HEIGHTS = [1, 12, 13, 17, 18, 21, 24, 31, 32, 37, 39, 70];
const SCREENS = [{}, { inspector: true }, { dialog: { kind: 'help' } }, { dialog: { kind: 'until', text: '' } }];

function draw(width, height, state) {
  const grid = new TextGrid(width, height);
  drawScreen(grid, { xray: true, unit: 'move', zoom: 0, memory: 0, scroll: 0, ...state }, { colour: true });
  return grid.symbols;
}

test.for(CHIP_NAMES)('every screen of the %s chip stays inside a window of any size', (chip) => {
  const view = viewOf(chip);
  for (const [width, height] of WIDTHS.flatMap((width) => HEIGHTS.map((height) => [width, height]))) {
    for (const screen of SCREENS) expect(draw(width, height, { view, ...screen })).toHaveLength(width * height);
  }
});

test.for(CHIP_NAMES)('the schema passes every view of a game on the %s chip, in the middle of a move too', (chip) => {
  const control = new RunControl(BoardHistory.blank(getChip(chip)));
  control.buttons.autopilot = true;
  for (let move = 0; move < 40; move++) {
    for (const unit of ['move', ...new Array(8).fill('state')]) {
      Array.from(control.step(unit));
      const view = viewFrom(control);
      expect(parseMessage(JSON.stringify(view))).toEqual(view);
    }
  }
});

/** Copies of `value` with one part, at any depth, made odd. Of a list, only the first item is. */
function spoil(value) {
  const odd = [null, -1, 0, 0.5, 16, 2 ** 53 - 1, '', 'constructor', [], {}];
  if (typeof value !== 'object') return odd;
  const keys = Array.isArray(value) ? Object.keys(value).slice(0, 1) : Object.keys(value);
  const copyWith = (key, part) => Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part });
  return [...odd, ...keys.flatMap((key) => spoil(value[key]).map((part) => copyWith(key, part)))];
}

test('whatever the schema passes can be drawn', () => {
  const passed = spoil(viewOf('datasheet')).flatMap((view) => {
    try {
      return [parseMessage(JSON.stringify(view))];
    } catch (error) {
      expect(error).toBeInstanceOf(InputError);
      return [];
    }
  });
  expect(passed.length).toBeGreaterThan(50);
  for (const view of passed)
    for (const screen of SCREENS) expect(draw(80, 24, { view, ...screen })).toHaveLength(80 * 24);
});
