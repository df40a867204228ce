// Which scope of a trace is the chip's. The same names are often in a testbench, a wrapper and a core, one inside the
// other. The chip's pins are the outermost, since whatever a wrapper does to them is part of the design.

import type { InputError } from '../../errors.ts';
import { ambiguousPin, type NamedBit } from '../../formats/trace/pin-search.ts';
import { netOf } from '../../formats/trace/trace.ts';
import { groupedBy } from '../../grouped.ts';
import { OUTPUT_PORTS } from '../../ports.ts';
import type { PinName } from './pin-names.ts';

/** One bit of the trace, taken for one bit of a pin. */
export interface Hit extends NamedBit<PinName> {
  /** In Tiny Tapeout's terms: `uo_out[2]`. */
  readonly bit: string;
}

export interface Home {
  /** The innermost of the scopes with the most pins. */
  readonly core: string;
  /** It and the scopes round it that belong to the same chip, outermost first. */
  readonly nest: readonly string[];
  /** The outermost of those that has outputs, keys and a reset, and so can stand for the whole chip. */
  readonly scope: string;
}

/** Of two chips side by side, the one that has a `mapped` net is chosen. */
export function homeOf(named: readonly Hit[], mapped: ReadonlySet<string>): Home | undefined {
  const scopes = [...groupedBy(named, ({ scope }) => scope)]
    .map(([scope, hits]) => ({
      scope,
      outputs: hits.filter(isOutput).sort((one, other) => Number(isSerial(other)) - Number(isSerial(one))),
      size: new Set(hits.map(({ bit }) => bit)).size,
      hasKeys: hits.some(({ pin }) => pin.path === 'ui_in'),
      hasReset: hits.some(({ pin }) => pin.path === 'rst_n'),
    }))
    .filter(({ outputs }) => outputs.length > 0)
    .sort((one, other) => other.size - one.size || other.scope.length - one.scope.length);
  if (scopes.length === 0) return undefined;

  type Scope = (typeof scopes)[number];
  const [best] = scopes;
  const holdsAny = (outputs: readonly Hit[], nets: ReadonlySet<string>): boolean =>
    outputs.some(({ slice }) => nets.has(netOf(slice)));
  // Verilator writes equal constants as one net, so two chips may share their `uio_oe`.
  const ownNets = new Set(best.outputs.filter(({ pin }) => pin.path !== 'uio_oe').map(({ slice }) => netOf(slice)));
  const rivals = scopes.filter(
    ({ scope, outputs, size, hasKeys }) =>
      !areNested(scope, best.scope) && !holdsAny(outputs, ownNets) && (hasKeys || size === best.size),
  );
  const chips = [best, ...rivals];
  const nestOf = ({ scope: core }: Scope): Scope[] => {
    const others = chips.filter(({ scope }) => !areNested(scope, core));
    return scopes
      .filter(({ scope }) => contains(scope, core) && !others.some((other) => contains(scope, other.scope)))
      .sort((one, other) => one.scope.length - other.scope.length);
  };
  const isMapped = (chip: Scope): boolean => [chip, ...nestOf(chip)].some(({ outputs }) => holdsAny(outputs, mapped));
  const chosen = rivals.length === 0 ? best : chips.find(isMapped);
  if (!chosen) {
    // The user is offered each chip's outermost pins, as an inner one would leave its wrapper unchecked.
    const outermost = new Set(chips.map((chip) => nestOf(chip)[0] ?? chip));
    const pinOf = ({ outputs }: Scope): Hit => outputs.find(({ pin }) => pin === best.outputs[0].pin) ?? outputs[0];
    throw ambiguity([...outermost].map(pinOf));
  }

  const nest = nestOf(chosen);
  const whole = nest.find(({ hasKeys, hasReset }) => hasKeys && hasReset) ?? chosen;
  return { core: chosen.scope, nest: nest.map(({ scope }) => scope), scope: whole.scope };
}

export function ambiguity(hits: readonly Hit[]): InputError {
  const [{ pin, index, slice }] = hits;
  const isWhole = slice.variable.width === pin.width;
  const slices = hits.map(({ slice }) => (isWhole ? { ...slice, low: 0, width: slice.variable.width } : slice));
  return ambiguousPin(isWhole || pin.width === 1 ? pin.name : `${pin.name}[${index}]`, slices);
}

/** Whether `inner` is `outer`, or is within it. */
export function contains(outer: string, inner: string): boolean {
  return outer === '' || (inner.startsWith(outer) && './'.includes(inner.charAt(outer.length)));
}

function areNested(one: string, other: string): boolean {
  return contains(one, other) || contains(other, one);
}

function isOutput({ pin }: Hit): boolean {
  return OUTPUT_PORTS.includes(pin.path);
}

function isSerial({ pin }: Hit): boolean {
  return pin.path === 'uo_out' && pin.low === 0;
}
