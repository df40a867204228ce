// A combinational block that does not always set a signal makes a latch. What a latch holds depends on which of its
// inputs changes first, on which even simulators disagree; so it is refused, unless it turns out never to hold.

import { postOrder } from '../../graph.ts';
import { evaluator } from '../../kit/evaluate.ts';
import { isStored } from '../../kit/reads.ts';
import { MemoryRead, operandsOf } from '../../kit/signal.ts';
import type { Value } from '../../kit/value.ts';
import type { Source } from '../rtlil/syntax.ts';
import type { Faults } from './faults.ts';
import { Link, NamedRead, type Net } from './net.ts';
import { zeros } from './values.ts';

/** Conditions on up to this many bits are tried with every value. */
const MOST_BITS_TRIED = 12;

/** A signal's old value, where a combinational block falls back on it. */
export class Held extends Link {
  private readonly source: Source | undefined;
  private readonly bitsHeld: () => readonly Value[];

  /** `bitsHeld` gives values that are all 0 whenever the block sets the whole signal. */
  constructor(net: Net, old: Value, source: Source | undefined, bitsHeld: () => readonly Value[]) {
    super(net, old.width);
    this.assign(old);
    this.source = source;
    this.bitsHeld = bitsHeld;
  }

  /** For one that is on a loop. */
  cut(faults: Faults): void {
    const message = `${this.path} is a latch, since this block does not always set it; give it a value at the top of the block, or in an else or a default`;
    this.driver = canBeNonZero(this.bitsHeld()) ? faults.error(this.width, this.source, message) : zeros(this.width);
  }
}

/** The signals that are read are taken as free, so the answer errs towards yes. */
function canBeNonZero(values: readonly Value[]): boolean {
  const isFree = (value: Value): boolean =>
    value instanceof NamedRead || value instanceof MemoryRead || isStored(value);
  const free = postOrder(values, (value) => (isFree(value) ? [] : operandsOf(value))).filter(isFree);
  const bits = free.reduce((sum, { width }) => sum + width, 0);
  if (bits > MOST_BITS_TRIED) return true;
  for (let trial = 0; trial < 2 ** bits; trial++) {
    let rest = trial;
    const given = new Map<Value, bigint>();
    for (const value of free) {
      given.set(value, BigInt(rest % 2 ** value.width));
      rest >>= value.width;
    }
    if (values.map(evaluator((value) => given.get(value))).some(Boolean)) return true;
  }
  return false;
}
