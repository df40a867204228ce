// The record of a mismatch: the first cycle on which the two sides differ, and a few cycles around it.

import type { Chip, ChipName } from '../../game/chips.ts';
import type { Story } from '../difference/story.ts';
import type { Column } from './columns.ts';

export const CYCLES_BEFORE = 5;
export const CYCLES_AFTER = 3;

/** One signal, with a value for each cycle from `Mismatch.from`. */
export interface Wave {
  readonly name: string;
  readonly width: number;
  /** The names of its values, where they have names. */
  readonly labels: readonly string[] | undefined;
  readonly model: readonly number[];
}

export interface Difference extends Wave {
  readonly trace: readonly number[];
}

export interface Mismatch {
  readonly cycle: number;
  readonly from: number;
  /** Each signal that differs on `cycle`; there is at least one. */
  readonly differences: readonly Difference[];
  /** The model's state machines. */
  readonly states: readonly Wave[];
  /** Whether the signal differs for only part of the cycle. Only that cycle is then known. */
  readonly isPulse?: boolean;
  /** Whether it differs only in the reset that comes before the cycle. */
  readonly isInReset?: boolean;
}

export function mismatchWithoutWaves(cycle: number, { name, width }: Column, model: number, trace: number): Mismatch {
  const difference = { name, width, labels: undefined, model: [model], trace: [trace] };
  return { cycle, from: cycle, differences: [difference], states: [] };
}

/** What a comparison found. */
export interface Verdict {
  readonly chip: Chip;
  /** How many cycles were compared. */
  readonly cycles: number;
  /** The names of the signals that decide it. */
  readonly compared: readonly string[];
  /** The outputs that the user has left out. */
  readonly ignored: readonly string[];
  /** How many cycles differed, but were cut short while their outputs may still have been on their way. */
  readonly unjudged: number;
  /** Undefined for a pass. */
  readonly mismatch: Mismatch | undefined;
  /** The mismatch in the game's terms, if it is at the pins and is no x. */
  readonly story: Story | undefined;
  /** After a mismatch, another chip that agrees on every cycle. */
  readonly otherChip: ChipName | undefined;
}
