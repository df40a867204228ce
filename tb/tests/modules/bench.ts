import { ALL_ERRATA } from '../../../model/chip/build.ts';
import { Design } from '../../../model/kit/design.ts';
import { Simulator } from '../../../model/sim/simulator.ts';

/** Returns a way to get a module on its own, fresh from reset. */
export function bench(describe, parameters = {}) {
  const design = new Design(describe.name, (m) => describe(m, parameters));
  return () => {
    const simulator = new Simulator(design);
    const set = (inputs) => {
      for (const [name, value] of Object.entries(inputs)) simulator.poke(name, Number(value));
    };
    return {
      set,
      get: (name) => simulator.peek(name),
      /** Sets `inputs`, then runs. */
      clock(inputs = {}, cycles = 1) {
        set(inputs);
        simulator.run(cycles);
      },
    };
  };
}

export const BUILDS = [
  { name: 'datasheet', ERRATA: [] },
  { name: 'silicon', ERRATA: ALL_ERRATA },
];
