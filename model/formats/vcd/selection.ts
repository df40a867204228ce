// Which of a chip's signals go into a waveform.

import type { Design } from '../../kit/design.ts';
import { labelsOf } from '../../kit/labels.ts';
import { scopeOf } from '../../kit/paths.ts';
import { readsOf } from '../../kit/reads.ts';
import { type Signal, source } from '../../kit/signal.ts';
import type { Value } from '../../kit/value.ts';

export interface Selection {
  /** In the order of the design. */
  readonly signals: readonly Signal[];
  readonly hasClock: boolean;
}

/** A design and, where they are known, the registers from which its game is read. */
interface Traced {
  readonly design: Design;
  readonly insides?: { readonly gameRegisters: readonly string[] };
}

export const CLOCK_NAME = 'clk';

/** Each name is `default`, `all`, `clk`, a module instance, a memory, or a signal as `Design.signal` takes it. */
export function selectSignals(chip: Traced, names: readonly string[] = ['default']): Selection {
  const chosen = new Set(names.flatMap((name) => signalsNamed(chip, name)));
  return {
    signals: chip.design.signals.filter((signal) => chosen.has(signal)),
    hasClock: names.includes(CLOCK_NAME) || names.includes('all'),
  };
}

function signalsNamed(chip: Traced, name: string): readonly Signal[] {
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
  const drivers = new Set<Value>(readsOf(outputs));
  return [...inputs, ...outputs, ...signals.filter((signal) => scopeOf(signal) === '' && drivers.has(source(signal)))];
}

/** The game's registers, and the signals with named values in their modules; with no game, all that have names. */
function gameSignals({ design, insides }: Traced): Signal[] {
  if (!insides) return design.registers.filter(labelsOf);
  const registers = insides.gameRegisters.map((name) => design.signal(name));
  const scopes = new Set(registers.map(scopeOf));
  return [...registers, ...design.signals.filter((signal) => scopes.has(scopeOf(signal)) && labelsOf(signal))];
}
