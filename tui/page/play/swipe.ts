// Swiping over the panel. A turn is made while the finger moves, and one stroke may make several.

import type { Button } from '../../../model/board/buttons.ts';

const SWIPE_PIXELS = 24;

export function onSwipe(area: HTMLElement, steer: (direction: Button) => void): void {
  let stroke: { x: number; y: number; pointerId: number; direction?: Button } | undefined;
  area.onpointerdown = ({ clientX: x, clientY: y, pointerId, button }) => {
    if (button !== 0) return;
    stroke = { x, y, pointerId };
    area.setPointerCapture(pointerId);
  };
  area.onpointermove = ({ clientX: x, clientY: y, pointerId }) => {
    if (stroke?.pointerId !== pointerId) return;
    const [across, down] = [x - stroke.x, y - stroke.y];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    const direction = Math.abs(across) > Math.abs(down) ? (across > 0 ? 'right' : 'left') : down > 0 ? 'down' : 'up';
    if (direction !== stroke.direction) steer(direction);
    stroke = { x, y, pointerId, direction };
  };
  area.onlostpointercapture = () => {
    stroke = undefined;
  };
}
