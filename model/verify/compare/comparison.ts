// What a comparison of two chips comes to. It is plain data, which can be posted from a worker or printed as JSON.

import type { Story } from '../difference/story.ts';

/** How long random games are played for, and which. */
export const DEFAULT_SECONDS = 10;
export const DEFAULT_SEED = 1;

export type Verdict = 'PROVED' | 'NO DIFFERENCE FOUND' | 'DIFFERS';

export interface Difference {
  /** What had just happened, and what differs, in one line. */
  readonly title: string;
  /** The scenario that first showed it, or `random games`. */
  readonly foundBy: string;
  readonly story: Story;
  /** The erratum that gives exactly these pins, such as `E3`, and what that means for this Verilog. */
  readonly erratum?: { readonly name: string; readonly summary: string };
  /** The register that goes wrong first, in a sentence. It is known only if the registers pair up by name. */
  readonly cause?: string;
  /** The pins around `story.cycle`, as lines of text. */
  readonly waveform: readonly string[];
  /** The text of a `.stim` file that shows it. */
  readonly script: string;
  /** Where a viewer should stop, just before the difference. */
  readonly stopAt: number;
}

export interface ScenarioResult {
  readonly name: string;
  /**
   * `unfinished` means that it found nothing before its time ran out or the comparison was stopped, and `skipped`
   * that it needs exact timing, which is already known to differ.
   */
  readonly outcome: 'same' | 'differs' | 'unfinished' | 'skipped';
  /** The differences that it showed, counted from 1. */
  readonly differences: readonly number[];
  readonly cycles: number;
}

export interface Proof {
  readonly outcome: 'proved' | 'not proved' | 'not tried';
  /** Why not, or what was proved. */
  readonly remarks: readonly string[];
}

export interface Comparison {
  readonly verdict: Verdict;
  /** The verdict in a few whole sentences. */
  readonly summary: string;
  /** The name of the reference chip. */
  readonly chip: string;
  /** Another of our chips, with which the Verilog agrees in every scenario. */
  readonly otherChip?: string;
  readonly ignoredPins: readonly string[];
  readonly proof: Proof;
  readonly scenarios: readonly ScenarioResult[];
  readonly randomGames: { readonly seed: number; readonly games: number; readonly cycles: number };
  /** All the cycles that were compared, in scenarios and random games. */
  readonly cycles: number;
  /** The reference chip's states and transitions that no game reached, and the scenarios that did not finish. */
  readonly notReached: readonly string[];
  /** Differences that later games no longer looked for, since they would have hidden all others. */
  readonly setAside: readonly string[];
  readonly differences: readonly Difference[];
}

export interface Progress {
  /** What is going on, such as a scenario's name. */
  readonly activity: string;
  /** From 0 to 1. */
  readonly fraction: number;
  readonly cycles: number;
  /** The scenarios that have ended so far. */
  readonly scenarios: readonly ScenarioResult[];
}
