import fc from 'fast-check';
import { expect, test } from 'vitest';
import { body_fifo } from '../../../model/chip/body_fifo.ts';
import { ALL_ERRATA } from '../../../model/chip/build.ts';
import { BUILDS, bench } from './bench.ts';

/** Long runs of one action, so that the queue is often full and often empty. */
const run = fc.record({
  action: fc.constantFrom('push', 'pop', 'rest'),
  cells: fc.array(fc.nat(255), { maxLength: 40, size: 'max' }),
});

/** Reads the FIFO as the game does: from the tail, for as long as there is more. */
function walk(module) {
  const cells = [];
  for (let more = 1; more && cells.length <= 32; more = module.get('more')) {
    module.set({ cursor: (module.get('tail_ptr') + cells.length) % 32 });
    cells.push(module.get('segment'));
  }
  return cells;
}

test.for(BUILDS)('$name: it is a queue of 32 that ignores a push when full and a pop when empty', ({ ERRATA }) => {
  const fresh = bench(body_fifo, { ERRATA });
  const sizes = new Set();
  fc.assert(
    fc.property(fc.array(run), (runs) => {
      const module = fresh();
      const queue = [];
      for (const { action, cells } of runs) {
        for (const head of cells) {
          module.clock({ push: action === 'push', pop: action === 'pop', head });
          if (action === 'push' && queue.length < 32) queue.push(head);
          if (action === 'pop') queue.shift();
          expect(module.get('full')).toBe(Number(queue.length === 32));
          sizes.add(queue.length);
        }
        if (queue.length > 0) expect(walk(module)).toEqual(queue);
        else expect(walk(module)).toHaveLength(1);
      }
    }),
  );
  expect(sizes.size).toBe(33);
});

test.for([
  { name: 'datasheet', ERRATA: [], cell: 0x18 },
  { name: 'silicon', ERRATA: ALL_ERRATA, cell: 0x00 },
])('$name: entry 0 has a reset value, which the game sees though the queue is empty', ({ ERRATA, cell }) => {
  expect(walk(bench(body_fifo, { ERRATA })())).toEqual([cell]);
});
