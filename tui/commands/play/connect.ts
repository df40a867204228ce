// `play --connect`: the terminal's end of a WebSocket, with the reason in words when it cannot be opened.

import WebSocket, { type ClientOptions } from 'ws';
import { InputError, printable } from '../../../model/errors.ts';
import type { Link, Receiver } from '../../../model/session/protocol.ts';
import { remoteLink } from '../../../model/session/remote-link.ts';
import { REFUSAL_HEADER } from '../../server/access.ts';
import { parseMessage } from '../../server/schema.ts';

/** The server pings several times in this long. */
const LONGEST_SILENCE_MS = 15_000;
const CURE = 'start "snake-asic serve" and use the address that it prints';

export interface LinkEvents {
  readonly receive: Receiver;
  onOpen(): void;
  /** The board has been seen, so the link tries again. */
  onLost(reason: string): void;
  /** There never was a board, or what answers is not one. */
  onFailure(error: InputError): void;
}

export function connect(url: URL, { receive, onOpen, onLost, onFailure }: LinkEvents): Link {
  let reason = '';
  let hasBoard = false;

  function fail(why: string): void {
    link.close();
    onFailure(new InputError(printable(`cannot connect to ${url.host}: ${why}`)));
  }

  function openSocket(): WebSocket {
    const socket = new WebSocket(url, { closeTimeout: 500 } as ClientOptions);
    const giveUp = (why: string): void => {
      reason ||= why;
      socket.terminate();
    };
    const silence = setTimeout(giveUp, LONGEST_SILENCE_MS, `it does not answer; ${CURE}`).unref();
    reason = '';
    socket.on('ping', () => hasBoard && silence.refresh());
    socket.on('close', () => clearTimeout(silence));
    socket.on('unexpected-response', (_request, { headers, statusCode }) =>
      giveUp(String(headers[REFUSAL_HEADER] ?? `it answers with HTTP ${statusCode}; ${CURE}`)),
    );
    socket.on('error', (error: NodeJS.ErrnoException) => {
      reason ||= `${error.code === 'ECONNREFUSED' ? 'nothing listens there' : error.message}; ${CURE}`;
    });
    return socket;
  }

  function onMessage(text: string): void {
    try {
      const message = parseMessage(text);
      hasBoard ||= message.type === 'view';
      receive(message);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fail(`it is some other kind of server, or another version (${error.message}); ${CURE}`);
    }
  }

  const link = remoteLink(openSocket, {
    onMessage,
    onOpen,
    onLost: () => (hasBoard ? onLost : fail)(reason || `it hung up; ${CURE}`),
  });
  return link;
}
