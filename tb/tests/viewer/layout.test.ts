import { expect, test } from 'vitest';
import { getChip } from '../../../model/board/chips.ts';
import { CHIP_NAMES } from '../../../model/index.ts';
import { Instrument } from '../../../tui/session/instrument.ts';
import { Pacer } from '../../../tui/session/pacer.ts';
import { Timeline } from '../../../tui/session/timeline.ts';
import { describe, inspect } from '../../../tui/session/views.ts';
import { Canvas } from '../../../tui/viewer/canvas.ts';
import { drawScreen } from '../../../tui/viewer/screen.ts';

const WIDTHS = [1, 19, 20, 35, 63, 64, 80, 101, 102, 250];
const HEIGHTS = [1, 12, 13, 17, 18, 21, 24, 31, 32, 37, 39, 70];
const SCREENS = [{}, { inspector: true }, { dialog: { kind: 'help' } }, { dialog: { kind: 'until', text: '' } }];

function draw(width, height, state) {
  const canvas = new Canvas(width, height);
  drawScreen(
    canvas,
    { isConnected: true, xray: true, unit: 'move', zoom: 0, memory: 0, scroll: 0, ...state },
    { colour: true },
  );
  return canvas.symbols;
}

function viewOf(chip) {
  const instrument = new Instrument(Timeline.blank(getChip(chip)));
  instrument.runTowards(50_000);
  return { ...describe(instrument, new Pacer(), 1), inspection: inspect(instrument.timeline) };
}

test.for(CHIP_NAMES)('every screen of the %s chip stays inside a window of any size', (chip) => {
  const view = viewOf(chip);
  for (const [width, height] of WIDTHS.flatMap((width) => HEIGHTS.map((height) => [width, height]))) {
    for (const screen of SCREENS) expect(draw(width, height, { view, ...screen })).toHaveLength(width * height);
  }
});

test("a server's words are shown as text, never obeyed", () => {
  const view = { ...viewOf('datasheet'), note: '\x1b[2J{bold}' };
  expect(draw(80, 24, { view }).join('')).toContain('\\u{1b}[2J{bold}');
});
