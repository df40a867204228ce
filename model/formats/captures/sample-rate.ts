const PREFIXES = ['', 'k', 'm', 'g'];

/** Samples a second, from the way that sigrok writes them: `2 MHz`, `12.5 kHz` or `100000000`. */
export function parseSampleRate(text: string | undefined): number | undefined {
  const [, count, prefix] = /^(\d+(?:[.,]\d+)?)\s?([kmg]?)(?:hz)?$/.exec(text?.trim().toLowerCase() ?? '') ?? [];
  return Number(`${count?.replace(',', '.')}e${3 * PREFIXES.indexOf(prefix)}`) || undefined;
}
