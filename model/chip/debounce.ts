// Cleans the keys, which are active low. A key's clean level changes once eight samples in a row agree.
// Samples are taken on every cycle, or on every 13th with erratum E1.

import { concat, constant, type Module, mux, type Value, when } from '../kit/index.ts';
import type { Build } from './build.ts';

export function debounce(m: Module, { ERRATA, KEYS }: Build & { KEYS: number }): void {
  const pins = m.input('pins', KEYS);
  const keys = m.output('keys', KEYS);

  const E1_SLOW_SAMPLES = ERRATA.includes('E1');
  const E1_RESETS_PRESSED = ERRATA.includes('E1');

  const RESET_LEVEL = E1_RESETS_PRESSED ? 0 : 1;

  const counter = m.reg('counter', 4, 0);
  const sample = m.wire('sample', E1_SLOW_SAMPLES ? counter.eq(12) : constant(1, 1));

  m.always(() => counter.set(mux(sample, 0, counter.add(1))));

  const levels: Value[] = [];
  for (let n = 0; n < KEYS; n++) {
    const history = m.reg(`key[${n}].history`, 8, RESET_LEVEL * 0xff);
    const clean = m.reg(`key[${n}].clean`, 1, RESET_LEVEL);

    m.always(() => {
      when(sample, () => history.set(concat(history.bits(6, 0), pins.bit(n))));
      when(history.eq(0xff), () => clean.set(1)).elseWhen(history.eq(0x00), () => clean.set(0));
    });

    levels.unshift(clean);
  }
  keys.assign(concat(...levels));
}
