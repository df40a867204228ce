// How things look: the inks, with and without colour, and what stands for each symbol in plain ASCII.

export interface Look {
  readonly colour: boolean;
  readonly ascii: boolean;
}

/** Colours are xterm's 256. `plain` is what is left of the ink under NO_COLOR. */
export interface InkStyle {
  readonly fg: number;
  readonly bg?: number;
  readonly bold?: boolean;
  readonly plain?: 'bold' | 'inverse' | 'underline';
}

export const BACKGROUND = 233;
const BEZEL = 16;
const BAR = 235;

export const INKS = {
  text: { fg: 252 },
  strong: { fg: 231, bold: true, plain: 'bold' },
  faint: { fg: 245 },
  rule: { fg: 238 },
  heading: { fg: 110, bold: true, plain: 'bold' },
  key: { fg: 222, bold: true, plain: 'bold' },
  current: { fg: 16, bg: 114, bold: true, plain: 'inverse' },
  changed: { fg: 16, bg: 222, plain: 'underline' },
  alarm: { fg: 231, bg: 160, bold: true, plain: 'inverse' },
  warning: { fg: 210, plain: 'bold' },
  wave: { fg: 114 },
  bar: { fg: 248, bg: BAR },
  barStrong: { fg: 231, bg: BAR, bold: true, plain: 'bold' },
  running: { fg: 114, bg: BAR, bold: true, plain: 'bold' },
  paused: { fg: 16, bg: 222, bold: true, plain: 'inverse' },
  band: { fg: 231, bg: 24, plain: 'inverse' },
  otherBand: { fg: 231, bg: 60, plain: 'underline' },
  digit: { fg: 214 },
  /** For full blocks, which some fonts leave gaps between. */
  solid: { fg: 214, bg: 214 },
  pointer0: { fg: 16, bg: 210, plain: 'inverse' },
  pointer1: { fg: 16, bg: 222, plain: 'underline' },
  pointer2: { fg: 16, bg: 117, plain: 'bold' },
  // The panel
  unlit: { fg: 240, bg: BEZEL },
  lit: { fg: 196, bg: BEZEL },
  head: { fg: 226, bg: BEZEL },
  body: { fg: 40, bg: BEZEL },
  food: { fg: 207, bg: BEZEL, plain: 'bold' },
  obstacle: { fg: 68, bg: BEZEL },
} as const satisfies Record<string, InkStyle>;

export type Ink = keyof typeof INKS;

const ASCII_PAIRS = '─- │| ╭+ ╮+ ╰+ ╯+ ┌+ ┐+ └+ ┘+ █# ▀" ▄o ▒% ▁_ ▇# ●@ ○o ·. ←< →> ↑^ ↓v ◀< ▶> ▲^ ▼v ×x …~';
const ASCII = new Map(ASCII_PAIRS.split(' ').map(([symbol, plain]) => [symbol, plain]));

export function toAscii(symbol: string): string {
  return symbol <= '~' ? symbol : (ASCII.get(symbol) ?? '?');
}
