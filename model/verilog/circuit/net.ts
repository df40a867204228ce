// A wire of one instance. Different runs of its bits may have different drivers.

import { Wire } from '../../kit/signal.ts';
import type { Value } from '../../kit/value.ts';
import type * as rtlil from '../rtlil/syntax.ts';
import { type Faults, lineOf } from './faults.ts';
import { joined, part } from './values.ts';

/** A value that is to be worked out later, so that logic can be read in any order. */
export class Link extends Wire {
  readonly net: Net;

  constructor(net: Net, width: number) {
    super(net.path, width);
    this.net = net;
  }
}

/** A value that is read from a net with a name of the user's. */
export class NamedRead extends Link {}

export interface Driver {
  readonly low: number;
  readonly width: number;
  readonly source: rtlil.Source | undefined;
  /** Undefined for a register's bits, until all the drivers are known. */
  value: Value | undefined;
}

export class Net {
  readonly wire: rtlil.Wire;
  readonly path: string;
  readonly drivers: Driver[] = [];
  /** What its registers or latches start at. */
  initial = 0n;
  private readonly faults: Faults;
  private readonly reads = new Map<number, Value>();
  /** The driver of each bit, once reading has begun. */
  private driverOfBit: (Driver | undefined)[] | undefined;

  constructor(wire: rtlil.Wire, path: string, faults: Faults) {
    this.wire = wire;
    this.path = path;
    this.faults = faults;
  }

  /** Whether it is a signal of the user's, and not a parameter or something that Yosys made up. */
  get isNamed(): boolean {
    return !this.wire.name.includes('$') && !this.wire.isParameter && this.wire.width > 0;
  }

  /** Two drivers of one bit, if it has such. */
  get clash(): [Driver, Driver] | undefined {
    const sorted = this.drivers.toSorted((one, other) => one.low - other.low);
    const later = sorted.findIndex(({ low }, n) => n > 0 && low < sorted[n - 1].low + sorted[n - 1].width);
    return later < 0 ? undefined : [sorted[later - 1], sorted[later]];
  }

  drive(low: number, width: number, source: rtlil.Source | undefined): Link {
    const value = new Link(this, width);
    this.drivers.push({ low, width, source, value });
    return value;
  }

  read(low = 0, width = this.wire.width): Value {
    const [only] = this.drivers;
    if (this.drivers.length === 1 && only.low === low && only.width === width && !this.isNamed)
      return only.value as Value;
    const key = low * (this.wire.width + 1) + width;
    if (!this.reads.has(key)) {
      const link = this.isNamed ? new NamedRead(this, width) : new Link(this, width);
      link.assign(this.gather(low, low + width));
      this.reads.set(key, link);
    }
    return this.reads.get(key) as Value;
  }

  private gather(from: number, to: number): Value {
    this.driverOfBit ??= this.mapBits();
    const { driverOfBit } = this;
    const parts: Value[] = [];
    for (let low = from, high = from; low < to; low = high) {
      const driver = driverOfBit[low];
      while (high < to && driverOfBit[high] === driver) high++;
      parts.push(driver ? part(driver.value as Value, low - driver.low, high - low) : this.undriven(low, high));
    }
    return joined(parts);
  }

  private mapBits(): (Driver | undefined)[] {
    const { clash, path, wire } = this;
    const bits = new Array<Driver | undefined>(wire.width).fill(undefined);
    if (clash) {
      const lines = clash.map(({ source }) => lineOf(source)).filter(Boolean);
      const where = lines.length > 0 ? ` (see line ${[...new Set(lines)].join(' and line ')})` : '';
      const message = `${path} has two drivers${where}; set it in one always block, assign or output only (a tri-state bus cannot be run)`;
      const value = this.faults.error(wire.width, clash[1].source ?? clash[0].source ?? wire.source, message);
      return bits.fill({ low: 0, width: wire.width, source: undefined, value });
    }
    for (const driver of this.drivers) bits.fill(driver, driver.low, driver.low + driver.width);
    return bits;
  }

  private undriven(low: number, high: number): Value {
    const { faults, path, wire } = this;
    // Yosys takes any name that it cannot find for a new wire.
    if (wire.isImplicit && /[$.]/.test(wire.name)) {
      return faults.error(
        1,
        wire.source,
        `Yosys cannot find ${wire.name}; a chip has no system functions, a module sees only its ports, and an array cannot hold structs`,
      );
    }
    const bits =
      high - low === wire.width ? path : `${high - low > 1 ? `bits ${high - 1} to` : 'bit'} ${low} of ${path}`;
    return faults.warning(high - low, wire.source, `nothing drives ${bits}, so it is taken as 0`);
  }
}
