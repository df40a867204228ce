// When the user's registers have the chip's names, finds the one that goes wrong first on the way to a difference.

import type { Board } from '../../board/board.ts';
import type { Design } from '../../kit/design.ts';
import { labelOf } from '../../kit/labels.ts';
import { scopeOf } from '../../kit/paths.ts';
import type { Register } from '../../kit/signal.ts';
import { formatValue, shortName } from '../lockstep/waveform.ts';
import type { Pair } from './pair.ts';
import type { Witness } from './shrink.ts';

export interface Cause {
  readonly sentence: string;
  readonly register: string;
  /** The same for every game that shows one fault. It is absent if the register may only be encoded in another way. */
  readonly key?: string;
}

type Twins = readonly [reference: Register, yours: Register];

/** Each round of the search looks at this many moments. */
const SAMPLES = 24;

/** The registers that have the same name and width in both. */
function pairRegisters(reference: Design, yours: Design): Twins[] {
  const byPath = new Map(yours.registers.map((register) => [register.path, register]));
  return reference.registers.flatMap((register) => {
    const twin = byPath.get(register.path);
    return twin?.width === register.width ? [[register, twin] as const] : [];
  });
}

/** A few registers may be missing only because they drive nothing. */
export function mostlyPairUp(reference: Design, yours: Design): boolean {
  const paired = pairRegisters(reference, yours).filter(([{ memory }]) => !memory);
  return paired.length >= 0.75 * reference.registers.filter(({ memory }) => !memory).length;
}

/** It looks for the last moment at which all agree, since a register that differs earlier and recovers did no harm. */
export async function findCause(pair: Pair, { events, cycle }: Witness): Promise<Cause | undefined> {
  const { reference, yours } = pair;
  const { design } = reference.chip;
  if (!mostlyPairUp(design, yours.chip.design)) return undefined;
  const twins = pairRegisters(design, yours.chip.design);
  const wrongNow = (): Twins[] => twins.filter((both) => !agree(both, reference, yours));
  const values = ([ours, theirs]: Twins): string =>
    `${show(theirs, yours)} in yours, ${show(ours, reference)} in the chip`;

  pair.rewind(pair.powerOn);
  let agreed = wrongNow().length === 0 ? pair.powerOn : undefined;
  // Each round narrows the cycles from `start` to `end` down to one step.
  let [start, end] = [0, cycle + 1];
  do {
    pair.rewind(agreed ?? pair.powerOn);
    const step = Math.ceil((end - start) / SAMPLES);
    while (pair.cycle < end) {
      await pair.play(events, Math.min(end, pair.cycle + step), 0);
      if (wrongNow().length === 0) [agreed, start] = [pair.mark(), pair.cycle];
    }
    end = Math.min(end, start + step);
  } while (agreed && end > start + 1);

  const wrongAtEnd = wrongNow();
  pair.rewind(agreed ?? pair.powerOn);
  if (!agreed) {
    const wrong = wrongNow().find((both) => wrongAtEnd.includes(both)) ?? wrongNow()[0];
    const [{ path }] = wrong;
    return { sentence: `${shortName(path)} starts as ${values(wrong)}.`, register: path };
  }
  if (start === end) return undefined;
  const { state } = pair;
  await pair.play(events, end, 0);
  const [wrong] = wrongNow();
  const [{ path, memory }] = wrong;
  const isInCore = scopeOf(wrong[0]) === scopeOf(pair.mainState);
  const place = reference.peek(design.resetPin) === 0 ? ', in reset' : isInCore ? `, in state ${state}` : '';
  return {
    sentence: `The first register to go wrong is ${shortName(path)}, on cycle ${start}${place}: ${values(wrong)}.`,
    register: path,
    key: `${memory?.path ?? path}${place}`,
  };
}

/** States with the same name are the same, however they are numbered. */
function agree([ours, theirs]: Twins, reference: Board, yours: Board): boolean {
  const [expected, actual] = [reference.peek(ours), yours.peek(theirs)];
  const label = labelOf(theirs, actual);
  return expected === actual || (label !== undefined && label === labelOf(ours, expected));
}

function show(register: Register, board: Board): string {
  return formatValue(register, board.peek(register));
}
