// Keeps the waves of the followed signals up to date. Each request is a replay, so there is only one at a time.

import type { WaveRequest } from '../../model/session/protocol.ts';

/** This is also well within a server's limit on the rate of requests. */
const PAUSE_MS = 150;

export class WaveFetcher {
  private readonly send: (request: WaveRequest) => void;
  private wanted: { request: WaveRequest; key: string } | undefined;
  private askedKey = '';
  private isWaiting = false;
  private timer: NodeJS.Timeout | undefined;

  constructor(send: (request: WaveRequest) => void) {
    this.send = send;
  }

  /** `board` tells one board from another, since the same request then has another answer. */
  want(request: WaveRequest | undefined, board: string): void {
    this.wanted = request && { request, key: JSON.stringify([request, board]) };
    if (!request) this.askedKey = '';
    this.ask();
  }

  /** To be called when the request has been answered or refused, or its connection has been lost. */
  settle(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.isWaiting = false;
      this.ask();
    }, PAUSE_MS).unref();
  }

  private ask(): void {
    if (this.isWaiting || !this.wanted || this.wanted.key === this.askedKey) return;
    this.isWaiting = true;
    this.askedKey = this.wanted.key;
    this.send(this.wanted.request);
  }
}
