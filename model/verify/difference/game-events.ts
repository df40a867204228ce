// What happens in a game, as a player would tell it. It is worked out from the game at the end of each refresh.

import { cellTowards, hasCell, isOnPanel, isSameCell } from '../../game/cells.ts';
import type { Direction, Game } from '../../game/game.ts';
import type { GameBoard } from '../../game/game-board.ts';

export type GameEventKind =
  | 'start'
  | 'turn'
  | 'straight move'
  | 'apple'
  | 'wall'
  | 'bite'
  | 'obstacle'
  | 'move after game over'
  | 'pause'
  | 'resume'
  | 'win'
  | 'title';

export interface GameEvent {
  readonly kind: GameEventKind;
  /** The cycle on which the refresh that shows it ends. */
  readonly cycle: number;
  /** A phrase that can follow "after", such as `apple 10` or `the first move (a turn up)`. */
  readonly phrase: string;
}

/** As the player sees it on the panel. */
export const WAY: Readonly<Record<Direction, string>> = { NORTH: 'up', SOUTH: 'down', WEST: 'left', EAST: 'right' };
const WALL: Readonly<Record<Direction, string>> = { NORTH: 'top', SOUTH: 'bottom', WEST: 'left', EAST: 'right' };

/** Tells `listener` of each event in the game on `board`, whose chip must have insides. Returns the way to stop. */
export function followGame(board: GameBoard, listener: (event: GameEvent) => void): () => void {
  const resetPin = board.chip.design.resetPin;
  const atPowerOn = { game: board.game, score: board.score };
  let last = atPowerOn;
  let moves = 0;
  const stopWatchingReset = board.breakOn([resetPin], () => {
    if (board.peek(resetPin) === 0) [last, moves] = [{ game: board.game, score: 0 }, 0];
    return false;
  });
  const stopListening = board.on('frame', (cycle) => {
    const [before, now] = [last, { game: board.game, score: board.score }];
    last = now;
    const tell = (kind: GameEventKind, phrase: string): void => listener({ kind, cycle, phrase });
    const [from, to] = [before.game.phase, now.game.phase];
    const { head, heading } = now.game;
    const hasMoved = !isSameCell(before.game.head, head);
    if (to === 'playing' && from !== 'playing' && from !== 'paused') {
      moves = 0;
      // The silicon chip draws nothing until it moves, so its first refresh is a move too.
      if (from !== 'starting' || !hasMoved || board.chip.insides?.family === 'arcade')
        return tell('start', 'the start of the game');
    }
    if (to === 'over' && from !== 'over') return tell(...crashOf(now.game));
    if (to === 'won' && from !== 'won') return tell('win', 'the winning apple');
    if (to === 'title') return from === 'title' ? undefined : tell('title', 'the return to the title');
    if (hasMoved && to === 'over') tell('move after game over', 'a move after game over');
    else if (hasMoved) {
      moves++;
      const move = moves === 1 ? 'the first move' : `move ${moves}`;
      if (heading === before.game.heading) tell('straight move', `${move} (straight on)`);
      else tell('turn', `${move} (a turn ${WAY[heading]})`);
    }
    if (hasMoved && hasCell(before.game.foods, head)) {
      tell('apple', now.score > before.score ? `apple ${now.score}` : `an apple at a score of ${before.score}`);
    }
    if (to === 'paused' && from !== 'paused') tell('pause', 'a pause');
    if (to === 'playing' && from === 'paused') tell('resume', 'the end of a pause');
  });
  return () => {
    stopWatchingReset();
    stopListening();
  };
}

function crashOf({ head, heading, obstacles }: Game): [GameEventKind, string] {
  const ahead = cellTowards(head, heading);
  if (!isOnPanel(ahead)) return ['wall', `the crash into the ${WALL[heading]} wall`];
  if (hasCell(obstacles, ahead)) return ['obstacle', 'the crash into an obstacle'];
  return ['bite', 'the snake bites itself'];
}
