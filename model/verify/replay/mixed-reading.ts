// One testbench may change some inputs just before the clock's edge, with `=`, and others just after it, with `<=`.
// This searches, depth first, for a way of settling each race by itself under which the trace agrees with the model.
// Two ways that lead to the same state are followed as one, and most soon do.

import { RESET_BIT, WIRING } from '../../board/buttons.ts';
import type { Chip } from '../../game/chips.ts';
import type { Reading } from './races.ts';
import type { Replay, ReplaySnapshot } from './replay.ts';

const MOST_BRANCHES = 30_000;

/** How one race was settled, and the races before it. */
export interface Choice {
  readonly position: number;
  readonly edge: number;
  readonly pin: number;
  readonly leads: boolean;
  readonly previous: Choice | undefined;
}

export interface MixedReading {
  /** The one that agrees for longest. */
  readonly reading: Reading;
  /** Infinite if it agrees to the end. */
  readonly firstDifference: number;
  /** Whether there were too many ways to try them all. */
  readonly isUnfinished: boolean;
  /** How it settles each race, the latest first. */
  readonly choices: readonly Choice[];
}

/**
 * `replay` is new, and has no lookahead. The changes of a key that come within `burstCycles` of each other are all
 * taken on one side of the edge. `isOver` says that the recording is complete.
 */
export function findMixedReading(replay: Replay, chip: Chip, burstCycles: number, isOver: boolean): MixedReading {
  const { cursor, comparator } = replay;
  const usedBits = new Set<number>(chip.buttons.map((button) => WIRING[button]));
  const untried: { snapshot: ReplaySnapshot; choice: Choice; latest: Choice[] }[] = [];
  const seen = new Set<string>();
  let best = { firstDifference: -1, choice: undefined as Choice | undefined };
  let choice: Choice | undefined;
  /** The last choice for each input. */
  let latest: Choice[] = [];
  const take = (next: Choice): void => {
    choice = next;
    latest[next.pin] = next;
    replay.takeInput(next.leads);
  };

  /** Follows one way on, until it fails, ends, or joins one that has been tried. */
  const follow = (): void => {
    while (replay.runToRace()) {
      const { position, edge, pin } = cursor;
      const recent = latest.filter((earlier) => earlier.edge >= edge - burstCycles);
      const burst = pin === RESET_BIT ? undefined : recent.find((earlier) => earlier.pin === pin);
      const next = { position, edge, pin, leads: (burst ?? choice)?.leads ?? false, previous: choice };
      if (!burst && usedBits.has(pin)) {
        const snapshot = replay.snapshot();
        const key = keyOf(snapshot, recent);
        if (seen.has(key) || seen.size >= MOST_BRANCHES) return;
        seen.add(key);
        untried.push({ snapshot, choice: { ...next, leads: !next.leads }, latest: latest.slice() });
      }
      take(next);
    }
    if (isOver) replay.finish();
    if (comparator.firstDifference > best.firstDifference)
      best = { firstDifference: comparator.firstDifference, choice };
  };

  follow();
  while (Number.isFinite(best.firstDifference) && seen.size < MOST_BRANCHES) {
    const other = untried.pop();
    if (!other) break;
    replay.restore(other.snapshot);
    latest = other.latest;
    take(other.choice);
    follow();
  }
  const choices: Choice[] = [];
  for (let made = best.choice; made; made = made.previous) choices.push(made);
  const sides = new Map(choices.map(({ position, leads }) => [position, leads]));
  return {
    reading: ({ position }) => sides.get(position) ?? best.choice?.leads ?? false,
    firstDifference: best.firstDifference,
    isUnfinished: Number.isFinite(best.firstDifference) && seen.size >= MOST_BRANCHES,
    choices,
  };
}

/** It has all that decides what happens from here on. */
function keyOf(
  { comparator: { model, inputs }, cursor, firstEdge }: ReplaySnapshot,
  recent: readonly Choice[],
): string {
  const state = String.fromCharCode(...new Uint16Array(model.state.buffer));
  const pending = inputs.map(({ cycle, pin, value }) => `${cycle}${pin}${value}`);
  return [cursor.position, firstEdge, state, ...pending, ...recent.map(({ leads }) => +leads)].join(' ');
}
