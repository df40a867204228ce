// Asks the board for waves. Each answer costs it a replay, so one request is out at a time, and none is repeated.

import type { WaveRequest, Waves } from '../../../model/session/protocol.ts';
import type { BoardClient } from '../app/board-client.ts';

const REST_MS = 200;
/** A request that was lost with a connection is never answered. */
const PATIENCE_MS = 5000;

export class WaveFeed {
  private readonly board: BoardClient;
  private wanted: { request: WaveRequest; key: string } | undefined;
  private sentKey = '';
  private timer: number | undefined;

  constructor(board: BoardClient, onWaves: (waves: Waves) => void) {
    this.board = board;
    board.on('waves', (waves) => {
      this.sendAfter(REST_MS);
      onWaves(waves);
    });
    board.on('error', ({ command }) => command === 'waves' && this.sendAfter(REST_MS));
  }

  /** `version` must change whenever the same request could get another answer. */
  want(request: WaveRequest, version: string): void {
    this.wanted = { request, key: JSON.stringify([request, version]) };
    if (this.timer === undefined) this.send();
  }

  private send(): void {
    this.timer = undefined;
    if (!this.wanted || this.wanted.key === this.sentKey || !this.board.isConnected) return;
    this.sentKey = this.wanted.key;
    this.board.send(this.wanted.request);
    this.sendAfter(PATIENCE_MS);
  }

  private sendAfter(ms: number): void {
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.send(), ms);
  }
}
