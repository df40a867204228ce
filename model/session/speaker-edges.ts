import { SPEAKER_BIT } from '../board/socket.ts';
import type { GameBoard } from '../game/game-board.ts';
import type { Sound } from './protocol.ts';

/** One tick's worth of a note well above the highest that can be heard. */
const MOST_EDGES = 4096;

/** Collects the edges of the speaker pin, `uo_out[3]`, between `start` and `stop`. */
export class SpeakerEdges {
  private level = 0;
  private edges: number[] | undefined;

  constructor(board: GameBoard) {
    board.on('pins', (cycle, uo_out) => {
      const level = (uo_out >> SPEAKER_BIT) & 1;
      if (level !== this.level && this.edges && this.edges.length <= MOST_EDGES) this.edges.push(cycle);
      this.level = level;
    });
  }

  start(): void {
    this.edges = [];
  }

  /** It is undefined if the pin was still, or too fast to be heard. */
  stop(): Sound | undefined {
    const { edges = [], level } = this;
    this.edges = undefined;
    return edges.length > 0 && edges.length <= MOST_EDGES
      ? { type: 'sound', level: level ^ ((edges.length - 1) & 1), edges }
      : undefined;
  }
}
