// When the user's registers have the chip's names, finds the one that goes wrong first on the way to a difference.

import type { Board } from '../../board/board.ts';
import { postOrder } from '../../graph.ts';
import type { Design } from '../../kit/design.ts';
import { labelOf, labelsOf } from '../../kit/labels.ts';
import { scopeOf } from '../../kit/paths.ts';
import { operandsOf, type Register, type Signal, Wire } from '../../kit/signal.ts';
import { expressionsOf, flatten, type Statement } from '../../kit/statement.ts';
import type { Value } from '../../kit/value.ts';
import { formatValue, shortName } from '../lockstep/waveform.ts';
import type { Pair } from './pair.ts';
import type { Witness } from './shrink.ts';

export interface Cause {
  readonly sentence: string;
  readonly register: string;
  /** The same for every game that shows one fault. It is absent if the register may only be encoded in another way. */
  readonly key?: string;
  /** The wire that misled it. One wrong wire can spoil several registers, in several states. */
  readonly wire?: string;
}

type Twins<Kind = Register> = readonly [reference: Kind, yours: Kind];

/** Each round of the search looks at this many moments. */
const SAMPLES = 24;

/** The signals that have the same name and width in both. */
function pairUp<Kind extends Signal>(reference: readonly Kind[], yours: readonly Kind[]): Twins<Kind>[] {
  const byPath = new Map(yours.map((signal) => [signal.path, signal]));
  return reference.flatMap((signal) => {
    const twin = byPath.get(signal.path);
    return twin?.width === signal.width ? [[signal, twin] as const] : [];
  });
}

/** A few registers may be missing only because they drive nothing. */
export function mostlyPairUp(reference: Design, yours: Design): boolean {
  const paired = pairUp(reference.registers, yours.registers).filter(([{ memory }]) => !memory);
  return paired.length >= 0.75 * reference.registers.filter(({ memory }) => !memory).length;
}

/** It looks for the last moment at which all agree, since a register that differs earlier and recovers did no harm. */
export async function findCause(pair: Pair, { events, cycle }: Witness): Promise<Cause | undefined> {
  const { reference, yours } = pair;
  const { design } = reference.chip;
  if (!mostlyPairUp(design, yours.chip.design)) return undefined;
  const twins = pairUp(design.registers, yours.chip.design.registers);
  const wrongNow = (): Twins[] => twins.filter((both) => !agree(both, reference, yours));
  const values = ([ours, theirs]: Twins<Signal>): string =>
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
  const wrongWires = new Map(wiresThatDiffer(pair).map((both) => [both[0] as Value, values(both)]));
  await pair.play(events, end, 0);
  const [wrong] = wrongNow();
  const wire = logicBehind(wrong[0], design).find((value) => wrongWires.has(value)) as Wire | undefined;
  const origin = wire ? ` It depends on ${shortName(wire.path)}, which was ${wrongWires.get(wire)}.` : '';
  const [{ path }] = wrong;
  const isInCore = scopeOf(wrong[0]) === scopeOf(pair.mainState);
  const place = reference.peek(design.resetPin) === 0 ? ', in reset' : isInCore ? `, in state ${state}` : '';
  return {
    sentence: `The first register to go wrong is ${shortName(path)}, on cycle ${start}${place}: ${values(wrong)}.${origin}`,
    register: path,
    wire: wire?.path,
    // The words of a memory share their logic, and so do the numbered copies of a module.
    key: path.replace(/\[\d+\]/g, '') + place,
  };
}

function wiresThatDiffer({ reference, yours }: Pair): Twins<Signal>[] {
  const [ours, theirs] = [reference, yours].map(({ chip }) =>
    chip.design.signals.filter((signal) => signal instanceof Wire && signal.width <= 32),
  );
  return pairUp(ours, theirs).filter((both) => !agree(both, reference, yours));
}

/** All that decides a register's next value, each value after those that it is computed from. */
function logicBehind(register: Register, { blocks }: Design): Value[] {
  const sets = (statement: Statement): boolean =>
    statement.kind === 'assignment' && statement.targets.includes(register);
  const deciding = flatten(blocks.flat()).filter((statement) => flatten([statement]).some(sets));
  return postOrder(deciding.flatMap(expressionsOf), operandsOf);
}

/** States with the same name are the same, however they are numbered. */
function agree([ours, theirs]: Twins<Signal>, reference: Board, yours: Board): boolean {
  const [expected, actual] = [reference.peek(ours), yours.peek(theirs)];
  const label = labelOf(theirs, actual);
  return expected === actual || (label !== undefined && label === labelOf(ours, expected));
}

function show(signal: Signal, board: Board): string {
  return formatValue({ width: signal.width, labels: labelsOf(signal) }, board.peek(signal));
}
