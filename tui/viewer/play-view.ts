// The screen for playing: the panel, and beside it the score, the clock and the keys.

import { CLOCK_HZ } from '../../model/board/clock.ts';
import { hex } from '../../model/formats/text-records.ts';
import { bindingsFor } from '../../model/session/keys.ts';
import { bitsOf } from '../../model/session/leds.ts';
import type { View } from '../../model/session/protocol.ts';
import { formatClock, formatScore } from '../../model/session/wording.ts';
import { drawPanel, panelSize } from './panel-view.ts';
import { type Area, field, gap, keyHint, type Line, type Span, type TextGrid } from './text-grid.ts';
import type { Look } from './theme.ts';
import type { ViewerState } from './viewer-state.ts';

const SIDE_WIDTH = 30;
const GUTTER = 4;
const KEY_WIDTH = 13;

/** Five rows of three dots for each digit, in octal. */
const FONT = '75557 26227 71747 71717 55711 74717 74757 71111 75757 75717'.split(' ');

export function drawPlayView(grid: TextGrid, area: Area, state: ViewerState, look: Look): void {
  const fits = (scale: 1 | 2, beside: number): boolean =>
    panelSize(scale).width + beside <= area.width && panelSize(scale).height <= area.height;
  const scale = fits(2, GUTTER + SIDE_WIDTH) ? 2 : fits(1, 0) ? 1 : 0.5;
  const panel = panelSize(scale);
  const x = area.x + Math.max(0, (area.width - panel.width - GUTTER - SIDE_WIDTH) >> 1);
  const y = area.y + Math.max(0, (area.height - panel.height + 1) >> 1);
  drawPanel(grid, x, y, scale, state, look);

  const { view } = state;
  const lines = [...scoreLines(view), [], ...(view.game ? [] : pinLines(view)), clockLine(view), [], ...keyLines(view)];
  const top = Math.max(area.y, y + ((panel.height - lines.length) >> 1));
  const side = { x: x + panel.width + GUTTER, y: top, width: area.width, height: area.y + area.height - top };
  grid.putLines(side, lines);
}

function scoreLines(view: View): Line[] {
  const digits = [...formatScore(view)];
  const dots = (digit: string, row: number): Line => [
    ...bitsOf(Number(FONT[Number(digit)][row]), 3).map((dot): Span => (dot === 'lit' ? ['██', 'solid'] : gap(2))),
    gap(digits.length > 2 ? 1 : 2),
  ];
  const leds = (name: string, digit: number): Line => [[name.padEnd(6), 'faint'], ...ledsOf(digit, 4)];
  const beside: Line[] = [
    field('score', String(view.score)),
    [],
    [gap(6), ['8 4 2 1', 'faint']],
    leds('tens', view.scoreBcd >> 4),
    leds('units', view.scoreBcd & 15),
  ];
  return beside.map((line, row) => [...digits.flatMap((digit) => dots(digit, row)), ...line]);
}

/** A design whose game is not known may not drive the panel at all, and then its pins are all there is to see. */
function pinLines({ pins }: View): Line[] {
  return Object.entries(pins).map(([name, value]) => [
    [name.padEnd(8), 'faint'],
    ...ledsOf(value, 8),
    [hex(value, 2), 'text'],
  ]);
}

function ledsOf(value: number, count: number): Line {
  return bitsOf(value, count).map((bit): Span => (bit === 'lit' ? ['● ', 'digit'] : ['○ ', 'rule']));
}

function clockLine(view: View): Line {
  const seconds = (view.cycle / CLOCK_HZ).toFixed(view.paused ? 3 : 0);
  return [...field('clock', formatClock(view).padEnd(10)), ...field('time', `${seconds} s`)];
}

function keyLines(view: View): Line[] {
  return bindingsFor(view, 'terminal').flatMap(({ label, playHint }) => {
    const hint = typeof playHint === 'function' ? playHint(view) : playHint;
    return hint ? [keyHint(label.padEnd(KEY_WIDTH), hint)] : [];
  });
}
