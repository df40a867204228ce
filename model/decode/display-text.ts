// A display as lines of text: dots for matrices, and characters for seven-segment digits.

import type { Chain } from '../board/chain.ts';
import { CODE_B_CHARACTERS, CODE_B_SEGMENTS, DECIMAL_POINT, DIGITS, type Max7219 } from '../board/max7219.ts';
import { litPicture } from '../board/panel.ts';
import type { Wiring } from '../board/wiring.ts';
import { pictureLines } from '../formats/text-records.ts';

/** From bit 6 down to bit 0. Segment a is at the top, b to f follow clockwise, and g is in the middle. */
const SEGMENTS = 'abcdefg';

/** The shapes that programs draw for themselves, beyond those of Code B: each character, then its segments. */
const OTHER_SHAPES = `
  A:abcefg b:cdefg C:adef d:bcdeg F:aefg 7:abcf 9:abcfg
  a:abcdeg c:deg e:abdefg G:acdef h:cefg I:ef i:c i:e J:bcd J:bcde l:de N:abcef n:ceg o:cdeg r:eg t:defg U:bcdef u:cde
  y:bcdfg _:d =:dg °:abfg ":bf ':b ':f ]:abcd`;

const CHARACTERS = new Map([
  ...CODE_B_SEGMENTS.map((segments, code) => [segments, CODE_B_CHARACTERS[code]] as const),
  ...[...OTHER_SHAPES.matchAll(/(\S):(\w+)/g)].map(([, character, names]) => [segmentsOf(names), character] as const),
]);

export function displayLines(chain: Chain, wiring: Wiring): string[] {
  if (wiring.layout !== 'digits') return pictureLines(litPicture(chain, wiring));
  const rows = Array.from({ length: wiring.rows }, (): string[] => []);
  for (const [n, { column, row }] of wiring.modules.entries()) rows[row][column] = digitsOf(chain.modules[n]);
  return rows.map((row) => `|${Array.from(row, (text = ' '.repeat(DIGITS)) => text).join('|')}|`);
}

function segmentsOf(names: string): number {
  return [...names].reduce((bits, name) => bits | (0x40 >> SEGMENTS.indexOf(name)), 0);
}

/** The last digit stands on the left, as on the common boards. */
function digitsOf(module: Max7219): string {
  const characters = Array.from({ length: DIGITS }, (_, digit) => {
    const segments = module.segments(digit);
    return (CHARACTERS.get(segments & ~DECIMAL_POINT) ?? '?') + (segments & DECIMAL_POINT ? '.' : '');
  });
  return characters.reverse().join('');
}
