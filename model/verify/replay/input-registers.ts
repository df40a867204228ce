// Settles races by a trace's registers. The pins cannot show whether an edge saw an input that changed together with
// it, but the register that takes that input can. It is found only if the Verilog keeps the model's name for it.

import { RESET_BIT, WIRING } from '../../board/buttons.ts';
import { cached } from '../../cached.ts';
import { type Probe, type Slice, type Trace, toSlice, type Variable } from '../../formats/trace/trace.ts';
import type { Chip } from '../../game/chips.ts';
import { groupedBy } from '../../grouped.ts';
import type { Register } from '../../kit/signal.ts';
import { Simulator } from '../../sim/simulator.ts';
import { UNKNOWN } from '../lockstep/columns.ts';
import { shortName } from '../lockstep/waveform.ts';
import { contains } from './home-scope.ts';

/** Every chip samples a key, and has debounced it, within this many cycles. */
const SETTLING_CYCLES = 128;

/** What a register does on the first edge that sees an input go to `level`. */
interface Reaction {
  readonly bit: number;
  readonly level: number;
  readonly register: Register;
  readonly before: number;
  readonly after: number;
}

export interface SettledRace {
  readonly bit: number;
  readonly edge: number;
  readonly timestamp: bigint;
  /** Whether the input came before the edge. */
  readonly leads: boolean;
  /** The register that shows it. */
  readonly slice: Slice;
}

type TracedReaction = Reaction & { readonly slice: Slice; readonly probe: Probe; previous: number };

export class InputRegisters {
  /** By the race's position in the recording. */
  readonly settled = new Map<number, SettledRace>();
  /** For a race that no register can show, the position of the race on the same key just before it. */
  private readonly earlier = new Map<number, number>();
  /** By bit, the latest race that a register can show. */
  private readonly latest: { position: number; edge: number }[] = [];
  private readonly reactions: readonly TracedReaction[];
  /** The races of the latest edge. A register may have a delay, so it is read just before the clock falls. */
  private open: { position: number; edge: number; timestamp: bigint; reaction: TracedReaction }[] = [];
  private isStale = true;

  /** `scope` is the chip's. */
  constructor(trace: Trace, scope: string, chip: Chip) {
    const namesakes = namesakesOf(
      trace.variables.filter((variable) => contains(scope, variable.scope)),
      chip,
    );
    const markStale = (): void => {
      this.isStale = true;
    };
    this.reactions = (namesakes.size > 0 ? reactionsOf(chip) : []).flatMap((reaction) => {
      const slice = namesakes.get(reaction.register);
      return slice ? { ...reaction, slice, probe: trace.probe(slice, markStale), previous: UNKNOWN } : [];
    });
  }

  /** The input at `position` in the recording has just changed, together with `edge`. */
  noteRace(position: number, bit: number, level: number, edge: number, timestamp: bigint): void {
    const reaction = this.reactions.find((each) => each.bit === bit && each.level === level);
    const latest = this.latest[bit];
    if (reaction && reaction.previous === reaction.before) {
      this.open.push({ position, edge, timestamp, reaction });
      this.latest[bit] = { position, edge };
    } else if (latest && bit !== RESET_BIT && edge - latest.edge <= SETTLING_CYCLES) {
      this.earlier.set(position, latest.position);
    }
  }

  /** Whether the race at `position` came before the edge. The end of a short press goes with its start. */
  leads(position: number): boolean | undefined {
    return this.settled.get(this.earlier.get(position) ?? position)?.leads;
  }

  /** To be called for each time in the trace, after `noteRace`. */
  step(isClockHigh: boolean): void {
    while (this.open.length > 0 && !isClockHigh) {
      const { position, reaction, ...race } = this.open.shift() as (typeof this.open)[0];
      const { bit, slice, previous, before, after } = reaction;
      if (previous === before || previous === after)
        this.settled.set(position, { ...race, bit, slice, leads: previous === after });
    }
    if (!this.isStale) return;
    this.isStale = false;
    for (const reaction of this.reactions) reaction.previous = reaction.probe.unknown ? UNKNOWN : reaction.probe.value;
  }
}

/** The registers that have one variable of the same name and width. */
function namesakesOf(variables: readonly Variable[], { design }: Chip): Map<Register, Slice> {
  const byName = groupedBy(variables, ({ path }) => shortName(path));
  const namesakes = new Map<Register, Slice>();
  for (const register of design.registers) {
    const [variable, other] = byName.get(shortName(register.path)) ?? [];
    if (variable?.width === register.width && !other) namesakes.set(register, toSlice(variable));
  }
  return namesakes;
}

/** It gives one model each change of an input that a twin does not get, and sees where the two first part. */
const reactionsOf = cached(({ design, buttons }: Chip): Reaction[] => {
  const [model, twin] = [0, 1].map(() => new Simulator(design, { inputs: { ena: 1, ui_in: 0xff } }));
  const firstReaction = (bit: number, level: number): Reaction[] => {
    for (let cycle = 0; cycle < SETTLING_CYCLES; cycle++) {
      model.run(1);
      if (bit !== RESET_BIT) twin.run(1);
      const register = design.registers.find((each) => model.peek(each) !== twin.peek(each));
      if (register) return [{ bit, level, register, before: twin.peek(register), after: model.peek(register) }];
    }
    return [];
  };
  const reactions = firstReaction(RESET_BIT, 1);
  for (const bit of new Set<number>(buttons.map((button) => WIRING[button]))) {
    for (const level of bit === RESET_BIT ? [] : [0, 1]) {
      model.run(SETTLING_CYCLES);
      twin.restore(model.snapshot());
      model.poke('ui_in', level ? 0xff : 0xff ^ (1 << bit));
      reactions.push(...firstReaction(bit, level));
    }
  }
  return reactions;
});
