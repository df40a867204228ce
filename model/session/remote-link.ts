// A link to a board on a server, for the terminal and the page alike. It reconnects until it is closed.

import type { Link } from './protocol.ts';

const OPEN = 1;
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;

interface SocketEvents {
  onMessage(text: string): void;
  /** The server knows nothing of an earlier connection, so this is the place to say `inspect` and `listen`. */
  onOpen(): void;
  onLost(): void;
}

/** What a browser's WebSocket and that of `ws` have in common. */
interface Socket {
  readonly readyState: number;
  addEventListener(type: 'open' | 'close', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  send(text: string): void;
  close(): void;
}

/** Commands given while there is no connection are dropped: they would be out of date when it came back. */
export function remoteLink(openSocket: () => Socket, events: SocketEvents): Link {
  let socket: Socket;
  let state: 'connecting' | 'open' | 'closed' = 'connecting';
  let retryMs = FIRST_RETRY_MS;
  let retry: ReturnType<typeof setTimeout> | undefined;

  function connect(): void {
    socket = openSocket();
    socket.addEventListener('open', () => {
      state = 'open';
      retryMs = FIRST_RETRY_MS;
      events.onOpen();
    });
    socket.addEventListener('message', ({ data }) => {
      if (state === 'open' && socket.readyState === OPEN) events.onMessage(String(data));
    });
    socket.addEventListener('close', () => {
      if (state === 'closed') return;
      state = 'connecting';
      retry = setTimeout(connect, retryMs);
      retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
      events.onLost();
    });
  }

  connect();
  return {
    send(command) {
      if (state === 'open') socket.send(JSON.stringify(command));
    },
    close() {
      state = 'closed';
      clearTimeout(retry);
      socket.close();
    },
  };
}
