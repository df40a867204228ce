// Finds the chip's pins in someone's trace, by their usual names or by the user's map.

import { InputError, printable } from '../../errors.ts';
import { nameOf } from '../../formats/trace/names.ts';
import { findMappedBits, findNamedBits, outermost } from '../../formats/trace/pin-search.ts';
import { WIDEST_PROBE } from '../../formats/trace/probe.ts';
import { distinctNets, holdsBits, netOf, type Slice, type Trace, toSlice } from '../../formats/trace/trace.ts';
import { bitsOf, type Column, pinBit, type TracedColumn } from '../lockstep/columns.ts';
import { outputsWithout } from '../lockstep/ignored-pins.ts';
import { ambiguity, contains, type Hit, type Home, homeOf } from './home-scope.ts';
import { PIN_NAMES, type PinName } from './pin-names.ts';

export interface Pins {
  /** The scope of the chip's core; empty if there is none. */
  readonly scope: string;
  readonly clk: Slice | undefined;
  /** The clock of the core, if that is another net than `clk` and the user has not named one. */
  readonly innerClk: Slice | undefined;
  /** With no `clk`, the signals whose names suggest a clock, outermost first. */
  readonly likelyClocks: readonly Slice[];
  readonly rst_n: Slice;
  /** By bit. The four arrow keys are always there. */
  readonly ui_in: readonly (Slice | undefined)[];
  /** A pin that one scope has under both of its names is here twice. */
  readonly outputs: readonly TracedColumn[];
  /** The chip's `TIMER_SHIFT`, if the simulator dumps parameters. */
  readonly timerShift: Slice | undefined;
}

const ARROW_KEYS = 4;
const MOST_LIKELY_CLOCKS = 3;
const CLOCK_NAME = /cl(oc)?k|(^|_)ck($|_)/i;
const SERIAL_CLOCK_NAME = /(max|spi|slow)_?cl|(^|_)sclk/i;
const SEE_SIGNALS = 'from the list that `snake-asic signals` gives';

export function findPins(trace: Trace, map: ReadonlyMap<string, string>, ignored: readonly Column[]): Pins {
  const mapped = [...map].flatMap(([pin, signal]) => mappedHits(trace, pin, signal));
  const hits = findNamedBits(trace.variables, PIN_NAMES).map((hit) => ({ ...hit, bit: bitsOf(hit.pin)[hit.index] }));
  const taken = new Set(mapped.map(({ slice }) => netOf(slice)));
  const home = homeOf(hits, taken);
  const free = hits.filter(({ slice }) => !taken.has(netOf(slice)));

  /** From the first of `scopes` that has the bit; failing that, from within the chip; failing that, from anywhere. */
  const hitsFor = (bit: string, scopes: readonly string[]): Hit[] => {
    const [given, found] = [mapped, free].map((some) => some.filter((hit) => hit.bit === bit));
    if (given.length > 0) return given;
    const scope = scopes.find((each) => found.some((hit) => hit.scope === each));
    const within = home ? found.filter((hit) => contains(home.core, hit.scope)) : [];
    if (scope === undefined) return onlyNet(within.length > 0 ? outermost(within) : found);
    return PIN_NAMES.flatMap((pin) => onlyNet(found.filter((hit) => hit.scope === scope && hit.pin === pin)));
  };
  const nest = home?.nest ?? [];
  const inputScopes = home ? [home.scope, ...nest] : [];
  const input = (path: string, bit: number, scopes = inputScopes): Slice | undefined => {
    const found = hitsFor(pinBit(path, bit), scopes);
    // A scope may have an input under both names. The port is the one of the same family as its outputs.
    const isTinyTapeout = hits.some(({ scope, pin }) => scope === found[0]?.scope && pin.name === 'uo_out');
    return (found.find(({ pin }) => (pin.name === pin.path) === isTinyTapeout) ?? found[0])?.slice;
  };
  const needed = (slice: Slice | undefined, what: string, pin: string): Slice => {
    if (slice) return slice;
    throw new InputError(`${trace.file} has no ${what}; name it with --map ${pin}=SIGNAL, ${SEE_SIGNALS}`);
  };

  const outputs = outputsWithout(ignored).flatMap((column) =>
    traceColumn(
      column,
      bitsOf(column).map((bit) => hitsFor(bit, nest)),
    ),
  );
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
  const clk = input('clk', 0);
  const coreClk = clk && home && input('clk', 0, [home.core, ...inputScopes]);
  const used = [rst_n, ...ui_in, ...outputs.flatMap(({ slices }) => slices)];
  return {
    scope: home?.core ?? '',
    clk,
    innerClk: coreClk && netOf(coreClk) !== netOf(clk) ? coreClk : undefined,
    likelyClocks: clk ? [] : likelyClocks(trace, new Set(used.map((slice) => slice && netOf(slice)))),
    rst_n,
    ui_in,
    outputs,
    timerShift: timerShiftIn(trace, home),
  };
}

/** For a message. */
export function named(slice: Slice): string {
  return printable(nameOf(slice));
}

function mappedHits(trace: Trace, target: string, signal: string): Hit[] {
  const [name, number] = target.split(/[[\]]/);
  const pin = PIN_NAMES.find((known) => known.name === name) as PinName;
  return findMappedBits(trace, target, number === undefined ? pin.width : 1, signal).map((slice, n) => {
    const index = Number(number ?? n);
    return { bit: bitsOf(pin)[index], pin, index, slice, scope: slice.variable.scope };
  });
}

/** At most one of `hits`, which must all be the same net. A name in the right letter case wins over others. */
function onlyNet(hits: readonly Hit[]): Hit[] {
  const exact = hits.filter(({ pin, slice }) => slice.variable.name.includes(pin.name));
  const nets = new Map((exact.length > 0 ? exact : hits).toReversed().map((hit) => [netOf(hit.slice), hit]));
  if (nets.size > 1) throw ambiguity([...nets.values()].reverse());
  return [...nets.values()];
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

function likelyClocks({ variables }: Trace, used: ReadonlySet<string | undefined>): Slice[] {
  const slices = variables
    .filter((variable) => variable.width === 1 && holdsBits(variable) && CLOCK_NAME.test(variable.name))
    .filter(({ name }) => !SERIAL_CLOCK_NAME.test(name))
    .sort((one, other) => one.scope.length - other.scope.length || one.name.length - other.name.length)
    .map(toSlice);
  return distinctNets(slices.filter((slice) => !used.has(netOf(slice)))).slice(0, MOST_LIKELY_CLOCKS);
}

/** The core's parameter is the one that takes effect, whatever a testbench has under the same name. */
function timerShiftIn({ variables }: Trace, home: Home | undefined): Slice | undefined {
  const parameters = variables.filter((variable) => /^TIMER_SHIFT$/i.test(variable.name) && holdsBits(variable));
  const [variable] = (home?.nest ?? [])
    .toReversed()
    .flatMap((each) => parameters.filter(({ scope }) => scope === each));
  return variable && { variable, low: 0, width: Math.min(variable.width, WIDEST_PROBE) };
}
