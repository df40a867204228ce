import { Board } from '../../../model/board/board.ts';
import { StateFollower } from '../../../model/verify/coverage.ts';

function follow({ chip, events, end }) {
  const board = new Board(chip);
  const follower = new StateFollower(board);
  board.schedule(events);
  board.run(end);
  return follower;
}

/** The states and transitions that the model passes through under any of `scripts`. */
export function reached(scripts) {
  const tallies = scripts.map((script) => follow(script).tally);
  const all = (kind) => new Set(tallies.flatMap((tally) => [...tally[kind]]));
  return { states: all('states'), transitions: all('transitions') };
}

/** The reachable states and transitions that all of `scripts` miss. */
export function uncovered(scripts) {
  const missed = scripts.map((script) => follow(script).missed());
  return missed.reduce((left, next) => left.filter((item) => next.includes(item)));
}
