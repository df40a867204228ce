// What sigrok writes alike in all its formats.

/** sigrok-cli prints its analog channels among the logic ones, as in `A0: -2.34 V DC`. */
export const SIGROK_READING = /^[^:]+: -?\d+(\.\d+)? /;
const PREFIXES = ['', 'k', 'm', 'g'];

/** Samples a second, from the way that sigrok writes them: `2 MHz`, `12.5 kHz` or `100000000`. */
export function parseSampleRate(text: string | undefined): number | undefined {
  const [, count, prefix] = /^(\d+(?:[.,]\d+)?)\s?([kmg]?)(?:hz)?$/.exec(text?.trim().toLowerCase() ?? '') ?? [];
  return Number(`${count?.replace(',', '.')}e${3 * PREFIXES.indexOf(prefix)}`) || undefined;
}
