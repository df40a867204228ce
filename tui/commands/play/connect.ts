// `play --connect`: the terminal's end of a WebSocket, with the reason in words when it cannot be opened.

import WebSocket, { type ClientOptions } from 'ws';
import { InputError, printable } from '../../../model/errors.ts';
import { type Link, type Message, parseMessage, type Receiver } from '../../../model/session/protocol.ts';
import { REFUSAL_HEADER } from '../../../model/session/protocol-constants.ts';
import { remoteLink } from '../../../model/session/remote-link.ts';

const CURE = 'start "snake-asic serve" and use the address that it prints';
const SILENT = 'it does not answer; see whether the server has been suspended, or the network is down';

export interface LinkEvents {
  readonly receive: Receiver;
  onOpen(): void;
  onRestart(): void;
  /** The board has been seen, so the link tries again. */
  onLost(reason: string): void;
  /** There never was a board, or what answers is not one. */
  onFailure(error: InputError): void;
}

export function connect(url: URL, { receive, onOpen, onLost, onRestart, onFailure }: LinkEvents): Link {
  let reason = '';
  let hasBoard = false;

  function fail(why: string): void {
    link.close();
    onFailure(new InputError(printable(`cannot connect to ${url.host}: ${why}`)));
  }

  function openSocket(): WebSocket {
    const socket = new WebSocket(url, { closeTimeout: 500 } as ClientOptions);
    reason = '';
    socket.on('unexpected-response', (_request, { headers, statusCode }) => {
      reason ||= String(headers[REFUSAL_HEADER] ?? `it answers with HTTP ${statusCode}; ${CURE}`);
      socket.terminate();
    });
    socket.on('error', (error: NodeJS.ErrnoException) => {
      reason ||= `${error.code === 'ECONNREFUSED' ? 'nothing listens there' : error.message}; ${CURE}`;
    });
    return socket;
  }

  function parse(text: string): Message | undefined {
    try {
      const message = parseMessage(text);
      hasBoard ||= message.type === 'view';
      return message;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fail(`it is some other kind of server, or another version (${error.message}); ${CURE}`);
      return undefined;
    }
  }

  const link = remoteLink(openSocket, {
    receive,
    parse,
    onOpen,
    onRestart,
    onLost: (why) => (hasBoard ? onLost : fail)(why === 'silent' ? SILENT : reason || `it hung up; ${CURE}`),
  });
  return link;
}
