import type { Signal } from '../../kit/signal.ts';
import type { Simulator } from '../../sim/simulator.ts';

/** Tells `listener` of each value of the n-th signal that is not `last[n]`, and keeps `last` up to date. */
export function watchChanges(
  simulator: Simulator,
  signals: readonly Signal[],
  last: Float64Array,
  listener: (cycle: number, n: number, value: number) => void,
): void {
  simulator.watch(signals, (changes) => {
    for (let record = 0; record < changes.length; record++) {
      for (let n = 0; n < last.length; n++) {
        const value = changes.value(record, n);
        if (value === last[n]) continue;
        last[n] = value;
        listener(changes.cycle(record), n, value);
      }
    }
  });
}
