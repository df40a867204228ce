// The arrows of a state diagram whose states stand in a row. Those that lead on arch above it, and those that lead
// back hang below. The ways out of the present state are lit.

import type { MachineView } from '../../../model/session/protocol.ts';
import { clearCanvas } from './canvas.ts';

const HEAD = 5;
/** How far from a state's middle the arrows leave and arrive, so that the two kinds do not meet. */
const OFFSET = 7;

/** An arrow that passes over more states stands further from the row. */
function riseOf(distance: number): number {
  return distance > 1 ? 4 + 7 * Math.sqrt(distance) : distance < 0 ? -4 - 7 * Math.sqrt(-distance) : 0;
}

export function drawTransitions(canvas: HTMLCanvasElement, row: HTMLElement, machine: MachineView): void {
  const { codes, value, transitions = [] } = machine;
  const key = JSON.stringify([machine, devicePixelRatio]);
  if (canvas.dataset.drawn === key || !row.offsetParent) return;
  canvas.dataset.drawn = key;

  const arrows = transitions
    .map(([from, to]) => ({ from: codes.indexOf(from), to: codes.indexOf(to), isLit: from === value }))
    .filter(({ from, to }) => from >= 0 && to >= 0)
    .sort((one, other) => Number(one.isLit) - Number(other.isLit));
  const rises = arrows.map(({ from, to }) => riseOf(to - from));
  row.style.paddingBlock = `${Math.max(0, ...rises) + 2}px ${2 - Math.min(0, ...rises)}px`;
  const { context, colour } = clearCanvas(canvas, row.offsetWidth, row.offsetHeight);
  const states = row.children as HTMLCollectionOf<HTMLElement>;
  for (const { from, to, isLit } of arrows) {
    context.strokeStyle = context.fillStyle = colour(isLit ? 'green' : 'arrow');
    context.lineWidth = isLit ? 1.5 : 1;
    drawArrow(context, states[from], states[to], riseOf(to - from));
  }
  keepInSight(states[codes.indexOf(value)], row.parentElement as HTMLElement);
}

function drawArrow(context: CanvasRenderingContext2D, from: HTMLElement, to: HTMLElement, rise: number): void {
  const side = Math.sign(rise);
  const y = from.offsetTop + (from.offsetHeight * (1 - side)) / 2;
  const middleOf = ({ offsetLeft, offsetWidth }: HTMLElement): number => offsetLeft + offsetWidth / 2;
  const start = side === 0 ? from.offsetLeft + from.offsetWidth : middleOf(from) + side * OFFSET;
  const end = side === 0 ? to.offsetLeft : middleOf(to) - side * OFFSET;
  const [top, reach] = [y - rise, rise * 1.2];
  context.stroke(
    new Path2D(`M${start} ${y}Q${start} ${top} ${start + reach} ${top}H${end - reach}Q${end} ${top} ${end} ${y}`),
  );
  const head = side === 0 ? `l${-HEAD} -3v6` : `l-3.5 ${-side * HEAD}h6`;
  context.fill(new Path2D(`M${end} ${y}${head}Z`));
}

/** On a narrow screen the row scrolls sideways. */
function keepInSight(state: HTMLElement | undefined, scroller: HTMLElement): void {
  if (!state) return;
  const least = state.offsetLeft + state.offsetWidth - scroller.clientWidth;
  scroller.scrollLeft = Math.min(state.offsetLeft, Math.max(least, scroller.scrollLeft));
}
