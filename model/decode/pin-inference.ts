// Tells which channels are DIN, CLK and CS from how they move. CS frames whole bytes of CLK's pulses, and DIN changes
// at most once from one pulse to the next.

import { BYTE_BITS, WORD_BITS } from '../board/chain.ts';
import { Address, addressOf } from '../board/max7219.ts';
import { BUS_PINS, type BusPin } from './levels.ts';

/** The number of the channel that each pin is. */
export type Roles = Readonly<Record<BusPin, number>>;

/** The levels of up to 32 channels at each change, with channel n in bit n. */
type Samples = ArrayLike<number>;

/** How one channel, taken as CS, divides up the rises of another. */
interface Framing {
  readonly cs: number;
  readonly clk: number;
  frames: number;
  /** The frames that were a whole number of bytes. Bytes count, so that a CS which splits words is still found. */
  wholeFrames: number;
  risesWhileSelected: number;
  rises: number;
}

interface Candidate extends Roles {
  readonly framing: Framing;
  /** Whether most of its words are such as a MAX7219 is sent. */
  readonly hasCommands: boolean;
}

/** A real capture has the odd glitch, so DIN may change twice in this share of the bits. */
const GLITCH_SHARE = 0.05;

/** Every way to give the pins their channels that suits the traffic. `known` has the pins that are settled already. */
export function inferRoles(samples: Samples, channels: number, known: Partial<Roles> = {}): Roles[] {
  const framings = countFrames(samples, channels);
  const allowed = (pin: BusPin, channel: number): boolean =>
    known[pin] === undefined ? !BUS_PINS.some((other) => known[other] === channel) : known[pin] === channel;
  const regular = framings
    .flat()
    .filter(({ cs, clk, frames, wholeFrames }) => allowed('cs', cs) && allowed('clk', clk) && wholeFrames > frames / 2);
  // A slow signal, such as a score pin, also has whole bytes between its edges. The true CS pulses while it is low.
  const innermost = dropBeaten(
    prefer(regular, ({ risesWhileSelected }) => risesWhileSelected > 0),
    (one, other) =>
      one.clk === other.clk &&
      one.frames > other.frames &&
      framings[other.cs][one.cs].risesWhileSelected > other.frames,
  );
  const candidates = innermost.flatMap((framing) =>
    Array.from({ length: channels }, (_, din) => din)
      .filter((din) => din !== framing.cs && din !== framing.clk && allowed('din', din))
      .flatMap((din) => tryAsData(samples, framing, din) ?? []),
  );
  const best = dropBeaten(
    prefer(candidates, ({ hasCommands }) => hasCommands),
    // Of two clocks, the faster is the system's. Of two channels that probe one wire, either will do.
    (one, other) =>
      (one.cs === other.cs && one.din === other.din && 2 * one.framing.rises <= other.framing.rises) ||
      (candidates.indexOf(one) < candidates.indexOf(other) &&
        BUS_PINS.every((pin) => areAlike(samples, one[pin], other[pin]))),
  );
  return best.map(({ din, clk, cs }) => ({ din, clk, cs }));
}

/** Those that pass `test`, or all if none does. */
function prefer<Item>(items: Item[], test: (item: Item) => boolean): Item[] {
  return items.some(test) ? items.filter(test) : items;
}

function dropBeaten<Item>(items: Item[], beats: (one: Item, other: Item) => boolean): Item[] {
  return items.filter((item) => !items.some((rival) => beats(rival, item)));
}

function areAlike(samples: Samples, one: number, other: number): boolean {
  for (let n = 0; n < samples.length && one !== other; n++) {
    if (((samples[n] >> one) ^ (samples[n] >> other)) & 1) return false;
  }
  return true;
}

/** Every pair of channels, by CS and then by CLK. Bits are counted as `FrameCounter` counts them. */
function countFrames(samples: Samples, channels: number): Framing[][] {
  const numbers = Array.from({ length: channels }, (_, channel) => channel);
  const framings = numbers.map((cs) =>
    numbers.map((clk) => ({ cs, clk, frames: 0, wholeFrames: 0, risesWhileSelected: 0, rises: 0 })),
  );
  const rises = new Int32Array(channels);
  // For each channel, how often every channel had risen when this one last fell, and when it last rose.
  const [atFall, atRise] = [0, 0].map(() => numbers.map(() => new Int32Array(channels)));
  for (let n = 1; n < samples.length; n++) {
    const [risen, fallen] = [samples[n] & ~samples[n - 1], ~samples[n] & samples[n - 1]];
    for (const channel of numbers) if ((fallen >> channel) & 1) atFall[channel].set(rises);
    for (const channel of numbers) rises[channel] += (risen >> channel) & 1;
    for (const cs of numbers) {
      if (((risen >> cs) & 1) === 0) continue;
      for (const framing of framings[cs]) {
        const selected = rises[framing.clk] - atFall[cs][framing.clk];
        const bits = selected || rises[framing.clk] - atRise[cs][framing.clk];
        framing.risesWhileSelected += selected;
        if (bits > 0) framing.frames++;
        if (bits > 0 && bits % BYTE_BITS === 0) framing.wholeFrames++;
      }
      atRise[cs].set(rises);
    }
  }
  for (const framing of framings.flat()) framing.rises = rises[framing.clk];
  return framings;
}

function tryAsData(samples: Samples, framing: Framing, din: number): Candidate | undefined {
  const { cs, clk, frames, risesWhileSelected } = framing;
  let [word, bits, toggles, changes, glitches, commands] = [0, 0, 0, 0, 0, 0];
  for (let n = 1; n < samples.length; n++) {
    const changed = samples[n] ^ samples[n - 1];
    const risen = changed & samples[n];
    changes += (changed >> din) & 1;
    const isSelected = ((samples[n] & samples[n - 1]) >> cs) % 2 === 0 || risesWhileSelected === 0;
    if ((risen >> clk) & 1 && isSelected) {
      if (changes > 1 && bits % BYTE_BITS > 0) glitches++;
      changes = 0;
      word = ((word << 1) | ((samples[n] >> din) & 1)) & 0xffff;
      toggles += (word ^ (word >> 1)) & 1;
      // A no-op of all zeros is also what an idle channel gives, so it counts for neither side.
      if (++bits % WORD_BITS === 0 && word !== 0) commands += isCommand(word) ? 1 : -1;
    }
    if ((risen >> cs) & 1 && bits !== BYTE_BITS) bits = 0;
  }
  const isData = toggles > frames / 2 && glitches <= GLITCH_SHARE * (risesWhileSelected || framing.rises);
  return isData ? { din, clk, cs, framing, hasCommands: commands > 0 } : undefined;
}

function isCommand(word: number): boolean {
  const address = addressOf(word);
  return word >> 12 === 0 && (address <= Address.shutdown || address === Address.displayTest);
}
