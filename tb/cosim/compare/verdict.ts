import type { Chip, ChipName } from '../../../model/board/chips.ts';
import type { Mismatch } from './mismatch.ts';

/** What a comparison found. */
export interface Verdict {
  readonly chip: Chip;
  /** How many cycles were compared. */
  readonly cycles: number;
  /** The names of the signals that decide it. */
  readonly compared: readonly string[];
  /** Undefined for a pass. */
  readonly mismatch: Mismatch | undefined;
  /** After a mismatch, another chip that agrees on every cycle. */
  readonly otherChip: ChipName | undefined;
}
