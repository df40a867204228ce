// The two text records of a run: every change of the pins, and every completed picture.

import type { Picture } from '../board/picture.ts';

export function hex(value: number, digits: number): string {
  return value.toString(16).padStart(digits, '0');
}

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => hex(byte, 2));

/** `CYCLE UO_OUT UIO_OUT` */
export function pinsLine(cycle: number, uo_out: number, uio_out: number): string {
  return `${cycle} ${HEX_BYTES[uo_out]} ${HEX_BYTES[uio_out]}\n`;
}

/** `CYCLE SCORE ROW0 … ROW15`, with bit x of a row for column x. */
export function frameLine(cycle: number, scoreBcd: number, picture: Picture): string {
  const rows = picture.rows.map((row) => hex(row, picture.width / 4));
  return `${cycle} ${HEX_BYTES[scoreBcd]} ${rows.join(' ')}\n`;
}
