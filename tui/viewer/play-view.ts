// The screen for playing: the panel, and beside it the score, the clock and the keys.

import { CLOCK_HZ } from '../../model/board/clock.ts';
import type { View } from '../session/protocol.ts';
import { formatClock } from '../session/wording.ts';
import { type Area, type Canvas, gap, type Line, type Span } from './canvas.ts';
import { bindingsFor } from './keys.ts';
import { drawPanel, panelSize } from './panel.ts';
import type { ViewerState } from './state.ts';
import type { Look } from './theme.ts';

const SIDE_WIDTH = 30;
const GUTTER = 4;
const KEY_WIDTH = 14;

/** Hexadecimal, as the silicon chip's tens go past 9. Five rows of three dots, an octal digit for each row. */
const FONT = '75557 26227 71747 71717 55711 74717 74757 71111 75757 75717 25755 65656 34443 65556 74747 74744'.split(
  ' ',
);

export function drawPlayView(canvas: Canvas, area: Area, state: ViewerState, look: Look): void {
  const fits = (scale: 1 | 2, beside: number): boolean =>
    panelSize(scale).width + beside <= area.width && panelSize(scale).height <= area.height;
  const scale = fits(2, GUTTER + SIDE_WIDTH) ? 2 : fits(1, 0) ? 1 : 0.5;
  const panel = panelSize(scale);
  const x = area.x + Math.max(0, (area.width - panel.width - GUTTER - SIDE_WIDTH) >> 1);
  const y = area.y + Math.max(0, (area.height - panel.height + 1) >> 1);
  drawPanel(canvas, x, y, scale, state.view, state.xray, look);

  const lines = [...scoreLines(state.view), [], clockLine(state.view), [], ...keyLines(state.view)];
  const top = y + Math.max(0, (panel.height - lines.length) >> 1);
  const side = { x: x + panel.width + GUTTER, y: top, width: SIDE_WIDTH, height: area.y + area.height - top };
  canvas.putLines(side, lines);
}

function scoreLines({ scoreBcd, score }: View): Line[] {
  const digits = [scoreBcd >> 4, scoreBcd & 15];
  const dots = (digit: number, row: number): string =>
    bitsOf(Number(FONT[digit][row]), 3)
      .map((dot) => (dot ? '██' : '  '))
      .join('');
  const leds = (name: string, digit: number): Line => [
    [name.padEnd(6), 'faint'],
    ...bitsOf(digit, 4).map((bit): Span => (bit ? ['● ', 'digit'] : ['○ ', 'rule'])),
  ];
  const beside: Line[] = [
    [
      ['score ', 'faint'],
      [String(score), 'strong'],
    ],
    [],
    [gap(6), ['8 4 2 1', 'rule']],
    leds('tens', digits[0]),
    leds('units', digits[1]),
  ];
  return beside.map((line, row) => [[digits.map((digit) => `${dots(digit, row)}  `).join(''), 'digit'], ...line]);
}

function bitsOf(value: number, count: number): number[] {
  return Array.from({ length: count }, (_, n) => (value >> (count - 1 - n)) & 1);
}

function clockLine(view: View): Line {
  return [
    ['clock ', 'faint'],
    [formatClock(view).padEnd(10), 'strong'],
    ['time ', 'faint'],
    [`${(view.cycle / CLOCK_HZ).toFixed(view.paused ? 3 : 0)} s`, 'strong'],
  ];
}

function keyLines(view: View): Line[] {
  return bindingsFor(view)
    .filter(({ playHint }) => playHint)
    .map(({ label, playHint }) => [
      [label.padEnd(KEY_WIDTH), 'key'],
      [playHint as string, 'faint'],
    ]);
}
