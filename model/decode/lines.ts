// The lines of `decode --words` and `decode --frames`.

import type { Picture } from '../board/picture.ts';
import { hex } from '../formats/recordings.ts';

export function wordsLine(words: readonly number[]): string {
  return `${words.map((word) => hex(word, 4)).join(' ')}\n`;
}

/** As `frameLine`, but for a picture of any width, and with `--` for a score that the trace does not have. */
export function decodedFrameLine(cycle: number, scoreBcd: number | undefined, picture: Picture): string {
  const rows = Array.from({ length: picture.height }, (_, y) => {
    let row = '';
    for (let x = picture.width - 4; x >= 0; x -= 4) {
      let nibble = 0;
      for (let bit = 0; bit < 4; bit++) nibble |= Number(picture.isLit(x + bit, y)) << bit;
      row += '0123456789abcdef'[nibble];
    }
    return row;
  });
  return `${cycle} ${scoreBcd === undefined ? '--' : hex(scoreBcd, 2)} ${rows.join(' ')}\n`;
}
