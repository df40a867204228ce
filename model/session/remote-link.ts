// A link to a board on a server, for the terminal and the page alike. It reconnects until it is closed.

import type { Link, Message, Receiver } from './protocol.ts';

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
/** Silence is counted in beats and not read from a clock, so that a computer waking from sleep blames no server. */
const BEAT_MS = 1000;
/** After this many silent beats the server is asked for a sign of life, reported as silent, and dialled afresh. */
const [PING_BEATS, SILENT_BEATS, REDIAL_BEATS] = [2, 5, 15];

export interface RemoteEvents {
  readonly receive: Receiver;
  /** The server may know nothing of an earlier connection, so this is the place to say `inspect` and `listen`. */
  onOpen(): void;
  onLost(why: 'silent' | 'closed'): void;
  /** The view that follows is of another session than the last one was. */
  onRestart(): void;
  /** It stands in for `JSON.parse`. If it gives nothing, the message is dropped. */
  parse?(text: string): Message | undefined;
}

/** What a browser's WebSocket and that of `ws` have in common. */
interface Socket {
  addEventListener(type: 'open' | 'close', listener: () => void): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  send(text: string): void;
  close(): void;
}

/** Commands given while there is no connection are dropped: they would be out of date when it came back. */
export function remoteLink(openSocket: () => Socket, events: RemoteEvents): Link {
  const { parse = JSON.parse } = events;
  /** It is undefined between attempts. What an earlier socket still says is ignored. */
  let socket: Socket | undefined;
  let isLive = false;
  let silentBeats = 0;
  let sessionId: string | undefined;
  let retryMs = FIRST_RETRY_MS;
  let retry: ReturnType<typeof setTimeout> | undefined;
  const heartbeat = setInterval(beat, BEAT_MS);

  function connect(): void {
    const own = openSocket();
    socket = own;
    silentBeats = 0;
    own.addEventListener('open', () => own === socket && hear());
    own.addEventListener('message', ({ data }) => own === socket && take(String(data)));
    own.addEventListener('close', () => own === socket && redial('closed'));
  }

  function hear(): void {
    silentBeats = 0;
    if (isLive) return;
    isLive = true;
    retryMs = FIRST_RETRY_MS;
    events.onOpen();
  }

  function take(text: string): void {
    hear();
    const message: Message | undefined = parse(text);
    if (message?.type === 'view') {
      if (sessionId !== undefined && sessionId !== message.sessionId) events.onRestart();
      sessionId = message.sessionId;
    }
    if (message && message.type !== 'pong') events.receive(message);
  }

  function beat(): void {
    if (!socket) return;
    silentBeats++;
    if (silentBeats === PING_BEATS && isLive) socket.send(JSON.stringify({ type: 'ping' }));
    else if (silentBeats === REDIAL_BEATS) redial('silent');
    else if (silentBeats === SILENT_BEATS) {
      isLive = false;
      events.onLost('silent');
    }
  }

  function hangUp(): void {
    const old = socket;
    socket = undefined;
    isLive = false;
    old?.close();
  }

  function redial(why: 'silent' | 'closed'): void {
    hangUp();
    retry = setTimeout(connect, retryMs);
    retryMs = Math.min(2 * retryMs, LONGEST_RETRY_MS);
    events.onLost(why);
  }

  connect();
  return {
    send(command) {
      if (isLive) socket?.send(JSON.stringify(command));
    },
    close() {
      clearTimeout(retry);
      clearInterval(heartbeat);
      hangUp();
    },
  };
}
