import { SPEAKER_BIT } from '../board/socket.ts';
import type { GameBoard } from '../game/game-board.ts';
import type { Sound } from './protocol.ts';

/** Collects the edges of the speaker pin, `uo_out[3]`, between `start` and `stop`. */
export class SpeakerEdges {
  private level = 0;
  private edges: number[] | undefined;

  constructor(board: GameBoard) {
    board.on('pins', (cycle, uo_out) => {
      const level = (uo_out >> SPEAKER_BIT) & 1;
      if (level !== this.level) this.edges?.push(cycle);
      this.level = level;
    });
  }

  start(): void {
    this.edges = [];
  }

  /** Undefined if the pin was still. */
  stop(): Sound | undefined {
    const { edges = [], level } = this;
    this.edges = undefined;
    return edges.length > 0 ? { type: 'sound', level: level ^ ((edges.length - 1) & 1), edges } : undefined;
  }
}
