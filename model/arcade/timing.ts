/** The Verilog parameter of every module that counts time. */
export interface Timing {
  /** Halves every time this many times, up to 11, to shorten a simulation. The real chip has 0. */
  readonly TIMER_SHIFT: number;
}
