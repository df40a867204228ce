// `play --connect`: the terminal's end of a WebSocket, with the reason in words when it cannot be opened.

import WebSocket, { type ClientOptions } from 'ws';
import { printable } from '../../model/errors.ts';
import type { Link } from '../session/protocol.ts';
import { type LinkEvents, remoteLink } from '../session/remote.ts';
import { REFUSAL_HEADER } from './access.ts';

/** The server pings several times in this long. */
const LONGEST_SILENCE_MS = 15_000;
const CURE = 'start "snake-asic serve" and use the address that it prints';

export function connector(url: URL): (events: LinkEvents) => Link {
  return (events) => {
    let reason = '';
    const openSocket = (): WebSocket => {
      const socket = new WebSocket(url, { closeTimeout: 500 } as ClientOptions);
      const giveUp = (why: string): void => {
        reason ||= why;
        socket.terminate();
      };
      const silence = setTimeout(giveUp, LONGEST_SILENCE_MS, `it does not answer; ${CURE}`).unref();
      reason = '';
      socket.once('message', (data) => {
        socket.on('ping', () => silence.refresh());
        if (!String(data).startsWith('{"type":"view"')) giveUp(`it is some other kind of server; ${CURE}`);
      });
      socket.on('close', () => clearTimeout(silence));
      socket.on('unexpected-response', (_request, { headers, statusCode }) =>
        giveUp(String(headers[REFUSAL_HEADER] ?? `it answers with HTTP ${statusCode}; ${CURE}`)),
      );
      socket.on('error', (error: NodeJS.ErrnoException) => {
        reason ||= `${error.code === 'ECONNREFUSED' ? 'nothing listens there' : error.message}; ${CURE}`;
      });
      return socket;
    };
    const onLost = (): void =>
      events.onLost(printable(`cannot connect to ${url.host}: ${reason || `it hung up; ${CURE}`}`));
    return remoteLink(openSocket, { ...events, onLost });
  };
}
