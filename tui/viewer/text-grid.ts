// A grid of characters to draw a screen on. Whatever falls outside it is cut off.

import { printable } from '../../model/errors.ts';
import { INKS, type Ink, type InkStyle } from './theme.ts';

export type Span = readonly [text: string, ink: Ink | InkStyle];
export type Line = readonly Span[];

export interface Area {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export class TextGrid {
  readonly width: number;
  readonly height: number;
  /** Row after row. */
  readonly symbols: string[];
  readonly styles: InkStyle[];

  constructor(width: number, height: number) {
    this.width = width;
    this.height = height;
    this.symbols = new Array(width * height).fill(' ');
    this.styles = new Array(width * height).fill(INKS.text);
  }

  /** Text may come from a server or a file name, so control characters are spelled out. */
  put(x: number, y: number, line: Line, width = this.width - x): void {
    if (y < 0 || y >= this.height) return;
    const end = Math.min(x + width, this.width);
    let column = x;
    for (const [text, ink] of line) {
      const style = typeof ink === 'string' ? INKS[ink] : ink;
      for (const symbol of printable(text)) {
        if (column >= end) return;
        if (column >= 0) {
          this.symbols[y * this.width + column] = symbol;
          this.styles[y * this.width + column] = style;
        }
        column++;
      }
    }
  }

  putLines({ x, y, width, height }: Area, lines: readonly Line[]): void {
    for (const [n, line] of lines.slice(0, Math.max(0, height)).entries()) this.put(x, y + n, line, width);
  }

  putCentred(y: number, line: Line): void {
    this.put(Math.max(0, (this.width - widthOf(line)) >> 1), y, line);
  }

  /** A rounded frame just inside `area`, cleared. */
  putBox({ x, y, width, height }: Area, title: Line = []): void {
    const edge = (ends: string, fill: string): Line => [[ends[0] + fill.repeat(width - 2) + ends[1], 'rule']];
    const sides = new Array(height - 2).fill(edge('││', ' '));
    this.putLines({ x, y, width, height }, [edge('╭╮', '─'), ...sides, edge('╰╯', '─')]);
    this.put(x + 2, y, title, width - 4);
  }

  /** A heading with a rule after it, `aside` at its right end if there is room, and `lines` below. */
  putSection(area: Area, title: string, lines: readonly Line[], aside: Line = []): void {
    if (area.height < 1) return;
    const right: Line = aside.length > 0 && title.length + widthOf(aside) + 3 <= area.width ? [gap(1), ...aside] : [];
    const rule = '─'.repeat(Math.max(0, area.width - title.length - 1 - widthOf(right)));
    this.putLines(area, [[[`${title} `, 'heading'], [rule, 'rule'], ...right], ...lines]);
  }
}

export function widthOf(line: Line): number {
  return line.reduce((width, [text]) => width + text.length, 0);
}

/** `text`, or as much of its start as fits in `width` with an ellipsis. */
export function shortened(text: string, width: number): string {
  return text.length > width ? `${text.slice(0, width - 1)}…` : text;
}

export function gap(width: number): Span {
  return [' '.repeat(Math.max(0, width)), 'text'];
}

export function field(name: string, value: string, ink: Ink = 'strong'): Line {
  return [
    [`${name} `, 'faint'],
    [value, ink],
  ];
}

export function keyHint(key: string, meaning: string): Line {
  return [
    [`${key} `, 'key'],
    [meaning, 'faint'],
  ];
}

/** Sets `items` side by side, `space` apart, on as many lines of `width` as they need. */
export function flow(items: readonly Line[], width: number, space: number): Line[] {
  const lines: Span[][] = [];
  let used = Number.POSITIVE_INFINITY;
  for (const item of items) {
    used += space + widthOf(item);
    if (used <= width) lines[lines.length - 1].push(gap(space), ...item);
    else {
      lines.push([...item]);
      used = widthOf(item);
    }
  }
  return lines;
}

/** A word that is too long for a line, as a path may be, is broken. */
export function wrap(text: string, ink: Ink, width: number): Line[] {
  const broken = text.replace(new RegExp(`\\S{${Math.max(1, width)}}(?=\\S)`, 'g'), '$& ');
  const words = broken.split(' ').map((word): Line => [[word, ink]]);
  return flow(words, width, 1);
}
