// The pointer on the waves: dragging moves them, Ctrl and the wheel zoom, and a double click goes to a cycle.

import type { WaveWindow } from './wave-window.ts';

const WHEEL_PIXELS_TO_DOUBLE = 150;
/** A finger that means to tap still moves a little. */
const LEAST_DRAG_PIXELS = 3;

export interface WaveGestures {
  /** `place` runs from 0 to 1 across the canvas, and is undefined when the pointer has left. */
  point(place: number | undefined): void;
  moved(): void;
  seek(cycle: number): void;
}

export function mountWaveGestures(canvas: HTMLCanvasElement, window: WaveWindow, gestures: WaveGestures): void {
  const placeOf = ({ offsetX }: MouseEvent): number => offsetX / canvas.clientWidth;
  let draggedFrom: number | undefined;

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    draggedFrom = event.clientX;
    canvas.setPointerCapture(event.pointerId);
    gestures.point(placeOf(event));
  };
  canvas.onpointermove = (event) => {
    if (draggedFrom !== undefined && Math.abs(draggedFrom - event.clientX) >= LEAST_DRAG_PIXELS) {
      window.pan((draggedFrom - event.clientX) / canvas.clientWidth);
      draggedFrom = event.clientX;
      gestures.moved();
    }
    gestures.point(placeOf(event));
  };
  canvas.onlostpointercapture = () => {
    draggedFrom = undefined;
  };
  canvas.onpointerleave = ({ pointerType }) => {
    if (pointerType === 'mouse') gestures.point(undefined);
  };
  canvas.ondblclick = (event) => gestures.seek(window.cycleAt(placeOf(event)) + 1);
  // A pinch on a touchpad arrives as the wheel with Ctrl. The plain wheel is left to scroll the page.
  canvas.onwheel = (event) => {
    if (event.ctrlKey || event.metaKey) window.zoom(2 ** (event.deltaY / WHEEL_PIXELS_TO_DOUBLE), placeOf(event));
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) window.pan(event.deltaX / canvas.clientWidth);
    else return;
    event.preventDefault();
    gestures.moved();
  };
}
