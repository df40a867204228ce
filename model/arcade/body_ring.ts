// The snake: its two ends, and a ring of the moves that lead from the tail to the head.
// A move takes two bits where a cell, {x, y}, would take eight; the ring has room for 128, and a win needs 102.
// push moves the head to ahead. pop moves the tail along the oldest move.

import { concat, type Module, select, type Value, when } from '../kit/index.ts';

export function body_ring(m: Module): void {
  const NEST = 0x28;

  const clear = m.input('clear', 1);
  const push = m.input('push', 1);
  const pop = m.input('pop', 1);
  const heading = m.input('heading', 2);
  const head = m.outputReg('head', 8, NEST);
  const tail = m.outputReg('tail', 8, NEST);
  const ahead = m.output('ahead', 8);
  const at_wall = m.output('at_wall', 1);

  // It has no reset: an entry is written before it is read.
  const moves = m.memory('moves', 2, 128);
  const head_ptr = m.reg('head_ptr', 7, 0);
  const tail_ptr = m.reg('tail_ptr', 7, 0);

  function neighbour(x: Value, y: Value, direction: Value): Value {
    return select(direction, 8, [
      concat(x, y.sub(1)), // NORTH
      concat(x, y.add(1)), // SOUTH
      concat(x.sub(1), y), // WEST
      concat(x.add(1), y), // EAST
    ]);
  }

  const head_x = m.wire('head_x', head.bits(7, 4));
  const head_y = m.wire('head_y', head.bits(3, 0));
  ahead.assign(neighbour(head_x, head_y, heading));
  at_wall.assign(select(heading, 1, [head_y.eq(0), head_y.eq(15), head_x.eq(0), head_x.eq(15)]));

  m.always(() => {
    when(clear, () => {
      head.set(NEST);
      tail.set(NEST);
      head_ptr.set(0);
      tail_ptr.set(0);
    })
      .elseWhen(push, () => {
        head.set(ahead);
        moves.write(head_ptr, heading);
        head_ptr.set(head_ptr.add(1));
      })
      .elseWhen(pop, () => {
        tail.set(neighbour(tail.bits(7, 4), tail.bits(3, 0), moves.read(tail_ptr)));
        tail_ptr.set(tail_ptr.add(1));
      });
  });
}
