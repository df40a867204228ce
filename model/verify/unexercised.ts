// What a run did not exercise. A pass says nothing of these, however wrong the other side may have them.

import { BUTTONS, type Button, WIRING } from '../board/buttons.ts';
import { EventList } from '../board/event-list.ts';
import { inputLevels } from '../board/inputs.ts';
import { insidesFor } from '../game/chips.ts';
import { GameBoard } from '../game/game-board.ts';
import type { Script } from '../script.ts';
import { StateFollower } from './coverage.ts';
import { followGame, type GameEventKind, WAY } from './difference/game-events.ts';

export interface Unexercised {
  /** An arrow counts only if it turned the snake: a dead key would pass otherwise. */
  readonly buttons: readonly Button[];
  /** Phrases such as `a timed move`. */
  readonly events: readonly string[];
  /** Each is `path STATE`. */
  readonly states: readonly string[];
}

const LONGEST_REFRESH = '3ms';
const ARROWS: readonly string[] = Object.values(WAY);

export function unexercisedBy(script: Script): Unexercised {
  const { chip } = script;
  const { kinds, turns, hasTicked, hasCarried, states } = play(script);
  const pressed = pressedIn(script);
  const isArcade = chip.insides?.family === 'arcade';
  const events: [boolean, string][] = [
    [hasTicked && kinds.has('straight move'), 'a timed move'],
    [kinds.has('apple'), 'eating'],
    [kinds.has('wall'), 'a crash into a wall'],
    [kinds.has('bite'), 'a crash into itself'],
    [!isArcade || kinds.has('obstacle'), 'a crash into an obstacle'],
    [hasCarried, "a carry into the score's tens"],
    [!isArcade || kinds.has('pause'), 'a pause'],
    [!isArcade || kinds.has('win'), 'a win'],
  ];
  const named: Button[] = ['left', 'right', 'up', 'down', ...(isArcade ? (['start', 'select'] as const) : []), 'reset'];
  return {
    buttons: named.filter((button) => !pressed(button) || (ARROWS.includes(button) && !turns.has(button))),
    events: events.flatMap(([hasHappened, phrase]) => (hasHappened ? [] : phrase)),
    states,
  };
}

function play({ chip, events, end }: Script) {
  const board = new GameBoard({ chip: { ...chip, buttons: BUTTONS } });
  const follower = new StateFollower(board);
  const seen = { kinds: new Set<GameEventKind>(), turns: new Set<string>(), hasTicked: false, hasCarried: false };
  followGame(board, ({ kind }) => {
    seen.kinds.add(kind);
    seen.hasCarried ||= board.score >= 10;
    // A turn into a wall, or back into the neck, is told as a crash.
    const { heading } = board.game;
    if (kind === 'turn' || (kind !== 'start' && heading !== 'EAST')) seen.turns.add(WAY[heading]);
  });
  const presses = EventList.from(events);
  let shown = { picture: board.picture, score: board.score };
  board.on('frame', () => {
    shown = { picture: board.picture, score: board.score };
  });
  board.schedule(presses.slice(0, presses.countBefore(end)));
  board.watch([chip.design.signal(insidesFor('the report', chip).moveTick)], (changes) => {
    for (let n = 0; n < changes.length; n++) seen.hasTicked ||= changes.value(n, 0) === 1;
  });
  board.run(end);
  const { hasTicked } = seen;
  const states = follower.missed().filter((item) => !item.includes('→'));
  // An event is told when its refresh ends, but it counts from the moment that the pins show it.
  if (board.score > shown.score || !board.picture.equals(shown.picture)) board.runToFrame(LONGEST_REFRESH);
  return { ...seen, hasTicked, states };
}

/** A reset that is held from power-on does not count, as every run begins with one. */
function pressedIn({ events, end }: Script): (button: Button) => boolean {
  let [everLow, hasRun] = [0, false];
  for (const { cycle, ui_in, rst_n } of inputLevels(events)) {
    if (cycle >= end) break;
    hasRun ||= rst_n === 1;
    if (hasRun) everLow |= ~((rst_n << WIRING.reset) | ui_in);
  }
  return (button) => ((everLow >> WIRING[button]) & 1) === 1;
}
