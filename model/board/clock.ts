export const CLOCK_HZ = 10_000_000;
export const CYCLE_NS = 100;

/** A year of chip time. Cycle counts stay exact in a double far beyond it. */
export const LONGEST_RUN = 365 * 86_400 * CLOCK_HZ;
