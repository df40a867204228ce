// The snake's body: a ring of 32 cells, each {x, y}. A move pushes the old head and pops the tail.
// segment is the entry at cursor, in the same cycle; more says that a newer entry follows it.

import { type Module, when } from '../kit/index.ts';
import type { Build } from './build.ts';

export function body_fifo(m: Module, { ERRATA }: Build): void {
  const push = m.input('push', 1);
  const pop = m.input('pop', 1);
  const head = m.input('head', 8);
  const full = m.output('full', 1);
  const tail_ptr = m.outputReg('tail_ptr', 5, 0);

  const cursor = m.input('cursor', 5);
  const segment = m.output('segment', 8);
  const more = m.output('more', 1);

  const E9_NO_FIRST_TAIL = ERRATA.includes('E9');

  // Only entry 0 has a reset; the others are written before they are read.
  const entry = m.memory('entry', 8, 32, [E9_NO_FIRST_TAIL ? 0x00 : 0x18]);
  const write_ptr = m.reg('write_ptr', 5, 0);
  const last_was_pop = m.reg('last_was_pop', 1, 1);

  const empty = m.wire('empty', write_ptr.eq(tail_ptr).and(last_was_pop));
  full.assign(write_ptr.eq(tail_ptr).and(last_was_pop.not()));
  segment.assign(entry.read(cursor));
  more.assign(empty.not().and(cursor.ne(write_ptr.sub(1))));

  m.always(() => {
    when(push.and(full.not()), () => {
      entry.write(write_ptr, head);
      write_ptr.set(write_ptr.add(1));
      last_was_pop.set(0);
    });
    when(pop.and(empty.not()), () => {
      tail_ptr.set(tail_ptr.add(1));
      last_was_pop.set(1);
    });
  });
}
