// Finds the pins of a MAX7219 chain in a trace by their names.

import { InputError, printable } from '../errors.ts';
import { shellWord } from '../formats/shell-word.ts';
import { nameOf } from '../formats/trace/names.ts';
import { ambiguousPin, findMappedBits, findNamedBits, outermost } from '../formats/trace/pin-search.ts';
import { distinctNets, type Slice, type Trace } from '../formats/trace/trace.ts';
import { BUS_PINS, type BusPin } from './levels.ts';
import type { Roles } from './pin-inference.ts';

export type BusPins = Readonly<Record<BusPin, Slice>>;

/** Each pin's names, in groups from the surest. */
const SURE_NAMES: Record<BusPin, readonly string[]> = {
  din: ['MAX_DIN', 'uo_out[0]', 'din mosi copi sdi spi_din spi_mosi'],
  clk: ['MAX_CLK', 'uo_out[1]', 'sck sclk spi_sck spi_sclk spi_clk'],
  cs: ['MAX_CS', 'uo_out[2]', 'cs cs# cs_n csn ncs spi_cs spi_cs_n ss ss_n nss'],
};
/** These often mean something else: `clk` may be the system's clock. */
const VAGUE_NAMES: Record<BusPin, string> = { din: 'data', clk: 'clk clock', cs: 'load enable' };

/** Snake's score, lowest bit first. */
const SCORE_NAMES = [
  ['uo_out[4]', 'uo_out[5]', 'uo_out[6]', 'uo_out[7]', 'uio_out[0]', 'uio_out[1]', 'uio_out[2]', 'uio_out[3]'],
  ['HEX0[0]', 'HEX0[1]', 'HEX0[2]', 'HEX0[3]', 'HEX1[0]', 'HEX1[1]', 'HEX1[2]', 'HEX1[3]'],
];
const VECTOR_WIDTH = 8;

/** The pins that `map` or their names settle. A vague name counts only if that leaves no pin to be inferred. */
export function findNamedPins(trace: Trace, map: ReadonlyMap<string, string>): Partial<BusPins> {
  const sure: Partial<Record<BusPin, Slice>> = {};
  for (const pin of BUS_PINS) {
    const signal = map.get(pin);
    sure[pin] = signal === undefined ? byName(trace, pin, SURE_NAMES[pin]) : findMappedBits(trace, pin, 1, signal)[0];
  }
  const [din, clk, cs] = BUS_PINS.map((pin) => sure[pin] ?? byName(trace, pin, [VAGUE_NAMES[pin]]));
  const pins = din && clk && cs ? { din, clk, cs } : sure;
  const found = Object.values(pins).filter((slice) => slice !== undefined);
  if (distinctNets(found).length === found.length) return pins;
  throw new InputError(`two pins are one signal in ${describePins(pins)}; give each its own with --map`);
}

/** The channels that `roles` gives to the pins. */
export function pinsIn(channels: readonly Slice[], { din, clk, cs }: Roles): BusPins {
  return { din: channels[din], clk: channels[clk], cs: channels[cs] };
}

export function describePins(pins: Partial<BusPins>): string {
  return printable(pairsOf(pins).join(' '));
}

/** The option that chooses these pins, fit to be pasted into a shell: a channel's name often has a space. */
export function mapOptionFor(pins: BusPins): string {
  return printable(['--map', ...pairsOf(pins)].map(shellWord).join(' '));
}

function pairsOf(pins: Partial<BusPins>): string[] {
  return BUS_PINS.flatMap((pin) => (pins[pin] ? `${pin}=${nameOf(pins[pin])}` : []));
}

/** Returns the way to read Snake's score pins as BCD, which gives nothing if the trace does not have them. */
export function followScore(trace: Trace): () => number | undefined {
  const candidates = SCORE_NAMES.map((names) => names.map((name) => bitsNamed(trace, [name])));
  const probes = candidates.find((bits) => bits.every(({ length }) => length === 1))?.map(([bit]) => trace.probe(bit));
  return () =>
    probes?.every(({ unknown }) => !unknown) ? probes.reduceRight((bcd, { value }) => 2 * bcd + value, 0) : undefined;
}

function byName(trace: Trace, pin: BusPin, groups: readonly string[]): Slice | undefined {
  for (const names of groups) {
    const found = bitsNamed(trace, names.split(' '));
    if (found.length > 1) throw ambiguousPin(pin, found);
    if (found.length === 1) return found[0];
  }
  return undefined;
}

/** The outermost bits that have one of `names`, such as `sck` or `uo_out[1]`. */
function bitsNamed({ variables }: Trace, names: readonly string[]): Slice[] {
  const pins = names.map((text) => {
    const [name, bit] = text.split(/[[\]]/);
    return { name, bit: Number(bit ?? 0), width: bit === undefined ? 1 : VECTOR_WIDTH, mayBeWider: bit !== undefined };
  });
  // `data[0]` is a bit of some bus, and not the pin `data`.
  const found = findNamedBits(variables, pins).filter(
    ({ pin, index, slice }) => index === pin.bit && (pin.width > 1 || !/\d[\]_]?$/.test(slice.variable.name)),
  );
  return distinctNets(outermost(found).map(({ slice }) => slice));
}
