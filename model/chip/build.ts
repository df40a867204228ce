/** The ways in which the chip as taped out differs from its datasheet. */
export const ALL_ERRATA = ['E1', 'E2', 'E3', 'E4', 'E5', 'E6', 'E7', 'E8', 'E9'] as const;
export type Erratum = (typeof ALL_ERRATA)[number];

/** The parameters that choose a build of the chip. */
export interface Build {
  /** The Verilog's `SILICON` turns all nine on together. Here each has a switch, so that `compare` can name one. */
  readonly ERRATA: readonly Erratum[];
}

export interface TimedBuild extends Build {
  /** Halves the game timer's period and step this many times, to shorten a simulation. The real chip has 0. */
  readonly TIMER_SHIFT: number;
}
