// Drives the speaker with a square wave at the pitch of note. During a rest the pin is low.

import { lookup, type Module, when } from '../kit/index.ts';
import { __ } from './note.ts';
import type { Timing } from './timing.ts';

export function tone(m: Module, { TIMER_SHIFT }: Timing): void {
  const slow_clk = m.input('slow_clk', 1);
  const note = m.input('note', 4);
  const SPEAKER = m.outputReg('SPEAKER', 1, 0);

  // In microseconds, equally tempered from A4 = 440 Hz.
  // biome-ignore format: four notes on each line
  const HALF_PERIODS = [
    0,    3034, 2863, 2551, // __ E3 F3 G3
    2273, 2025, 1911, 1703, // A3 B3 C4 D4
    1517, 1432, 1276, 1136, // E4 F4 G4 A4
    956,  758,  638,  478,  // C5 E5 G5 C6
  ];
  const half_period = m.wire('half_period', lookup(note, 12, HALF_PERIODS));

  const count = m.reg('count', 12, 0);

  m.always(() => {
    when(slow_clk, () => {
      when(count.gt(1), () => count.set(count.sub(1))).otherwise(() => {
        SPEAKER.set(SPEAKER.not().and(note.ne(__)));
        count.set(half_period.shr(TIMER_SHIFT));
      });
    });
  });
}
