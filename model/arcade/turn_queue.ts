// The heading, and up to two turns that wait for their ticks. step takes the first of them.
// upcoming and latest are the headings after one move and after two, so an empty queue has all three equal.
// Only a key at right angles to latest is a turn, which rules out reversal.

import { DIRECTIONS, EAST, NORTH, SOUTH, WEST } from '../chip/direction.ts';
import { constant, type Module, mux, when } from '../kit/index.ts';

export function turn_queue(m: Module): void {
  const clear = m.input('clear', 1);
  const playing = m.input('playing', 1);
  const arrows = m.input('arrows', 4); // pulses: down, up, right, left
  const step = m.input('step', 1);
  const heading = m.outputReg('heading', 2, EAST, DIRECTIONS);

  const upcoming = m.reg('upcoming', 2, EAST, DIRECTIONS);
  const latest = m.reg('latest', 2, EAST, DIRECTIONS);
  const deferred = m.reg('deferred', 4, 0); // of two keys pressed on one cycle, the one that must go second

  const asked = m.wire('asked', arrows.or(deferred));
  const across = m.wire('across', mux(latest.bit(1), constant(4, 0b1100), 0b0011));
  const turns = m.wire('turns', playing.and(upcoming.eq(latest)).and(asked.and(across).ne(0)));
  const turn = m.wire(
    'turn',
    mux(latest.bit(1), mux(asked.bit(2), constant(2, NORTH), SOUTH), mux(asked.bit(0), constant(2, WEST), EAST)),
  );

  m.always(() => {
    deferred.set(mux(turns, arrows.and(across.not()), 0));
    when(clear, () => {
      heading.set(EAST);
      upcoming.set(EAST);
      latest.set(EAST);
    }).otherwise(() => {
      when(step, () => {
        heading.set(upcoming);
        upcoming.set(latest);
      });
      when(turns, () => {
        latest.set(turn);
        when(step.or(upcoming.eq(heading)), () => upcoming.set(turn));
      });
    });
  });
}
