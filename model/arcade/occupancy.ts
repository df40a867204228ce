// A bit for each cell that holds the snake or an obstacle, so that a collision check is one read.
// The game reads and writes the cell at probe; clear empties that cell's whole row. The display reads row y.
// Column 0 is a row's high bit, here and in every picture, so that a literal looks like what it draws.

import { constant, type Module, when } from '../kit/index.ts';

export function occupancy(m: Module): void {
  const probe = m.input('probe', 8);
  const clear = m.input('clear', 1);
  const fill = m.input('fill', 1);
  const erase = m.input('erase', 1);
  const taken = m.output('taken', 1);

  const y = m.input('y', 4);
  const occupied = m.output('occupied', 16);

  const rows = m.memory('rows', 16, 16, new Array(16).fill(0));

  const probe_y = m.wire('probe_y', probe.bits(3, 0));
  const probed = m.wire('probed', rows.read(probe_y));
  const dot = m.wire('dot', constant(16, 0x8000).shr(probe.bits(7, 4)));
  taken.assign(probed.and(dot).ne(0));
  occupied.assign(rows.read(y));

  m.always(() => {
    when(clear, () => rows.write(probe_y, 0))
      .elseWhen(fill, () => rows.write(probe_y, probed.or(dot)))
      .elseWhen(erase, () => rows.write(probe_y, probed.and(dot.not())));
  });
}
