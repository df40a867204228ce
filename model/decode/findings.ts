// What `decode` says besides the picture: what it assumed, what the trace did wrong, and why LEDs are dark.

import { BYTE_BITS, CLK, CS, DIN, WORD_BITS } from '../board/chain.ts';
import { Address, DIGITS, type Max7219 } from '../board/max7219.ts';
import { counted } from '../counted.ts';
import { ALL_CODE_B, type Assumptions } from './assumptions.ts';
import type { Bus } from './bus.ts';
import { describePins, pinsIn } from './bus-pins.ts';
import type { Decoder, Occurrences } from './decoder.ts';
import { BUS_PINS } from './levels.ts';
import { inferRoles } from './pin-inference.ts';
import type { Survey } from './survey.ts';
import { MINIMA } from './timing.ts';

const MOST_LISTED = 8;
const FEWEST_TO_JUDGE = 8;
const ALL_DIGITS = Array.from({ length: DIGITS }, (_, digit) => digit);

/** Exact to the picosecond, in the largest unit that suits it: `2.0845 ms`. */
export function formatNanoseconds(time: number): string {
  const thousands = [1e3, 1e6, 1e9].filter((threshold) => Math.abs(time) >= threshold).length;
  const text = (time / 1000 ** thousands).toFixed(3 + 3 * thousands).replace(/\.?0+$/, '');
  return `${text} ${['ns', 'us', 'ms', 's'][thousands]}`;
}

export function pinsLine({ pins, inferred }: Bus): string {
  const which = inferred.length === BUS_PINS.length ? '' : `${inferred.join(' and ')} `;
  return `pins: ${describePins(pins)}${inferred.length > 0 ? ` (${which}inferred from the traffic)` : ''}`;
}

/** What the first frames say of the capture itself. If they are garbled, nothing can be assumed from them. */
export function captureLines(survey: Survey, assumptions: Assumptions, bus: Bus): string[] {
  const garbling = causeOfGarbling(survey, bus);
  return (garbling ? [garbling] : assumptionsMade(assumptions)).map((line) => `capture: ${line}`);
}

function causeOfGarbling({ lengths, frames, changes }: Survey, { pins }: Bus): string | undefined {
  if (frames.length > 0 && frames.length >= lengths.length / 2) return undefined;
  const bytes = lengths.filter((length) => length === BYTE_BITS).length;
  if (bytes > 1 && bytes > lengths.length / 2) {
    return (
      'CS rises after each byte, as with a hardware chip select, so half words are latched; ' +
      'hold it low for 16 bits a module'
    );
  }
  const samples = changes.map(({ levels }) => levels & (DIN | CLK | CS));
  const fits = inferRoles(samples, BUS_PINS.length);
  if (fits.length === 1 && BUS_PINS.some((pin, channel) => fits[0][pin] !== channel)) {
    const likely = describePins(pinsIn([pins.din, pins.clk, pins.cs], fits[0]));
    return `most frames are not whole words; check which pin is which, as they move like ${likely}`;
  }
  if (lengths.length === 0) return 'CLK never rises before a rise of CS, so nothing is sent; check which pin is which';
  if (lengths.length < FEWEST_TO_JUDGE) return undefined;
  return 'most frames are not whole words; check which pin is which, and sample at 4 times the rate of CLK or more';
}

function assumptionsMade({ isAwakeGuessed, isDecodeModeGuessed, decodeMode, mayBeDigits }: Assumptions): string[] {
  const [taken, other] = decodeMode === ALL_CODE_B ? ['Code B', '00'] : ['plain segments', 'ff'];
  return [
    isAwakeGuessed &&
      'it has no set-up, so that is taken as done before; without one (--no-awake) the display stays dark',
    isDecodeModeGuessed && `the digits' data looks like ${taken}, and is taken so; if not, use --decode-mode ${other}`,
    mayBeDigits && 'the data would also suit Code B; for seven-segment digits, use --layout digits',
  ].filter((line) => line !== false);
}

/** Frames of `harmlessBits` are left out. */
export function lengthLines({ chain, wrongFrames }: Decoder, harmlessBits?: number): string[] {
  const expected = WORD_BITS * chain.modules.length;
  const lines = [...wrongFrames]
    .filter(([bits]) => bits !== harmlessBits)
    .map(
      ([bits, frames]) =>
        `${counted(frames.count, 'frame')} of ${counted(bits, 'bit')}, not ${expected}, ${when(frames)}`,
    );
  const others = lines.splice(MOST_LISTED).length;
  if (others > 0) lines.push(`frames of ${counted(others, 'other wrong length')}`);
  return lines.map((line) => `length: ${line}`);
}

/** Where the trace does not say what the pins did. */
export function unknownLines({ unknownBits, unknownClk, unknownCs, gaps, stoppedAt }: Decoder): string[] {
  const lines = [];
  if (unknownBits) lines.push(`data: DIN is x or z for ${counted(unknownBits.count, 'bit')}, ${when(unknownBits)}`);
  for (const [pin, { occurrences }, lost] of [
    ['CLK', unknownClk, 'bits'],
    ['CS', unknownCs, 'frames'],
  ] as const) {
    if (!occurrences) continue;
    lines.push(
      `data: ${pin} is x or z ${counted(occurrences.count, 'time')}, ${when(occurrences)}, so ${lost} may be missing`,
    );
  }
  if (gaps) {
    const span = `from ${formatNanoseconds(gaps.first)} to ${formatNanoseconds(gaps.firstEnd)}`;
    const which = gaps.count > 1 ? `${gaps.count} gaps, the first` : 'a gap';
    lines.push(`gap: $dumpoff leaves ${which} ${span}; what was sent meanwhile is missing from the picture`);
  }
  if (stoppedAt !== undefined) {
    lines.push(`gap: $dumpoff stops the dump at ${formatNanoseconds(stoppedAt)}; the picture is of that time`);
  }
  return lines;
}

export function timingLines({ timing }: Decoder, hasTrueTimes: boolean): string[] {
  if (!hasTrueTimes) {
    return ["timing: not judged, as the file's times are missing, have no unit, or were rounded, as by a spreadsheet"];
  }
  return [...timing.violations].map(([rule, broken]) => {
    const shortfall = `as short as ${formatNanoseconds(broken.shortest)}, under the minimum of ${MINIMA[rule]} ns`;
    return `timing: ${rule} is ${shortfall}, ${counted(broken.count, 'time')}, ${when(broken)}`;
  });
}

/** Why the LEDs do not show what was meant. Modules count from 1, the nearest to the host. */
export function displayStateLines({ chain: { modules }, written, gaps }: Decoder, { isAwake }: Assumptions): string[] {
  const isWholeHistory = !isAwake && !gaps;
  const byReason = new Map<string, number[]>();
  for (const [n, module] of modules.entries()) {
    for (const reason of reasonsFor(module, written[n], isWholeHistory)) {
      byReason.set(reason, [...(byReason.get(reason) ?? []), n + 1]);
    }
  }
  const lines = [...byReason].map(
    ([reason, numbers]) => `${numbers.length === modules.length ? 'display' : numbered('module', numbers)}: ${reason}`,
  );
  const isBlank = modules.every((module) => ALL_DIGITS.every((digit) => module.segments(digit) === 0));
  return lines.length === 0 && isBlank ? ['display: on, but dark because every digit register is blank'] : lines;
}

/** `written` has a bit for each address. `isWholeHistory` says that the trace has all that was sent since power-up. */
function reasonsFor(module: Max7219, written: number, isWholeHistory: boolean): string[] {
  if (module.isTesting) return ['all lit by the display test; the word 0f00 ends it'];
  if (module.isShutDown) {
    return ['dark because it is shut down; the word 0c01 wakes it (if the trace began after that, use --awake)'];
  }
  const reasons = [];
  const { scannedDigits } = module;
  if (scannedDigits < DIGITS) {
    const hint = (written >> Address.scanLimit) & 1 ? '' : ' (if the trace began after that, use --awake)';
    reasons.push(
      `the scan limit shows only ${scannedDigits} of its ${DIGITS} digits; the word 0b07 shows them all${hint}`,
    );
  }
  const unwritten = ALL_DIGITS.map((digit) => digit + 1).filter(
    (n) => n <= scannedDigits && ((written >> n) & 1) === 0,
  );
  if (unwritten.length > 0) {
    const digits = unwritten.length === DIGITS ? 'the digit registers' : numbered('digit', unwritten);
    const outcome = isWholeHistory
      ? 'never written, so a real panel shows random dots there'
      : 'never written in this trace, so a real panel shows there what it held before';
    reasons.push(`${digits} ${unwritten.length > 1 ? 'are' : 'is'} ${outcome}`);
  }
  return reasons;
}

function numbered(thing: string, numbers: readonly number[]): string {
  return `${thing}${numbers.length > 1 ? 's' : ''} ${numbers.join(', ')}`;
}

function when({ count, first }: Occurrences): string {
  return `${count > 1 ? 'first ' : ''}at ${formatNanoseconds(first)}`;
}
