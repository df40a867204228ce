// Leaves the logic free of loops. Some only seem to be loops: in `assign carry[4:1] = g | p & carry[3:0]` the vector
// feeds itself, but no bit does. Those are taken apart into bits. A true loop is cut, and an error put in the gap.

import { postOrder } from '../../graph.ts';
import { MemoryRead, operandsOf } from '../../kit/signal.ts';
import { BITWISE, Case, Constant, constant, Operation, type Value } from '../../kit/value.ts';
import { type Faults, lineOf } from './faults.ts';
import { Held, type Latches } from './latches.ts';
import { Link, type Net } from './net.ts';
import { joined, part } from './values.ts';

const NAMES_SHOWN = 6;

export class LoopBreaker {
  private readonly faults: Faults;
  /** For each link, a link for each of its bits. */
  private readonly bitLinks = new Map<Link, Link[]>();
  private readonly takenApart = new Set<Link>();
  private readonly latched = new Set<Net>();
  private readonly bits = new Map<Value, Value[]>();
  private readonly pending: (() => void)[] = [];

  constructor(faults: Faults) {
    this.faults = faults;
  }

  /** Gives every value that `roots` need. With no `latches`, a latch is an error too. */
  breakLoops(roots: readonly Value[], latches?: Latches): Value[] {
    for (;;) {
      const loops: Link[][] = [];
      const needed = postOrder(roots, operandsOf, (loop) => loops.push(loop.filter((value) => value instanceof Link)));
      if (loops.length === 0) return needed;
      const links = [...new Set(loops.flat())];
      const held = links.filter((link) => link instanceof Held);
      const whole = links.filter((link) => !this.takenApart.has(link));
      for (const link of held) {
        this.latched.add(link.net);
        link.driver =
          latches?.replacementFor(link) ?? this.faults.error(link.width, link.source, `${link} is not always set`);
      }
      if (held.length > 0) continue;
      if (whole.length > 0) this.takeApart(whole);
      else for (const loop of loops) this.cut(loop);
    }
  }

  private cut(loop: readonly Link[]): void {
    const named = [...new Set(loop.map(({ net }) => net).filter(({ isNamed }) => isNamed))];
    const names = named.map(({ path }) => path);
    const shown = [...names.slice(0, NAMES_SHOWN), ...(names.length > NAMES_SHOWN ? ['…'] : []), names[0]];
    const source = [...loop.map(({ net }) => net.drivers[0]?.source), named[0]?.wire.source].find(lineOf);
    const message = `combinational loop${named.some((net) => this.latched.has(net)) ? ' through a latch' : ''}: ${shown.join(' reads ')}; put a register in it, which an always block makes only with posedge or negedge`;
    loop[0].driver = this.faults.error(loop[0].width, source, message);
  }

  private takeApart(links: readonly Link[]): void {
    const drivers = links.map((link) => joined(this.linksFor(link)));
    while (this.pending.length > 0) this.pending.pop()?.();
    for (const [n, link] of links.entries()) {
      link.driver = drivers[n];
      this.takenApart.add(link);
    }
  }

  private linksFor(link: Link): Link[] {
    let links = this.bitLinks.get(link);
    if (!links) {
      links = Array.from({ length: link.width }, () => new Link(link.net, 1));
      this.bitLinks.set(link, links);
      for (const [n, bit] of links.entries()) {
        this.takenApart.add(bit);
        this.pending.push(() => bit.assign(this.bitOf(link.driver as Value, n)));
      }
    }
    return links;
  }

  private bitOf(value: Value, index: number): Value {
    if (value instanceof Link)
      return value.width === 1 && this.takenApart.has(value) ? value : this.linksFor(value)[index];
    const bits = this.bits.get(value) ?? [];
    this.bits.set(value, bits);
    bits[index] ??= (value instanceof Operation && this.bitOfOperation(value, index)) || part(value, index, 1);
    return bits[index];
  }

  /** Undefined if the bit depends on more than the same bit of each operand. */
  private bitOfOperation(operation: Operation, index: number): Value | undefined {
    const { operator, operands } = operation;
    const bitIn = (value: Value, at = index): Value =>
      at >= 0 && at < value.width ? this.bitOf(value, at) : constant(1, 0);
    const [first, ...rest] = operation instanceof MemoryRead ? [] : operands;
    if (operator === 'concat') {
      let high = operation.width;
      const holder = operands.find(({ width }) => {
        high -= width;
        return high <= index;
      });
      return bitIn(holder as Value, index - high);
    }
    if (operator === 'shl' || operator === 'shr') {
      const [places] = rest;
      return places instanceof Constant
        ? bitIn(first, index + (operator === 'shr' ? places.value : -places.value))
        : undefined;
    }
    if (operation instanceof Case) {
      return new Case(first, new Map(operation.keys.map((key, n) => [key, bitIn(rest[n + 1])])), bitIn(rest[0]));
    }
    if (operator === 'select' && first) return new Operation(operator, [first, ...rest.map((arm) => bitIn(arm))], 1);
    if (!BITWISE.includes(operator)) return undefined;
    const bits = operands.map((operand) => bitIn(operand));
    return new Operation(operator, bits, 1);
  }
}
