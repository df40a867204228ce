// What the board needs of a chip: a design with Tiny Tapeout's ports, and which of its pins are wired up.

import { InputError, printable } from '../errors.ts';
import type { Design } from '../kit/design.ts';
import { OUTPUT_PORTS, PORT_WIDTHS } from '../ports.ts';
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

export function checkPorts({ name, inputs, outputs }: Design): void {
  for (const [port, width] of PORT_WIDTHS) {
    const [direction, signals] = OUTPUT_PORTS.includes(port) ? ['output', outputs] : ['input', inputs];
    // A design has its clock apart from its inputs.
    if (port === 'clk' || signals.some((signal) => signal.path === port && signal.width === width)) continue;
    throw new InputError(`${printable(name)} does not fit the board; give it the ${width}-bit ${direction} ${port}`);
  }
}
