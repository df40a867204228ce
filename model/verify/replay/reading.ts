// A trace cannot show whether an input that changes together with a rising edge came before that edge or after it:
// testbenches do both, and may differ between the keys and the reset. So it is replayed under each reading.

import type { Chip } from '../../game/chips.ts';
import type { Samples } from '../lockstep/columns.ts';
import { Comparator } from '../lockstep/comparator.ts';
import type { Clock } from './clock.ts';

/** A wrong reading puts a whole SPI word out of step within this many cycles. */
const LOOKAHEAD = 1000;
const FEW_DISAGREEMENTS = 8;

/** One chip's model, fed with one reading of the trace's inputs. */
export class Reading {
  readonly comparator: Comparator;
  private readonly clock: Clock;
  private readonly resetLeads: boolean;
  private readonly keysLead: boolean;
  /** The clock's number for the edge of cycle 0. */
  private readonly firstEdge: number;

  /** `clock` stands at the release of reset. */
  constructor(chip: Chip, outputs: Samples, clock: Clock, resetLeads: boolean, keysLead: boolean) {
    this.comparator = new Comparator(chip.design, outputs, { lookahead: LOOKAHEAD });
    this.clock = clock;
    this.resetLeads = resetLeads;
    this.keysLead = keysLead;
    this.firstEdge = clock.edge + (clock.isAtEdge && resetLeads ? 0 : 1);
  }

  /** The cycle that the latest edge began. */
  get cycle(): number {
    return this.clock.edge - this.firstEdge;
  }

  setKeys(ui_in: number): void {
    this.comparator.drive(this.cycle + (this.clock.isAtEdge && this.keysLead ? 0 : 1), 'ui_in', ui_in);
  }

  /** To be called before the outputs of the same moment are latched, as a reset changes them at once. */
  setReset(rst_n: number): void {
    const { isAtEdge, isSettling } = this.clock;
    const cycle = this.cycle + ((rst_n === 0 ? isSettling : isAtEdge && this.resetLeads) ? 0 : 1);
    if (rst_n === 0) this.comparator.compareUntil(cycle);
    this.comparator.drive(cycle, 'rst_n', rst_n);
  }
}

export function readingsOf(chip: Chip, outputs: Samples, clock: Clock): Reading[] {
  const both = [true, false];
  return both.flatMap((resetLeads) => both.map((keysLead) => new Reading(chip, outputs, clock, resetLeads, keysLead)));
}

/**
 * The one that lasts longest, unless another fails a little earlier and recovers: one edge out of place can suit a
 * wrong reading, which then fails at the next.
 */
export function bestOf(readings: readonly Reading[]): Reading {
  const byEndurance = readings.toSorted(
    (one, other) => Math.sign(other.comparator.firstDifference - one.comparator.firstDifference) || 0,
  );
  const latest = byEndurance[0].comparator.firstDifference;
  const recovers = ({ comparator }: Reading): boolean =>
    comparator.firstDifference >= latest - LOOKAHEAD && comparator.disagreements <= FEW_DISAGREEMENTS;
  return byEndurance.find(recovers) ?? byEndurance[0];
}
