// The text records of a run: a line for each change of the pins, completed picture, or latch.

import type { Picture } from '../board/picture.ts';
import type { LineBuffer } from './line-buffer.ts';

export function hex(value: number, digits: number): string {
  return value.toString(16).padStart(digits, '0');
}

const HEX_BYTES = Array.from({ length: 256 }, (_, byte) => hex(byte, 2));
const SPACED_HEX_BYTES = HEX_BYTES.map((digits) => ` ${digits}`);

/** `CYCLE UO_OUT UIO_OUT` */
export function writePinsLine(lines: LineBuffer, cycle: number, uo_out: number, uio_out: number): void {
  lines.decimal(cycle);
  lines.text(SPACED_HEX_BYTES[uo_out]);
  lines.endLine(SPACED_HEX_BYTES[uio_out]);
}

/** `CYCLE SCORE ROW0 … ROW15`, with bit x of a row for column x. A score that is not known is `--`. */
export function frameLine(cycle: number, scoreBcd: number | undefined, picture: Picture): string {
  let line = `${cycle} ${scoreBcd === undefined ? '--' : HEX_BYTES[scoreBcd]}`;
  for (let y = 0; y < picture.height; y++) {
    line += ' ';
    for (let x = picture.width - 8; x >= 0; x -= 8) {
      let byte = 0;
      for (let bit = 0; bit < 8; bit++) byte |= Number(picture.isLit(x + bit, y)) << bit;
      line += HEX_BYTES[byte];
    }
  }
  return `${line}\n`;
}

/** A picture as the commands print it. */
export function pictureLines(picture: Picture): string[] {
  return picture.lines('# ', '. ').map((line) => line.trimEnd());
}

/** The word in each module, nearest the host first. */
export function wordsLine(words: readonly number[]): string {
  return `${words.map((word) => hex(word, 4)).join(' ')}\n`;
}
