// Finds the pins of a MAX7219 chain in a trace, and follows their levels.

import { CLK, CS, DIN } from '../board/chain.ts';
import { InputError, printable } from '../errors.ts';
import { findSignal, listSignals, matchSignals, nameOf } from '../formats/trace/names.ts';
import { holdsBits, type Slice, type Trace, toSlice } from '../formats/trace/trace.ts';

type Pin = 'din' | 'clk' | 'cs';
export type Pins = Readonly<Record<Pin, Slice>>;

/** A fourth bit beside `DIN`, `CLK` and `CS`. */
export const DIN_UNKNOWN = 8;
/** CLK and CS count as high until they have a level, so that their first values are not rises. */
export const FIRST_LEVELS = CLK | CS | DIN_UNKNOWN;

/** Each pin's names, in groups from the surest. A plain `clk` comes last, as it is often the system's clock. */
const USUAL_NAMES: Record<Pin, readonly string[]> = {
  din: ['MAX_DIN', 'uo_out[0]', 'din mosi copi sdi spi_din spi_mosi', 'data'],
  clk: ['MAX_CLK', 'uo_out[1]', 'sck sclk spi_sck spi_sclk spi_clk', 'clk clock'],
  cs: ['MAX_CS', 'uo_out[2]', 'cs cs# cs_n csn ncs spi_cs spi_cs_n ss ss_n nss', 'load enable'],
};

const SCORE_NAMES = [
  ['uo_out[4]', 'uo_out[5]', 'uo_out[6]', 'uo_out[7]', 'uio_out[0]', 'uio_out[1]', 'uio_out[2]', 'uio_out[3]'],
  ['HEX0[0]', 'HEX0[1]', 'HEX0[2]', 'HEX0[3]', 'HEX1[0]', 'HEX1[1]', 'HEX1[2]', 'HEX1[3]'],
];

/** `map` has the user's names for some of the pins. */
export function findPins(trace: Trace, map: ReadonlyMap<string, string>): Pins {
  const [din, clk, cs] = (['din', 'clk', 'cs'] as const).map((pin) => {
    const name = map.get(pin);
    return name === undefined ? guessPin(trace, pin) : mappedPin(trace, pin, name);
  });
  const nets = [din, clk, cs].map(({ variable, low }) => `${variable.code} ${low}`);
  if (new Set(nets).size < nets.length) {
    throw new InputError(`two pins are one signal in ${describePins({ din, clk, cs })}; give each its own with --map`);
  }
  return { din, clk, cs };
}

export function describePins(pins: Pins): string {
  return printable(
    Object.entries(pins)
      .map(([pin, slice]) => `${pin}=${nameOf(slice)}`)
      .join(' '),
  );
}

/** Calls `listener` when the levels change, as `Chain.drive` takes them. A pin that is x or z keeps its level. */
export function followPins(trace: Trace, pins: Pins, listener: (time: number, levels: number) => void): void {
  const [din, clk, cs] = [pins.din, pins.clk, pins.cs].map((slice) => trace.probe(slice));
  let levels = FIRST_LEVELS;
  trace.onStep((time) => {
    const next =
      (din.unknown ? (levels & DIN) | DIN_UNKNOWN : din.value * DIN) |
      (clk.unknown ? levels & CLK : clk.value * CLK) |
      (cs.unknown ? levels & CS : cs.value * CS);
    if (next !== levels) listener(time, next);
    levels = next;
  });
}

/** Returns the way to read the snake chip's score pins as BCD, which gives nothing if the trace does not have them. */
export function followScore(trace: Trace): () => number | undefined {
  const candidates = SCORE_NAMES.map((names) => names.map((name) => outermost(trace, [name])));
  const probes = candidates.find((bits) => bits.every(({ length }) => length === 1))?.map(([bit]) => trace.probe(bit));
  return () =>
    probes?.every(({ unknown }) => !unknown) ? probes.reduceRight((bcd, { value }) => 2 * bcd + value, 0) : undefined;
}

function mappedPin(trace: Trace, pin: Pin, name: string): Slice {
  const slice = findSignal(trace, name);
  if (slice.width === 1) return slice;
  const bit = printable(nameOf({ ...slice, width: 1 }));
  throw new InputError(`${printable(nameOf(slice))} has ${slice.width} bits; choose one, as in --map ${pin}=${bit}`);
}

function guessPin(trace: Trace, pin: Pin): Slice {
  for (const names of USUAL_NAMES[pin]) {
    const found = outermost(trace, names.split(' '));
    if (found.length === 1) return found[0];
    if (found.length > 1) throw new InputError(`${pin} could be ${listSignals(found)}; choose with --map ${pin}=…`);
  }
  const bits = trace.variables.filter((variable) => holdsBits(variable) && variable.width === 1).map(toSlice);
  const choice = bits.length > 0 ? `, from ${listSignals(bits)}` : '';
  throw new InputError(`no signal in ${trace.file} has a usual name for ${pin}; use --map din=… clk=… cs=…${choice}`);
}

/** The least deep single bits with any of `names`. Deeper ones are taken for the ports that they come through. */
function outermost({ variables }: Trace, names: readonly string[]): Slice[] {
  const found = names.flatMap((name) => matchSignals(variables, name)).filter(({ width }) => width === 1);
  const depthOf = ({ variable }: Slice): number => variable.path.split('.').length;
  const least = found.reduce((depth, slice) => Math.min(depth, depthOf(slice)), Number.POSITIVE_INFINITY);
  return found.filter((slice) => depthOf(slice) === least);
}
