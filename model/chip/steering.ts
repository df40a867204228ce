// Remembers the direction last asked for. When keys are held together, the first in the list below wins.
// NOTE-01: the key labelled up, keys[3], steers south, which is down the panel.

import { type Module, when } from '../kit/index.ts';
import { DIRECTIONS, EAST, NORTH, SOUTH, WEST } from './direction.ts';

export function steering(m: Module): void {
  const keys = m.input('keys', 4);
  const wanted = m.outputReg('wanted', 2, EAST, DIRECTIONS);

  m.always(() => {
    when(keys.bit(1).not(), () => wanted.set(EAST))
      .elseWhen(keys.bit(0).not(), () => wanted.set(WEST))
      .elseWhen(keys.bit(3).not(), () => wanted.set(SOUTH))
      .elseWhen(keys.bit(2).not(), () => wanted.set(NORTH));
  });
}
