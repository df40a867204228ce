// The connection to the server that sent this page, and the reason in words whenever there is none.

import { REFUSAL_HEADER } from '../../../model/session/protocol-constants.ts';
import { remoteLink } from '../../../model/session/remote-link.ts';
import type { BoardClient } from '../app/board-client.ts';
import { setText } from '../app/dom.ts';
import { notify, showTrouble, type Trouble } from '../app/notices.ts';

const INQUIRY_MS = 3000;

const SILENT: Trouble = {
  title: 'The server does not answer.',
  cure: 'It may be suspended, or the network may be down. The game goes on when it answers again.',
};
const GONE: Trouble = {
  title: 'The connection is lost.',
  cure: 'This page keeps trying. If the server has stopped, run "snake-asic serve" again.',
};

export function connectToServer(board: BoardClient): void {
  let isAsking = false;
  setText('connection', 'connecting');
  board.on('view', ({ clients }) => setText('connection', clients > 1 ? `live, ${clients} clients` : 'live'));

  const link = remoteLink(() => new WebSocket(`${location.origin.replace('http', 'ws')}/${location.search}`), {
    receive: (message) => board.receive(message),
    onOpen() {
      showTrouble();
      board.connect(link);
    },
    onRestart: () => notify('The server was restarted, so this is a new game.'),
    async onLost(why) {
      if (board.isConnected) showTrouble(why === 'silent' ? SILENT : GONE);
      board.disconnect();
      setText('connection', 'not connected');
      if (isAsking) return;
      isAsking = true;
      const trouble = await inquire();
      isAsking = false;
      if (!board.isConnected) showTrouble(trouble);
    },
  });
}

/** A browser does not tell a page why its WebSocket was refused, but the server tells a plain request the same. */
async function inquire(): Promise<Trouble> {
  try {
    const { headers } = await fetch(location.href, { method: 'HEAD', signal: AbortSignal.timeout(INQUIRY_MS) });
    const reason = headers.get(REFUSAL_HEADER);
    return reason ? { title: 'The server refuses this page:', cure: `${reason}.` } : GONE;
  } catch (error) {
    return (error as Error).name === 'TimeoutError' ? SILENT : GONE;
  }
}
