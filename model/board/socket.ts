// What the board needs of a chip: a design with Tiny Tapeout's ports, and which of its pins are wired up.

import { InputError, printable } from '../errors.ts';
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

/** Tiny Tapeout's ports and their widths. A `Design` has its clock apart. */
const PORTS = {
  input: { rst_n: 1, ena: 1, ui_in: 8, uio_in: 8 },
  output: { uo_out: 8, uio_out: 8, uio_oe: 8 },
};

export function checkPorts({ name, inputs, outputs }: Design): void {
  for (const [direction, ports] of Object.entries(PORTS)) {
    for (const [port, width] of Object.entries(ports)) {
      if ((direction === 'input' ? inputs : outputs).some((signal) => signal.path === port && signal.width === width))
        continue;
      throw new InputError(`${printable(name)} does not fit the board; give it the ${width}-bit ${direction} ${port}`);
    }
  }
}
