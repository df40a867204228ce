// What the board needs of a chip: a design with Tiny Tapeout's ports, and which of its pins are wired up.

import type { Design } from '../kit/design.ts';
import type { Button } from './buttons.ts';

/** Where in `uo_out` the speaker is, on a chip that has one. */
export const SPEAKER_BIT = 3;

export interface SocketedChip {
  readonly name: string;
  /** Its name is the Verilog's top module. */
  readonly design: Design;
  readonly buttons: readonly Button[];
  readonly hasSpeaker: boolean;
}
