// The score, the best score, and the clock.

import { bitsOf } from '../../../model/session/leds.ts';
import { formatClock, formatCycle, formatScore } from '../../../model/session/wording.ts';
import type { BoardClient } from '../app/board-client.ts';
import { byId, setText } from '../app/dom.ts';
import { showLeds } from './led-panel.ts';

export function mountMeters(board: BoardClient): void {
  board.on('view', (view) => {
    const { best, hard, scoreBcd } = view;
    setText('score', formatScore(view));
    showLeds(byId('bcd'), bitsOf(scoreBcd));
    byId('bcd').ariaLabel = `The eight score pins: ${scoreBcd.toString(2).padStart(8, '0')}`;
    setText('records', [best === undefined ? '' : `Best ${best}`, hard ? 'Hard mode' : ''].join('\n').trim());
    setText('clock', formatClock(view));
    setText('cycle', formatCycle(view.cycle));
  });
}
