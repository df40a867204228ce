// Which of a chip's signals go into a waveform.

import type { Chip } from '../../board/chips.ts';
import type { Design } from '../../kit/design.ts';
import { labelsOf } from '../../kit/labels.ts';
import { scopeOf } from '../../kit/paths.ts';
import { Register, type Signal, source } from '../../kit/signal.ts';
import type { Value } from '../../kit/value.ts';
import { readsOfValue, union } from '../../sim/dataflow.ts';

export interface Selection {
  /** In the order of the design. */
  readonly signals: readonly Signal[];
  readonly hasClock: boolean;
}

export const CLOCK_NAME = 'clk';

/** Each name is `default`, `all`, `clk`, a module instance, a memory, or a signal as `Design.signal` takes it. */
export function selectSignals(chip: Chip, names: readonly string[] = ['default']): Selection {
  const chosen = new Set(names.flatMap((name) => signalsNamed(chip, name)));
  return {
    signals: chip.design.signals.filter((signal) => chosen.has(signal)),
    hasClock: names.includes(CLOCK_NAME) || names.includes('all'),
  };
}

function signalsNamed(chip: Chip, name: string): readonly Signal[] {
  const { design } = chip;
  if (name === CLOCK_NAME) return [];
  if (name === 'all') return design.signals;
  if (name === 'default') return [...pinSignals(design), ...gameSignals(chip)];
  const members = membersOf(design, name);
  return members.length > 0 ? members : [design.signal(name)];
}

function membersOf(design: Design, name: string): Signal[] {
  return design.signals.filter(({ path }) =>
    ['.', '['].some((next) => `.${design.name}.${path}`.includes(`.${name}${next}`)),
  );
}

/** The ports, and the top module's names for the registers that drive them, such as `MAX_CLK`. */
function pinSignals({ inputs, outputs, signals }: Design): Signal[] {
  const drivers = union<Value>(outputs.map(readsOfValue));
  return [...inputs, ...outputs, ...signals.filter((signal) => scopeOf(signal) === '' && drivers.has(source(signal)))];
}

/**
 * The registers from which the game is read, memories aside, and the signals with named values in their modules.
 * These change a few times in a refresh and never while the chip is idle, so the idle skip still works.
 */
function gameSignals({ design, readGame }: Chip): Signal[] {
  const read = new Set<Signal>();
  // What is read depends on the state and on flags, so it is asked several times.
  for (const answer of [0, 1, 2, 3]) {
    readGame((name) => {
      read.add(design.signal(name));
      return answer;
    });
  }
  for (const word of design.memories.flatMap(({ words }) => words)) read.delete(word);
  const registers = [...read].filter((signal) => signal instanceof Register);
  const scopes = new Set(registers.map(scopeOf));
  return [...registers, ...design.signals.filter((signal) => scopes.has(scopeOf(signal)) && labelsOf(signal))];
}
