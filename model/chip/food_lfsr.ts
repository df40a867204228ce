// The source of places for food: an 8-bit LFSR that steps on every cycle.
// It visits all 255 non-zero values, or falls into a loop of 31 with erratum E4.

import { concat, type Module } from '../kit/index.ts';
import type { Build } from './build.ts';

export function food_lfsr(m: Module, { ERRATA }: Build): void {
  const lfsr = m.outputReg('lfsr', 8, 0xff);

  const E4_SHIFTS_DOWN = ERRATA.includes('E4');

  const TAPS = 0b1011_1000;
  const feedback = m.wire('feedback', lfsr.and(TAPS).parity());

  m.always(() => lfsr.set(E4_SHIFTS_DOWN ? concat(feedback, lfsr.bits(7, 1)) : concat(lfsr.bits(6, 0), feedback)));
}
