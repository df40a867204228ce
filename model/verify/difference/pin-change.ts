// A chip's 24 output pins as one number, so that two chips are compared in one step.

import type { Board } from '../../board/board.ts';
import { OUTPUT_PORTS } from '../../ports.ts';
import type { Changes } from '../../sim/watch.ts';
import { type Column, OUTPUT_PINS } from '../lockstep/columns.ts';

/** The outputs from `cycle` on. */
export interface PinChange {
  readonly cycle: number;
  /** From `packPins`. */
  readonly pins: number;
}

export const ALL_PINS = 0xffffff;
/** MAX_DIN, MAX_CLK and MAX_CS. */
export const DISPLAY_PINS = 0x000007;
export const SPEAKER_PIN = 0x000008;
export const SCORE_PINS = 0x000ff0;

/** The bytes are in the order of `OUTPUT_PORTS`, lowest first. */
export function packPins(uo_out: number, uio_out: number, uio_oe: number): number {
  return uo_out | (uio_out << 8) | (uio_oe << 16);
}

/** Reports the three output ports of `board`, in batches that `pinsIn` reads. */
export function watchPins(board: Board, listener: (changes: Changes) => void): void {
  board.watch(
    OUTPUT_PORTS.map((port) => board.chip.design.signal(port)),
    listener,
  );
}

export function pinsIn(changes: Changes, record: number): number {
  return packPins(changes.value(record, 0), changes.value(record, 1), changes.value(record, 2));
}

/** The eight score pins, tens in the high four bits. */
export function scoreOn(pins: number): number {
  return (pins & SCORE_PINS) >> 4;
}

/** A named group of the packed pins. */
export interface PinField {
  readonly name: string;
  readonly low: number;
  readonly width: number;
  readonly mask: number;
}

export function fieldOf({ name, path, low: lowInPort, width }: Column): PinField {
  const low = 8 * OUTPUT_PORTS.indexOf(path) + lowInPort;
  return { name, low, width, mask: (2 ** width - 1) << low };
}

export const PIN_FIELDS = OUTPUT_PINS.map(fieldOf);

/** The packed pins that are among `outputs`. */
export function maskOf(outputs: readonly Column[]): number {
  return outputs.reduce((pins, output) => pins | fieldOf(output).mask, 0);
}

export function valueOn({ low, mask }: PinField, pins: number): number {
  return (pins & mask) >> low;
}

/** The pins after the edge of `cycle`. `changes` must start no later than that. */
export function pinsAt(changes: readonly PinChange[], cycle: number): number {
  return (changes.findLast((change) => change.cycle <= cycle) ?? changes[0]).pins;
}
