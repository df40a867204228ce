// Who wakes when. Each sleeping process has a bit in the wake word, which is set in the cycle before it must run:
//
// - when a register or input that it reads changes;
// - when a strobe that it last found low is about to be high;
// - straight away, if it has just read a free-running register in any other way.

import type { Value } from '../kit/value.ts';
import type { Stored } from './dataflow.ts';
import type { ExpressionCompiler } from './expression.ts';
import { type Group, membersOf, type Process } from './schedule.ts';
import { type Code, i32, ifThen, type Locals, op, type Place } from './wasm.ts';

/** Set when a watched signal may have changed. The other 31 bits are shared out among the sleepers. */
export const WATCH_BIT = 1;

export class Sleep {
  /** Who runs on the next cycle. */
  readonly wake: Place;
  /** Who runs on this one. */
  private readonly awake: Place;
  /** For each strobe, who waits for it. */
  private readonly waiting = new Map<Value, Place>();
  private readonly bits: ReadonlyMap<Process, number>;
  private readonly masks = new Map<Stored, number>();
  private readonly locals: Locals;

  constructor(sleepers: Group, locals: Locals) {
    this.wake = locals.add();
    this.awake = locals.add();
    this.bits = new Map(membersOf(sleepers).map((process, n) => [process, 2 << (n % 31)]));
    this.locals = locals;
  }

  /** 0 for a process that never sleeps. */
  bitOf(process: Process): number {
    return this.bits.get(process) ?? 0;
  }

  wakeOnChange(signals: Iterable<Stored>, bit: number): void {
    for (const signal of signals) this.masks.set(signal, (this.masks.get(signal) ?? 0) | bit);
  }

  /** The bits to set when any of `signals` changes. */
  maskOf(signals: readonly Stored[]): number {
    return signals.reduce((mask, signal) => mask | (this.masks.get(signal) ?? 0), 0);
  }

  wakeUp(mask: number): Code {
    return mask === 0 ? [] : setBits(this.wake, i32(mask));
  }

  waitFor(strobe: Value, bit: number): Code {
    const waiting = this.waiting.get(strobe) ?? this.locals.add();
    this.waiting.set(strobe, waiting);
    return setBits(waiting, i32(bit));
  }

  ifAwake(group: Process | Group, body: Code): Code {
    const mask = membersOf(group).reduce((bits, process) => bits | this.bitOf(process), 0);
    return ifThen([this.awake.get, i32(mask), op.and], body);
  }

  beginCycle(): Code {
    const { wake, awake } = this;
    return [awake.set(wake.get), wake.set([wake.get, i32(WATCH_BIT), op.and])];
  }

  /** Whoever runs says again what it waits for. */
  stopWaiting(): Code {
    const asleep = [this.awake.get, i32(-1), op.xor];
    return [...this.waiting.values()].map((waiting) => waiting.set([waiting.get, asleep, op.and]));
  }

  /** To come after the free-running registers have moved. */
  fireStrobes(expressions: ExpressionCompiler): Code {
    return [...this.waiting].map(([strobe, waiting]) =>
      setBits(this.wake, [waiting.get, i32(0), expressions.compile(strobe), op.select]),
    );
  }

  /** The wake word for the next call, which has no memory of who was waiting. */
  handOver(): Code {
    return [this.wake.get, [...this.waiting.values()].map((waiting) => [waiting.get, op.or])];
  }
}

function setBits(place: Place, bits: Code): Code {
  return place.set([place.get, bits, op.or]);
}
