// What `decode` says: the display as text, what the trace did wrong, and why LEDs are dark.

import { type Chain, WORD_BITS } from '../board/chain.ts';
import { CODE_B_CHARACTERS, CODE_B_SEGMENTS, DECIMAL_POINT, DIGITS, type Max7219 } from '../board/max7219.ts';
import { litPicture } from '../board/panel.ts';
import type { Wiring } from '../board/wiring.ts';
import { counted } from '../counted.ts';
import type { Decoder, Occurrences } from './decoder.ts';
import type { Survey } from './survey.ts';
import { MINIMA } from './timing.ts';

const MOST_LISTED = 8;
const ALL_DIGITS = Array.from({ length: DIGITS }, (_, digit) => digit);

/** Exact to the picosecond, in the largest unit that suits it: `2.0845 ms`. */
export function formatNanoseconds(time: number): string {
  const thousands = [1e3, 1e6, 1e9].filter((threshold) => time >= threshold).length;
  const text = (time / 1000 ** thousands).toFixed(3 + 3 * thousands).replace(/\.?0+$/, '');
  return `${text} ${['ns', 'us', 'ms', 's'][thousands]}`;
}

export function displayLines(chain: Chain, wiring: Wiring): string[] {
  if (wiring.layout !== 'digits')
    return litPicture(chain, wiring)
      .lines('# ', '. ')
      .map((line) => line.trimEnd());
  const rows = Array.from({ length: wiring.rows }, (): string[] => []);
  for (const [n, { column, row }] of wiring.modules.entries()) rows[row][column] = digitsOf(chain.modules[n]);
  return rows.map((row) => `|${Array.from(row, (text = ' '.repeat(DIGITS)) => text).join('|')}|`);
}

export function faultLines({ chain, wrongFrames, unknownBits, timing }: Decoder): string[] {
  const when = ({ count, first }: Occurrences): string => `${count > 1 ? 'first ' : ''}at ${formatNanoseconds(first)}`;
  const expected = WORD_BITS * chain.modules.length;
  const lines = [...wrongFrames]
    .slice(0, MOST_LISTED)
    .map(
      ([bits, frames]) =>
        `length: ${counted(frames.count, 'frame')} of ${counted(bits, 'bit')}, not ${expected}, ${when(frames)}`,
    );
  if (wrongFrames.size > MOST_LISTED)
    lines.push(`length: frames of ${counted(wrongFrames.size - MOST_LISTED, 'other wrong length')}`);
  if (unknownBits) lines.push(`data: DIN is x or z for ${counted(unknownBits.count, 'bit')}, ${when(unknownBits)}`);
  for (const [rule, broken] of timing.violations) {
    const shortfall = `as short as ${formatNanoseconds(broken.shortest)}, under the minimum of ${MINIMA[rule]} ns`;
    lines.push(`timing: ${rule} is ${shortfall}, ${counted(broken.count, 'time')}, ${when(broken)}`);
  }
  return lines;
}

/** What the first frames say of the capture itself. */
export function captureLines({ isGarbled }: Survey, isTakenAsAwake: boolean): string[] {
  if (isGarbled) {
    return [
      'capture: most frames are not whole words; check which pin is which, and sample at 4 times the rate of CLK or more',
    ];
  }
  return isTakenAsAwake
    ? ['capture: it has no set-up, so that is taken as done before; without one the display stays dark']
    : [];
}

/** Why modules do not show what their digit registers hold. Modules count from 1, the nearest to the host. */
export function darknessLines({ modules }: Chain): string[] {
  const byReason = new Map<string, number[]>();
  for (const [n, module] of modules.entries()) {
    const reason = reasonFor(module);
    if (reason) byReason.set(reason, [...(byReason.get(reason) ?? []), n + 1]);
  }
  const lines = [...byReason].map(([reason, numbers]) => {
    const which = `module${numbers.length > 1 ? 's' : ''} ${numbers.join(', ')}`;
    return `${numbers.length === modules.length ? 'display' : which}: ${reason}`;
  });
  const isBlank = modules.every((module) => ALL_DIGITS.every((digit) => module.segments(digit) === 0));
  return lines.length === 0 && isBlank ? ['display: on, but dark because every digit register is blank'] : lines;
}

function reasonFor(module: Max7219): string | undefined {
  if (module.isTesting) return 'all lit by the display test; the word 0f00 ends it';
  if (module.isShutDown) {
    return 'dark because it is shut down; the word 0c01 wakes it (if the trace began after that, use --awake)';
  }
  if (module.scannedDigits === DIGITS) return undefined;
  return `the scan limit shows only ${module.scannedDigits} of its ${DIGITS} digits; the word 0b07 shows them all`;
}

/** The last digit stands on the left, as on the common boards. */
function digitsOf(module: Max7219): string {
  const characterOf = (segments: number): string =>
    (CODE_B_CHARACTERS[CODE_B_SEGMENTS.indexOf(segments & ~DECIMAL_POINT)] ?? '?') +
    (segments & DECIMAL_POINT ? '.' : '');
  return ALL_DIGITS.map((digit) => characterOf(module.segments(DIGITS - 1 - digit))).join('');
}
