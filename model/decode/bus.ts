// Follows DIN, CLK and CS through a trace. If their names do not say which they are, the start of the trace is kept
// until its traffic has shown that, and is then played again.

import { InputError } from '../errors.ts';
import { listSignals } from '../formats/trace/names.ts';
import { outermost } from '../formats/trace/pin-search.ts';
import { bitsOf, distinctNets, holdsBits, netOf, type Slice, type Trace } from '../formats/trace/trace.ts';
import { type BusPins, findNamedPins, mapOptionFor, pinsIn } from './bus-pins.ts';
import { BUS_PINS, type BusPin, FIRST_LEVELS, nextLevels } from './levels.ts';
import { inferRoles, type Roles } from './pin-inference.ts';

/** One number holds the levels of them all. */
const MOST_CANDIDATES = 32;
const MOST_MOMENTS = 2 ** 17;
const MOST_LISTED = 4;

interface Moment {
  readonly time: number;
  /** These two have a bit for each candidate. */
  readonly high: number;
  readonly unknown: number;
  readonly isRecorded: boolean;
}

export interface Bus {
  readonly pins: BusPins;
  /** The pins that were told by their traffic, and not by their names. */
  readonly inferred: readonly BusPin[];
}

/** `levels` are as in levels.ts, and have just changed. */
type BusListener = (time: number, levels: number, bus: Bus) => void;

export class BusFollower {
  private readonly trace: Trace;
  private readonly listener: BusListener;
  private readonly named: Partial<BusPins>;
  private bus: Bus | undefined;
  private levels = FIRST_LEVELS;
  private readonly candidates: readonly Slice[];
  private roles: Roles = { din: 0, clk: 1, cs: 2 };
  private moments: Moment[] = [];
  /** A bit for each candidate that has been given up. */
  private ignored = 0;

  /** `map` has the user's names for some of the pins. */
  constructor(trace: Trace, map: ReadonlyMap<string, string>, listener: BusListener) {
    this.trace = trace;
    this.listener = listener;
    this.named = findNamedPins(trace, map);
    const { din, clk, cs } = this.named;
    if (din && clk && cs) this.bus = { pins: { din, clk, cs }, inferred: [] };
    this.candidates = din && clk && cs ? [din, clk, cs] : this.findCandidates();
    const probes = this.candidates.map((slice) => trace.probe(slice));
    trace.onStep((time) => {
      let high = 0;
      let unknown = 0;
      for (let n = 0; n < probes.length; n++) {
        high |= probes[n].value << n;
        unknown |= probes[n].unknown << n;
      }
      if (this.bus) this.tell(this.bus, time, high, unknown, trace.isDumping);
      else this.keep({ time, high, unknown, isRecorded: trace.isDumping });
    });
  }

  /** To be called once the trace is over. */
  finish(): Bus {
    return this.bus ?? this.settle(this.infer());
  }

  private tell(bus: Bus, time: number, high: number, unknown: number, isRecorded: boolean): void {
    const levels = nextLevels(this.levels, this.pinsOf(high), this.pinsOf(unknown), isRecorded);
    if (levels !== this.levels) this.listener(time, levels, bus);
    this.levels = levels;
  }

  /** From a bit for each candidate to a bit for each pin. */
  private pinsOf(bits: number): number {
    const { din, clk, cs } = this.roles;
    return ((bits >> din) & 1) | (((bits >> clk) & 1) << 1) | (((bits >> cs) & 1) << 2);
  }

  private keep(moment: Moment): void {
    if (!this.differs(moment, this.moments.at(-1)) || this.moments.push(moment) < MOST_MOMENTS) return;
    const fits = this.infer();
    if (fits.length > 0 || !this.ignoreBusiest()) this.settle(fits);
  }

  private differs(moment: Moment, last: Moment | undefined): boolean {
    if (moment.isRecorded !== last?.isRecorded) return true;
    return (((moment.high ^ last.high) | (moment.unknown ^ last.unknown)) & ~this.ignored) !== 0;
  }

  /**
   * The system's clock, or a noisy channel, can fill the room before the bus has moved. This makes room by giving up
   * the channel that changed most. Returns false if too few would be left.
   */
  private ignoreBusiest(): boolean {
    const { moments } = this;
    const left = [...this.candidates.keys()].filter((channel) => ((this.ignored >> channel) & 1) === 0);
    if (left.length <= BUS_PINS.length) return false;
    const changes = left.map((channel) =>
      moments.reduce((count, { high }, n) => count + (((high ^ (moments[n - 1]?.high ?? high)) >> channel) & 1), 0),
    );
    this.ignored |= 1 << left[changes.indexOf(Math.max(...changes))];
    this.moments = moments.filter((moment, n) => this.differs(moment, moments[n - 1]));
    return true;
  }

  private infer(): Roles[] {
    const { candidates, moments, named } = this;
    const nets = candidates.map(netOf);
    const known = Object.fromEntries(BUS_PINS.map((pin) => [pin, named[pin] && nets.indexOf(netOf(named[pin]))]));
    const samples = moments.filter(({ isRecorded }) => isRecorded).map(({ high }) => high & ~this.ignored);
    return inferRoles(samples, candidates.length, known);
  }

  /** Takes the one way that fits the traffic, and plays what has been kept. */
  private settle(fits: readonly Roles[]): Bus {
    const { candidates, moments, named } = this;
    const choices = fits.map((roles) => pinsIn(candidates, roles));
    if (choices.length === 0) {
      throw this.notFound(
        `, and none moves like it${moments.length >= MOST_MOMENTS ? ' near the start' : ''}`,
        candidates,
      );
    }
    if (choices.length > 1) {
      const listed = choices.slice(0, MOST_LISTED).map(mapOptionFor);
      const more = choices.length > MOST_LISTED ? `, or one of ${choices.length - MOST_LISTED} more` : '';
      throw new InputError(`the pins of ${this.trace.file} are not plain; choose ${listed.join(', or ')}${more}`);
    }
    const bus = { pins: choices[0], inferred: BUS_PINS.filter((pin) => !named[pin]) };
    [this.bus, this.roles, this.moments] = [bus, fits[0], []];
    for (const { time, high, unknown, isRecorded } of moments) this.tell(bus, time, high, unknown, isRecorded);
    return bus;
  }

  /** The named pins, and the widest choice of other bits that is small enough to try. */
  private findCandidates(): Slice[] {
    const signals = this.trace.variables.filter(holdsBits);
    const singles = signals.filter(({ width }) => width === 1);
    const named = Object.values(this.named).filter((slice) => slice !== undefined);
    for (const choice of [signals, outermost(signals), singles, outermost(singles)]) {
      const narrow = choice.filter(({ width }) => width <= MOST_CANDIDATES);
      if (new Set(narrow.map(({ code }) => code)).size > MOST_CANDIDATES) continue;
      const bits = distinctNets([...named, ...narrow.flatMap(bitsOf)]);
      if (bits.length >= BUS_PINS.length && bits.length <= MOST_CANDIDATES) return bits;
    }
    throw this.notFound('', singles.flatMap(bitsOf));
  }

  private notFound(detail: string, choices: readonly Slice[]): InputError {
    const missing = BUS_PINS.filter((pin) => !this.named[pin]);
    const cause = `no signal in ${this.trace.file} has a usual name for ${missing.join(' or ')}${detail}`;
    const from = choices.length > 0 ? `, from ${listSignals(choices)}` : '';
    return new InputError(`${cause}; use --map ${missing.map((pin) => `${pin}=…`).join(' ')}${from}`);
  }
}
