// Counts apples in two BCD digits, one for each cycle with ate high; clear starts again from 00.
// It stops at 99; with erratum E8 the tens go on through A to F.

import { type Module, when } from '../kit/index.ts';
import type { Build } from './build.ts';

export function bcd_score(m: Module, { ERRATA }: Build): void {
  const clear = m.input('clear', 1);
  const ate = m.input('ate', 1);
  const units = m.outputReg('units', 4, 0);
  const tens = m.outputReg('tens', 4, 0);

  const E8_PASSES_99 = ERRATA.includes('E8');

  const counts = m.wire('counts', E8_PASSES_99 ? ate : ate.and(tens.ne(9).or(units.ne(9))));

  m.always(() => {
    when(clear, () => {
      units.set(0);
      tens.set(0);
    }).elseWhen(counts, () => {
      when(units.lt(9), () => units.set(units.add(1))).otherwise(() => {
        units.set(0);
        tens.set(tens.add(1));
      });
    });
  });
}
