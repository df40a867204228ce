// Draws waves on a canvas: a ruler, a row for each signal, the present cycle and the pointer.

import type { WaveChange, Waves } from '../../../model/session/protocol.ts';
import { formatCycle, formatValue } from '../../../model/session/wording.ts';
import { clearCanvas, type Surface } from './canvas.ts';

/** waves.css gives the signals' names the same heights. */
const RULER_HEIGHT = 22;
const ROW_HEIGHT = 26;
const ROW_MARGIN = 5;
const LEAST_TICK_GAP = 130;
const SLANT = 3;

export type Wave = Waves['waves'][number];

export interface WaveScene {
  readonly from: number;
  readonly to: number;
  /** A row is empty until its wave has come. */
  readonly waves: readonly (Wave | undefined)[];
  /** The cycle at which the waves end. */
  readonly knownTo: number;
  readonly now: number;
  readonly pointer: number | undefined;
}

interface Pen extends Surface {
  readonly width: number;
  xOf(cycle: number): number;
}

export function drawWaves(canvas: HTMLCanvasElement, scene: WaveScene): void {
  const height = RULER_HEIGHT + ROW_HEIGHT * scene.waves.length;
  const width = canvas.clientWidth;
  const { context, colour } = clearCanvas(canvas, width, height);
  const pen: Pen = {
    context,
    width,
    xOf: (cycle) => Math.round(((cycle - scene.from) / (scene.to - scene.from)) * width) + 0.5,
    colour,
  };
  context.font = `11px ${getComputedStyle(canvas).fontFamily}`;
  context.textBaseline = 'middle';
  drawRuler(pen, scene, height);
  for (const [row, wave] of scene.waves.entries()) {
    const top = RULER_HEIGHT + row * ROW_HEIGHT + ROW_MARGIN + 0.5;
    if (wave) drawWave(pen, wave, scene.knownTo, top, top + ROW_HEIGHT - 2 * ROW_MARGIN);
  }
  drawRule(pen, scene.now, 'amber', height);
  if (scene.pointer !== undefined) drawRule(pen, scene.pointer, 'text', height);
}

function drawRule({ context, xOf, colour }: Pen, cycle: number, ink: string, height: number): void {
  context.fillStyle = colour(ink);
  context.fillRect(xOf(cycle) - 0.5, 0, 1, height);
}

function drawRuler(pen: Pen, { from, to }: WaveScene, height: number): void {
  const least = Math.max(1, ((to - from) * LEAST_TICK_GAP) / Math.max(1, pen.width));
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  for (let cycle = Math.ceil(from / step) * step; cycle < to; cycle += step) {
    drawRule(pen, cycle, 'line', height);
    pen.context.fillStyle = pen.colour('faint');
    const [text, x] = [formatCycle(cycle), pen.xOf(cycle) + 4];
    if (x + pen.context.measureText(text).width < pen.width) pen.context.fillText(text, x, RULER_HEIGHT / 2);
  }
}

function drawWave(pen: Pen, { width: bits, changes }: Wave, end: number, top: number, bottom: number): void {
  const { context, colour, width } = pen;
  const xOf = (cycle: number): number => Math.min(Math.max(pen.xOf(cycle), -2 * SLANT), width + 2 * SLANT);
  const isNamed = changes.some(([, , label]) => label !== undefined);
  const isBit = bits === 1 && !isNamed;
  const [outline, area, blur] = [new Path2D(), new Path2D(), new Path2D()];
  context.fillStyle = colour('text');
  for (const [n, change] of changes.entries()) {
    const [cycle, value] = change;
    const [left, right] = [xOf(cycle), xOf(changes[n + 1]?.[0] ?? end)];
    if (value === null) {
      blur.rect(left, top, Math.max(1, right - left), bottom - top);
      outline.moveTo(right, bottom);
    } else if (isBit) {
      for (const x of [left, right]) outline.lineTo(x, value ? top : bottom);
      if (value) area.rect(left, top, right - left, bottom - top);
    } else {
      const band = bandOf(left, right, top, bottom);
      outline.addPath(band);
      area.addPath(band);
      drawLabel(context, textOf(change, bits), Math.max(left, 0), Math.min(right, width), (top + bottom) / 2);
    }
  }
  context.strokeStyle = context.fillStyle = colour(isBit ? 'green' : isNamed ? 'pink' : 'blue');
  context.stroke(outline);
  context.globalAlpha = 0.14;
  context.fill(area);
  context.globalAlpha = 0.6;
  context.fill(blur);
  context.globalAlpha = 1;
}

export function textOf([, value, label]: WaveChange, width: number): string {
  return value === null ? 'zoom in' : formatValue({ width, value, label });
}

/** The shape in which a bus keeps one value. */
function bandOf(left: number, right: number, top: number, bottom: number): Path2D {
  const slant = Math.min(SLANT, (right - left) / 2);
  const middle = (top + bottom) / 2;
  const [start, end] = [left + slant, right - slant];
  return new Path2D(`M${left} ${middle}L${start} ${top}H${end}L${right} ${middle}L${end} ${bottom}H${start}Z`);
}

/** Part of a value would be another value, so a label that does not fit is left out. */
function drawLabel(context: CanvasRenderingContext2D, text: string, left: number, right: number, y: number): void {
  const room = right - left - 2 * SLANT;
  if (room <= 0) return;
  const spare = room - context.measureText(text).width;
  if (spare >= 0) context.fillText(text, left + SLANT + spare / 2, y + 0.5);
}
