// The score and the best score since reset, in BCD. A win is ten tens: A0.
// new_best says that this game has beaten the earlier ones.

import { bcd_score } from '../chip/bcd_score.ts';
import { concat, type Module, when } from '../kit/index.ts';

export function scoreboard(m: Module): void {
  const clear = m.input('clear', 1);
  const ate = m.input('ate', 1);
  const score = m.output('score', 8);
  const best = m.outputReg('best', 8, 0);
  const new_best = m.outputReg('new_best', 1, 0);

  const units = m.wire('units', 4);
  const tens = m.wire('tens', 4);

  // The silicon build is the one that counts past 99.
  m.instance('bcd_score', bcd_score, { clear, ate, units, tens }, { ERRATA: ['E8'] });
  score.assign(concat(tens, units));

  m.always(() => {
    when(clear, () => new_best.set(0)).elseWhen(score.gt(best), () => {
      best.set(score);
      new_best.set(1);
    });
  });
}
