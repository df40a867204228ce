// The LED panel, at three sizes. Lit and unlit LEDs differ in shape as well as in colour, so the text alone can be read.

import { BOARD_SIDE } from '../../model/game/game.ts';
import { type Part, partsOf } from '../../model/session/leds.ts';
import type { Area, Line, Span, TextGrid } from './text-grid.ts';
import { INKS, type Look } from './theme.ts';
import type { ViewerState } from './viewer-state.ts';

/** The rows of text that one LED takes. A character is twice as high as it is wide. */
type Scale = 0.5 | 1 | 2;

const ARROWS = { NORTH: '▲', SOUTH: '▼', WEST: '◀', EAST: '▶' };
/** With no colour to tell them apart, the parts need shapes of their own. */
const PLAIN = { lit: '██', body: '██', food: '()', obstacle: '><' };

export function panelSize(scale: Scale): Pick<Area, 'width' | 'height'> {
  return { width: 2 * scale * BOARD_SIDE + 2, height: scale * BOARD_SIDE + 2 };
}

export function drawPanel(grid: TextGrid, x: number, y: number, scale: Scale, { view, xray }: ViewerState, look: Look) {
  const size = panelSize(scale);
  const parts = partsOf(view, xray);
  const arrow = ARROWS[view.game?.heading ?? 'EAST'];
  const isPlain = look.ascii || !look.colour;
  const lines = {
    0.5: () => halfRows(parts, isPlain),
    1: () => parts.map((row) => row.map((part) => led(part, arrow, isPlain))),
    2: () => parts.flatMap((row) => doubleRow(row, arrow, isPlain)),
  }[scale]();
  grid.putBox({ x, y, ...size }, xray && view.game ? [[' x-ray ', 'heading']] : []);
  grid.putLines({ ...size, x: x + 1, y: y + 1 }, lines);
}

function led(part: Part, arrow: string, isPlain: boolean): Span {
  if (part === 'unlit') return ['· ', part];
  if (part === 'head') return [arrow + arrow, { fg: INKS.head.bg, bg: INKS.head.fg, plain: 'inverse' }];
  return [isPlain ? PLAIN[part] : '█▊', part];
}

function doubleRow(row: readonly Part[], arrow: string, isPlain: boolean): Line[] {
  if (isPlain) {
    const line = row.map((part): Span => [part === 'unlit' ? ' ·  ' : led(part, arrow, true)[0].repeat(2), part]);
    return [line, line.map((span, x) => (row[x] === 'unlit' ? ['    ', 'unlit'] : span))];
  }
  const lowerHalf = (part: Part): Line => {
    const { fg, bg } = INKS[part];
    if (part === 'unlit') return [[' ▝▘ ', { fg: 235, bg }]];
    return [['▐', part], part === 'head' ? led(part, arrow, false) : ['██', { fg, bg: fg }], ['▌', part]];
  };
  return [row.map((part) => [part === 'unlit' ? '    ' : '▗▄▄▖', part]), row.flatMap(lowerHalf)];
}

/** Two LEDs to a character, one above the other. */
function halfRows(parts: readonly Part[][], isPlain: boolean): Line[] {
  const colourOf = (part: Part): number => (part === 'unlit' ? INKS.unlit.bg : INKS[part].fg);
  return Array.from({ length: parts.length / 2 }, (_, n) =>
    parts[2 * n].map((upper, x): Span => {
      const lower = parts[2 * n + 1][x];
      const symbol = ' ▀▄█'[Number(upper !== 'unlit') + 2 * Number(lower !== 'unlit')];
      if (isPlain || symbol !== '█') return [symbol, upper === 'unlit' ? lower : upper];
      return [upper === lower ? symbol : '▄', { fg: colourOf(lower), bg: colourOf(upper) }];
    }),
  );
}
