// Plays a recording's inputs into one chip's model, and compares the outputs.
// Cycle 0 is the first rising edge after the first reset. A cycle's outputs are the last before the next edge.

import { RESET_BIT } from '../../board/buttons.ts';
import type { Chip } from '../../game/chips.ts';
import { type Column, UNKNOWN } from '../lockstep/columns.ts';
import { Comparator, type ComparatorSnapshot } from '../lockstep/comparator.ts';
import { IndexSet } from '../lockstep/index-set.ts';
import { edgeOfInput, isRace, type Reading } from './races.ts';
import type { Recorder } from './recorder.ts';
import { Cursor, Moment } from './recording.ts';

/** A replay that has stopped at a race. */
export interface ReplaySnapshot {
  readonly comparator: ComparatorSnapshot;
  readonly cursor: Pick<Cursor, 'position' | 'edge' | 'pin' | 'value' | 'moment'>;
  readonly outputs: Float64Array;
  readonly ui_in: number;
  readonly firstEdge: number;
}

export class Replay {
  readonly comparator: Comparator;
  readonly cursor: Cursor;
  private readonly recorder: Recorder;
  private readonly outputs: Float64Array;
  private readonly changed: IndexSet;
  private ui_in = 0xff;
  /** The edge of cycle 0. It is infinite until the release of reset has been read. */
  firstEdge = Number.POSITIVE_INFINITY;

  /** It goes on for `lookahead` cycles past the first difference. */
  constructor(recorder: Recorder, columns: readonly Column[], chip: Chip, lookahead: number) {
    this.recorder = recorder;
    this.cursor = new Cursor(recorder.recording);
    this.outputs = new Float64Array(columns.length).fill(UNKNOWN);
    this.changed = new IndexSet(columns.length);
    const samples = { columns, values: this.outputs, follow: () => this.changed };
    this.comparator = new Comparator(chip.design, samples, { lookahead });
  }

  /** Goes as far as the recording does. It can be called again when that has grown. */
  run(reading: Reading): void {
    while (this.runToRace()) this.takeInput(reading(this.cursor));
  }

  /** Returns true at a race, which `takeInput` must then settle, and false when there is no more to compare. */
  runToRace(): boolean {
    const { cursor, comparator, outputs, changed } = this;
    while (!comparator.isDone) {
      const kind = cursor.next();
      comparator.compareUntil(cursor.edge - this.firstEdge);
      if (kind === undefined || comparator.isDone) break;
      if (kind === 'output') {
        outputs[cursor.pin] = cursor.value;
        changed.add(cursor.pin);
      } else if (isRace(cursor)) return true;
      else this.takeInput(false);
    }
    return false;
  }

  takeInput(leads: boolean): void {
    const { cursor, comparator } = this;
    const { pin, value, moment } = cursor;
    const edge = edgeOfInput(cursor, leads);
    if (pin !== RESET_BIT) this.ui_in ^= 1 << pin;
    if (!Number.isFinite(this.firstEdge)) {
      if (pin !== RESET_BIT) return;
      this.firstEdge = edge;
      comparator.drive(0, 'ui_in', this.ui_in);
      return;
    }
    const cycle = edge - this.firstEdge;
    if (pin === RESET_BIT && value === 0) {
      if (moment === Moment.early) comparator.excuse(cycle - 1);
      comparator.compareUntil(cycle);
      // If the fall came just after the edge, a design with a synchronous reset has not seen it yet.
      if (moment === Moment.atEdge) comparator.excuse(cycle);
    }
    comparator.drive(cycle, pin === RESET_BIT ? 'rst_n' : 'ui_in', pin === RESET_BIT ? value : this.ui_in);
  }

  /** Compares the cycle in which the trace ends, if enough of it is there. */
  finish(): void {
    const { lastCycle } = this.recorder;
    const cycle = this.cursor.edge - this.firstEdge;
    if (lastCycle === 'lenient') this.comparator.excuse(cycle);
    if (lastCycle !== 'dropped') this.comparator.compareUntil(cycle + 1);
  }

  snapshot(): ReplaySnapshot {
    const { ui_in, firstEdge } = this;
    const { position, edge, pin, value, moment } = this.cursor;
    const cursor = { position, edge, pin, value, moment };
    return { comparator: this.comparator.snapshot(), cursor, outputs: this.outputs.slice(), ui_in, firstEdge };
  }

  restore({ comparator, cursor, outputs, ui_in, firstEdge }: ReplaySnapshot): void {
    this.comparator.restore(comparator);
    Object.assign(this.cursor, cursor);
    this.outputs.set(outputs);
    [this.ui_in, this.firstEdge] = [ui_in, firstEdge];
  }
}
