// Finds the chip's pins in someone's trace, by their usual names or by the user's map.

import { counted } from '../../counted.ts';
import { InputError, printable } from '../../errors.ts';
import { findSignal, listSignals, nameOf } from '../../formats/trace/names.ts';
import { holdsBits, joinPath, type Slice, type Trace, type Variable } from '../../formats/trace/trace.ts';
import { WIDEST_PROBE } from '../../formats/vcd/values.ts';
import { bitsOf, type Column, OUTPUT_PINS, pinBit, type TracedColumn } from '../lockstep/columns.ts';
import { PIN_NAMES, type PinName } from './pin-names.ts';

export interface Pins {
  readonly clk: Slice | undefined;
  readonly rst_n: Slice;
  /** By bit. The four arrow keys are always there. */
  readonly ui_in: readonly (Slice | undefined)[];
  /** A pin that the trace has under both of its names is here twice. */
  readonly outputs: readonly TracedColumn[];
  /** The chip's `TIMER_SHIFT`, if the simulator dumps parameters. */
  readonly timerShift: Slice | undefined;
}

/** One bit of the trace, taken for one bit of a pin. */
interface Hit {
  /** In Tiny Tapeout's terms: `uo_out[2]`. */
  readonly bit: string;
  readonly pin: PinName;
  readonly slice: Slice;
  readonly scope: string;
}

const ARROW_KEYS = 4;
/** A vector, or one bit of it as tools write that: `KEY[2]`, `KEY2`, `KEY_2`, `KEY_2_`. */
const PIN_NAME = new RegExp(
  `(?:^|[./])\\\\?(${PIN_NAMES.map(({ name }) => name).join('|')})(?:\\s?\\[(\\d+)\\]|_?(\\d)_?)?$`,
  'i',
);

export function findPins(trace: Trace, map: ReadonlyMap<string, string>): Pins {
  const mapped = [...map].flatMap(([pin, signal]) => mappedHits(trace, pin, signal));
  const named = trace.variables.filter(holdsBits).flatMap(namedHits);
  const taken = new Set(mapped.map(netOf));
  const home = homeOf(named, taken);
  const free = named.filter((hit) => !taken.has(netOf(hit)));

  const hitsFor = (bit: string): Hit[] => {
    const at = (hits: readonly Hit[]): Hit[] => hits.filter((hit) => hit.bit === bit);
    if (at(mapped).length > 0) return at(mapped);
    const near = at(free).filter(({ scope }) => scope === home);
    if (near.length === 0) return onlyNet(at(free));
    return PIN_NAMES.flatMap((pin) => onlyNet(near.filter((hit) => hit.pin === pin)));
  };
  // A scope may have an input under both names. The port is the one of the same family as its outputs.
  const isTinyTapeout = named.some(({ scope, pin }) => scope === home && pin.name === 'uo_out');
  const input = (path: string, bit: number): Slice | undefined => {
    const hits = hitsFor(pinBit(path, bit));
    return (hits.find(({ pin }) => (pin.name === pin.path) === isTinyTapeout) ?? hits[0])?.slice;
  };
  const needed = (slice: Slice | undefined, what: string, pin: string): Slice => {
    if (slice) return slice;
    throw new InputError(`${trace.file} has no ${what}; name it with --map ${pin}=SIGNAL, ${SEE_SIGNALS}`);
  };

  const outputs = OUTPUT_PINS.flatMap((column) => traceColumn(column, bitsOf(column).map(hitsFor)));
  if (outputs.length === 0) {
    const cause = `${trace.file} has nothing to compare: no uo_out, MAX_DIN, MAX_CLK, MAX_CS, HEX0 or HEX1`;
    throw new InputError(`${cause}; name them with --map PIN=SIGNAL, ${SEE_SIGNALS}`);
  }
  const rst_n = needed(input('rst_n', 0), 'reset (rst_n or SW[0])', 'rst_n');
  const ui_in = Array.from({ length: 8 }, (_, bit) => input('ui_in', bit));
  const hasKeys = ui_in.some(Boolean);
  for (const [bit, key] of ui_in.slice(0, ARROW_KEYS).entries()) {
    needed(key, hasKeys ? `ui_in[${bit}] or KEY[${bit}]` : 'ui_in or KEY', hasKeys ? `KEY[${bit}]` : 'KEY');
  }
  const parameter = trace.variables.find(({ name, scope }) => /^TIMER_SHIFT$/i.test(name) && scope === home);
  const timerShift =
    parameter && holdsBits(parameter)
      ? { variable: parameter, low: 0, width: Math.min(parameter.width, WIDEST_PROBE) }
      : undefined;
  return { clk: input('clk', 0), rst_n, ui_in, outputs, timerShift };
}

const SEE_SIGNALS = 'from the list that `snake-asic signals` gives';

function netOf({ slice }: Hit): string {
  return `${slice.variable.code} ${slice.low}`;
}

function isOutput({ pin }: Hit): boolean {
  return OUTPUT_PINS.some(({ path }) => path === pin.path);
}

function isSerial({ pin }: Hit): boolean {
  return pin.path === 'uo_out' && pin.low === 0;
}

function namedHits(variable: Variable): Hit[] {
  const match = PIN_NAME.exec(variable.name);
  if (!match) return [];
  const [, name, bracketed, suffixed] = match;
  // A flattened netlist has its hierarchy inside the names.
  const scope = joinPath(variable.scope, variable.name.slice(0, match.index));
  const pin = PIN_NAMES.find((known) => known.name.toLowerCase() === name.toLowerCase()) as PinName;
  const { width, left, right } = variable;
  const index = bracketed ?? suffixed;
  // A board has more switches and keys than the chip uses. Anything else that is too wide is another signal.
  const isBank = pin.name === 'SW' || pin.name === 'KEY';
  if (index === undefined ? width > pin.width && !isBank : width > 1) return [];
  return bitsOf(pin).flatMap((bit, number) => {
    const low = index === undefined ? (left < right ? right - number : number - right) : number - Number(index);
    return low >= 0 && low < width ? { bit, pin, scope, slice: { variable, low, width: 1 } } : [];
  });
}

function mappedHits(trace: Trace, target: string, signal: string): Hit[] {
  const [name, index] = target.split(/[[\]]/);
  const pin = PIN_NAMES.find((known) => known.name === name) as PinName;
  const bits = index === undefined ? bitsOf(pin) : [bitsOf(pin)[Number(index)]];
  const slice = findSignal(trace, signal);
  const { variable } = slice;
  if (slice.width !== bits.length) {
    const cause = `--map: ${target} has ${counted(bits.length, 'bit')}`;
    throw new InputError(
      `${cause} but ${printable(nameOf(slice))} has ${slice.width}; select bits on either side, as in KEY[0]=buttons[2]`,
    );
  }
  return bits.map((bit, n) => ({ bit, pin, scope: variable.scope, slice: { variable, low: slice.low + n, width: 1 } }));
}

/** The chip's own scope: the innermost of those with the most pins. Two chips side by side need the map to choose. */
function homeOf(named: readonly Hit[], taken: ReadonlySet<string>): string | undefined {
  const byScope = new Map<string, Hit[]>();
  for (const hit of named) {
    if (!byScope.has(hit.scope)) byScope.set(hit.scope, []);
    byScope.get(hit.scope)?.push(hit);
  }
  const scopes = [...byScope]
    .map(([scope, hits]) => ({
      scope,
      outputs: hits.filter(isOutput).sort((one, other) => Number(isSerial(other)) - Number(isSerial(one))),
      size: new Set(hits.map(({ bit }) => bit)).size,
      hasKeys: hits.some(({ pin }) => pin.path === 'ui_in'),
    }))
    .filter(({ outputs }) => outputs.length > 0)
    .sort((one, other) => other.size - one.size || other.scope.length - one.scope.length);
  if (scopes.length === 0) return undefined;

  const [best] = scopes;
  const holdsAny = (outputs: readonly Hit[], nets: ReadonlySet<string>): boolean =>
    outputs.some((output) => nets.has(netOf(output)));
  // Verilator writes equal constants as one net, so two chips may share their `uio_oe`.
  const ownNets = new Set(best.outputs.filter(({ pin }) => pin.path !== 'uio_oe').map(netOf));
  const rivals = scopes.filter(
    ({ scope, outputs, size, hasKeys }) =>
      !areNested(scope, best.scope) && !holdsAny(outputs, ownNets) && (hasKeys || size === best.size),
  );
  if (rivals.length === 0) return best.scope;
  const chosen = [best, ...rivals].find(({ outputs }) => holdsAny(outputs, taken));
  if (chosen) return chosen.scope;
  const firsts = [best, ...rivals].map(
    ({ outputs }) => outputs.find(({ pin }) => pin === best.outputs[0].pin) ?? outputs[0],
  );
  throw ambiguity(firsts);
}

function areNested(one: string, other: string): boolean {
  const contains = (outer: string, inner: string): boolean =>
    outer === '' || (inner.startsWith(outer) && './'.includes(inner.charAt(outer.length)));
  return contains(one, other) || contains(other, one);
}

/** At most one of `hits`, which must all be the same net. A name in the right letter case wins over others. */
function onlyNet(hits: readonly Hit[]): Hit[] {
  const exact = hits.filter(({ pin, slice }) => slice.variable.name.includes(pin.name));
  const nets = new Map((exact.length > 0 ? exact : hits).toReversed().map((hit) => [netOf(hit), hit]));
  if (nets.size > 1) throw ambiguity([...nets.values()].reverse());
  return [...nets.values()];
}

function ambiguity(hits: readonly Hit[]): InputError {
  const [{ pin, bit, slice }] = hits;
  const isWhole = slice.variable.width === pin.width;
  const target = isWhole || pin.width === 1 ? pin.name : `${pin.name}[${bitsOf(pin).indexOf(bit)}]`;
  const slices = hits.map(({ slice }) => (isWhole ? { ...slice, low: 0, width: slice.variable.width } : slice));
  return new InputError(`${target} could be ${listSignals(slices)}; choose with --map ${target}=SIGNAL`);
}

/** `hits` has a list for each bit of `column`. If some bits are missing, the others are compared one by one. */
function traceColumn(column: Column, hits: readonly Hit[][]): TracedColumn[] {
  return PIN_NAMES.flatMap((pin) => {
    const slices = hits.map((ofBit) => ofBit.find((hit) => hit.pin === pin)?.slice);
    if (slices.every((slice) => slice !== undefined)) return { ...column, slices };
    return slices.flatMap((slice, n) => {
      const low = column.low + n;
      return slice ? { name: pinBit(column.path, low), path: column.path, low, width: 1, slices: [slice] } : [];
    });
  });
}
