// A combinational block that does not always set a signal makes a latch. It is run as a register that takes the signal's
// value whenever the logic has settled, so it sees no glitch.

import { postOrder } from '../../graph.ts';
import { evaluator } from '../../kit/evaluate.ts';
import { isStored } from '../../kit/reads.ts';
import { MemoryRead, operandsOf, Register } from '../../kit/signal.ts';
import type { Statement, TriggeredBlock } from '../../kit/statement.ts';
import type { Value } from '../../kit/value.ts';
import type { Diagnostic } from '../diagnostic.ts';
import type { Source } from '../rtlil/syntax.ts';
import type { Faults } from './faults.ts';
import { Link, NamedRead, type Net } from './net.ts';
import { zeros } from './values.ts';

/** Conditions on up to this many bits are tried with every value. */
const MOST_BITS_TRIED = 12;

/** A signal's old value, where a combinational block falls back on it. */
export class Held extends Link {
  readonly low: number;
  readonly source: Source | undefined;
  /** Gives values that are all 0 whenever the block sets the whole signal. */
  readonly bitsHeld: () => readonly Value[];

  constructor(net: Net, low: number, old: Value, source: Source | undefined, bitsHeld: () => readonly Value[]) {
    super(net, old.width);
    this.assign(old);
    this.low = low;
    this.source = source;
    this.bitsHeld = bitsHeld;
  }
}

export class Latches {
  /** By the bits that each holds. */
  readonly registers = new Map<Value, Register>();
  readonly blocks: TriggeredBlock[] = [];
  readonly warnings: Diagnostic[] = [];
  private readonly faults: Faults;
  private readonly canHold = new Map<string, boolean>();

  constructor(faults: Faults) {
    this.faults = faults;
  }

  /** What stands for an old value that is on a loop. Rows of `else if` often cover every case, and need no latch. */
  replacementFor({ net, low, width, driver, source, bitsHeld }: Held): Value {
    const key = `${net.path} ${source}`;
    if (!this.canHold.has(key)) this.canHold.set(key, canBeNonZero(bitsHeld()));
    if (!this.canHold.get(key)) return zeros(width);
    const value = driver as Value;
    if (!this.registers.has(value)) {
      const register = new Register(`${net.path}$latch${width < net.wire.width ? `[${low}+:${width}]` : ''}`, width);
      register.initial = BigInt.asUintN(width, net.initial >> BigInt(low));
      this.registers.set(value, register);
      const body: Statement[] = [{ kind: 'assignment', targets: [register], value }];
      this.blocks.push({ edges: [{ signal: register.ne(value), kind: 'high' }], body });
      const cure =
        'on a chip a glitch can upset it, so give it a value at the top of the block, or in an else or a default';
      this.warnings.push(
        this.faults.at(source, `${net.path} is a latch, since this block does not always set it; ${cure}`),
      );
    }
    return this.registers.get(value) as Register;
  }
}

/** The signals that are read are taken as free, so the answer errs towards yes. */
export function canBeNonZero(values: readonly Value[]): boolean {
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
