// The paths of the running design's signals, which complete what is typed and tell a name from any other word.

import type { BoardClient } from '../app/board-client.ts';
import { byId } from '../app/dom.ts';
import { Setting } from '../app/setting.ts';

export const signalPaths = new Setting<readonly string[]>([]);

export function mountSignalList(board: BoardClient): void {
  board.onNewBoard(() => {
    signalPaths.value = [];
    board.send({ type: 'signals' });
  });
  board.on('signals', ({ signals }) => {
    signalPaths.value = signals.map(({ path }) => path);
    byId('signal-names').replaceChildren();
    for (const { path } of signals) byId('signal-names').append(new Option(path));
  });
}
