// The colours of red LEDs. A colour's index is `SHADES × glow + shade`, where glow is 0 for an LED that is off.

type Colour = readonly [red: number, green: number, blue: number];

export const SHADES = 16;
/** How many degrees of brightness are told apart. */
const GLOWS = 4;

const BOARD: Colour = [14, 13, 16];

/** Each ramp gives the colours at shades 0, 4, 8, 12 and 16. */
const OFF: readonly Colour[] = [BOARD, BOARD, [44, 38, 42], [50, 43, 47], [56, 48, 52]];
const DIMMEST: readonly Colour[] = [BOARD, [70, 14, 16], [206, 28, 22], [240, 62, 42], [255, 124, 92]];
const BRIGHTEST: readonly Colour[] = [BOARD, [136, 20, 18], [255, 48, 30], [255, 132, 92], [255, 236, 204]];

function mix(from: Colour, to: Colour, steps: number, outOf: number): Colour {
  const channel = (n: number): number => from[n] + Math.round(((to[n] - from[n]) * steps) / outOf);
  return [channel(0), channel(1), channel(2)];
}

function shadeOf(ramp: readonly Colour[], shade: number): Colour {
  return mix(ramp[shade >> 2], ramp[(shade >> 2) + 1], shade & 3, 4);
}

export const PALETTE: readonly Colour[] = Array.from({ length: SHADES * (1 + GLOWS) }, (_, index) => {
  const [glow, shade] = [Math.floor(index / SHADES), index % SHADES];
  return glow === 0
    ? shadeOf(OFF, shade)
    : mix(shadeOf(DIMMEST, shade), shadeOf(BRIGHTEST, shade), glow - 1, GLOWS - 1);
});

/** The glow of a lit LED that is on for `duty` of the time. */
export function glowOf(duty: number): number {
  return 1 + Math.floor(duty * GLOWS);
}
