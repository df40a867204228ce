// The page that `serve` offers at `/`, over the server's shared board.

import { LARGEST_BULKY_BYTES } from '../../model/session/protocol-constants.ts';
import { mountApp } from './app/app.ts';
import { BoardClient } from './app/board-client.ts';
import { byId } from './app/dom.ts';
import { notify } from './app/notices.ts';
import { Setting } from './app/setting.ts';
import { connectToServer } from './links/server-link.ts';
import { isWelcoming } from './play/welcome.ts';

const board = new BoardClient();
const chip = new Setting('');

document.body.classList.add('served');
mountApp({
  board,
  chip,
  chooseChip(name) {
    if (board.isConnected) board.send({ type: 'chip', chip: name });
    else notify('The chip cannot be changed while there is no connection.');
  },
  // Others may have stopped the shared clock on purpose, so joining does not start it.
  play() {},
  openScript(script) {
    const command = { type: 'open', ...script } as const;
    // The server hangs up on a larger message.
    if (new Blob([JSON.stringify(command)]).size <= LARGEST_BULKY_BYTES) board.send(command);
    else notify('The server takes a script of up to 1 MB. Open this one in the playground.');
  },
});
board.on('view', (view) => {
  chip.value = view.chip;
});

// The server's board runs whenever it has a client, so the page joins only when its user is ready.
isWelcoming.follow((isShown) => {
  byId('choose-chip').hidden = isShown;
  if (!isShown) connectToServer(board);
});
