/** The Verilog parameters that choose a build of the chip. */
export interface Build {
  /** The chip as taped out, errata included, rather than as its datasheet describes it. */
  readonly SILICON: boolean;
}

export interface TimedBuild extends Build {
  /** Halves the game timer's period and step this many times, to shorten a simulation. The real chip has 0. */
  readonly TIMER_SHIFT: number;
}
