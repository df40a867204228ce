import type { Option } from 'commander';
import { MOST_TIMER_SHIFT } from '../../../model/verify/replay/pin-names.ts';
import { countOption } from './count.ts';

export function timerShiftOption(description: string): Option {
  return countOption('--timer-shift <n>', description, 'halvings', 0, MOST_TIMER_SHIFT);
}

/** The option as it is typed, for a command that the user can paste. */
export function timerShiftWords(shift: number | undefined): string[] {
  return shift === undefined ? [] : ['--timer-shift', String(shift)];
}
