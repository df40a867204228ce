// Asks a board for waves, for the terminal and the page alike. Each answer costs the board a replay, so one request
// is out at a time, and none is repeated.

import type { Message, View, WaveRequest } from './protocol.ts';
import { boardIdOf } from './view-changes.ts';

/** This is also well within a server's limit on the rate of requests. */
const REST_MS = 150;

export class WaveFeed {
  private readonly send: (request: WaveRequest) => void;
  private wanted: { request: WaveRequest; key: string } | undefined;
  private askedKey = '';
  private isWaiting = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(send: (request: WaveRequest) => void) {
    this.send = send;
  }

  /** Says which waves are wanted of the board in `view`, if any. */
  want(request: WaveRequest | undefined, view: View): void {
    // After going back, a press rewrites the cycles ahead, which also moves the end of the history.
    this.wanted = request && {
      request,
      key: JSON.stringify([request, boardIdOf(view), Math.min(view.history.end, request.to)]),
    };
    if (!request) this.askedKey = '';
    this.ask();
  }

  /** To be told of every message, among which it looks for its answer or a refusal. */
  receive(message: Message): void {
    if (message.type === 'waves' || (message.type === 'error' && message.command === 'waves')) this.rest();
  }

  /** To be called on a new connection, which will not answer what the last one was asked. */
  reconnect(): void {
    this.askedKey = '';
    this.rest();
  }

  private rest(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isWaiting = false;
      this.ask();
    }, REST_MS);
  }

  private ask(): void {
    if (this.isWaiting || !this.wanted || this.wanted.key === this.askedKey) return;
    this.isWaiting = true;
    this.askedKey = this.wanted.key;
    this.send(this.wanted.request);
  }
}
