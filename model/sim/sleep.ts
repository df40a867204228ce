// Who wakes when. Each sleeping process has a bit in the wake word, which is set in the cycle before it must run:
//
// - when a register or input that it reads changes;
// - when a strobe that it last found low is about to be high;
// - straight away, if it has just read a free-running register in any other way.

import type { Register } from '../kit/signal.ts';
import type { Value } from '../kit/value.ts';
import { intersects, readsOf, type Stored, writesOf } from './dataflow.ts';
import type { ExpressionCompiler } from './expression.ts';
import { type Group, membersOf, type Process, type Schedule, strobeOf } from './schedule.ts';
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
  /** Registers that their own process uses only under one strobe: after a change, it can wait for that. */
  private readonly strobed = new Map<Stored, { strobe: Value; bit: number }>();
  private readonly freeRunning: ReadonlySet<Stored>;
  private readonly locals: Locals;

  constructor({ sleepers, freeRunning }: Schedule, locals: Locals) {
    this.freeRunning = freeRunning;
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

  /** Works out what wakes a process. `copied` are those of its registers that it keeps a copy of for others. */
  enrol(process: Process, copied: readonly Register[]): void {
    const { freeRunning } = this;
    const bit = this.bitOf(process);
    if (bit === 0) return;
    for (const register of process.writes) {
      const [user, another] = process.statements.filter((s) => readsOf(s).has(register) || writesOf(s).has(register));
      const isBare = !another && user.kind === 'branch' && user.otherwise.length === 0 && !copied.includes(register);
      const strobe = isBare ? strobeOf(user, freeRunning) : undefined;
      if (strobe) this.strobed.set(register, { strobe, bit });
    }
    // Its own writes wake it too: to bring the copies up to date, or to undo what it did under a strobe.
    const own = intersects(freeRunning, process.reads) ? process.writes : copied;
    const causes = [...process.reads, ...own].filter((signal) => !freeRunning.has(signal));
    const isOwnStrobed = (signal: Stored): boolean =>
      this.strobed.has(signal) && process.writes.has(signal as Register);
    this.wakeOnChange(
      causes.filter((signal) => !isOwnStrobed(signal)),
      bit,
    );
  }

  /** What to do when one of `targets` has changed, if anything. */
  afterChange(targets: readonly Stored[]): Code | undefined {
    const mask = targets.reduce((bits, signal) => bits | (this.masks.get(signal) ?? 0), 0);
    const strobed = this.strobed.get(targets[0]);
    if (mask === 0 && !strobed) return undefined;
    return [this.wakeUp(mask), strobed ? this.waitFor(strobed.strobe, strobed.bit) : []];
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
