// The LED panel, at three sizes.

import { BOARD_SIDE } from '../../model/game/game.ts';
import type { View } from '../session/protocol.ts';
import { type Part, partsOf } from '../session/xray.ts';
import type { Area, Canvas, Line, Span } from './canvas.ts';
import { INKS, type Look } from './theme.ts';

/** The rows of text that one LED takes. A character is twice as high as it is wide. */
export type Scale = 0.5 | 1 | 2;

const ARROWS = { NORTH: '▲▲', SOUTH: '▼▼', WEST: '◀◀', EAST: '▶▶' };

export function panelSize(scale: Scale): Pick<Area, 'width' | 'height'> {
  return { width: 2 * scale * BOARD_SIDE + 2, height: scale * BOARD_SIDE + 2 };
}

export function drawPanel(canvas: Canvas, x: number, y: number, scale: Scale, view: View, xray: boolean, look: Look) {
  const size = panelSize(scale);
  const parts = partsOf(view, xray);
  const arrows = ARROWS[view.game.heading];
  canvas.putBox({ x, y, ...size }, xray ? [[' x-ray ', 'heading']] : []);
  const lines = {
    0.5: () => halfRows(parts, look),
    1: () => parts.map((row) => row.map((part) => led(part, arrows, look))),
    2: () => parts.flatMap((row) => doubleRow(row, arrows, look)),
  }[scale]();
  canvas.putLines({ ...size, x: x + 1, y: y + 1 }, lines);
}

function led(part: Part, arrows: string, { colour, ascii }: Look): Span {
  if (part === 'unlit') return [colour && !ascii ? '╺╸' : '· ', part];
  if (part === 'head') return [arrows, part];
  if (part === 'food' && !colour) return ['()', part];
  return [part === 'obstacle' ? '▒▒' : '██', part];
}

/** At this size there is room for a gap around each LED. */
function doubleRow(row: readonly Part[], arrows: string, look: Look): Line[] {
  if (!look.colour || look.ascii) {
    const line = row.map((part) => led(part, arrows, look)).map(([text, ink]): Span => [text + text, ink]);
    return [line, line];
  }
  const tint = (text: string, part: Part): Span => [text, { fg: colourOf(part), bg: INKS.unlit.bg }];
  return [
    row.map((part) => tint('▗▄▄▖', part)),
    row.flatMap((part) => [tint('▐', part), part === 'head' ? [arrows, part] : tint('██', part), tint('▌', part)]),
  ];
}

/** Two LEDs to a character, one above the other. */
function halfRows(parts: readonly Part[][], { colour, ascii }: Look): Line[] {
  return Array.from({ length: parts.length / 2 }, (_, n) =>
    parts[2 * n].map((upper, x): Span => {
      const lower = parts[2 * n + 1][x];
      if (colour && !ascii) return ['▀', { fg: colourOf(upper), bg: colourOf(lower) }];
      const symbol = ' ▀▄█'[Number(upper !== 'unlit') + 2 * Number(lower !== 'unlit')];
      return [symbol, { fg: colourOf(upper === 'unlit' ? lower : upper) }];
    }),
  );
}

function colourOf(part: Part): number {
  return part === 'head' ? INKS.head.bg : part === 'unlit' ? 234 : INKS[part].fg;
}
