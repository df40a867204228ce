// The player and the scenarios that go with a chip.

import type { Chip } from '../../game/chips.ts';
import type { Pair } from '../compare/pair.ts';
import { ArcadePlayer } from './arcade-player.ts';
import { ARCADE_SCENARIOS } from './arcade-scenarios.ts';
import type { Player } from './player.ts';
import type { Scenario } from './scenario.ts';
import { SnakePlayer } from './snake-player.ts';
import { SNAKE_SCENARIOS } from './snake-scenarios.ts';

/** The transitions that the description of the chip allows, but no game can bring about. */
const ARCADE_IMPOSSIBLE: readonly string[] = [
  // event_latch keeps SELECT back until the game rests.
  ...['CLEAR', 'HATCH', 'CHECK', 'RETRACT', 'ADVANCE', 'SPAWN'].map((from) => `${from} → TITLE`),
  // A win comes during its bite, and a new game silences either ending.
  ...['NONE → FANFARE', 'FANFARE → DIRGE', 'FANFARE → BITE', 'DIRGE → FANFARE', 'DIRGE → BITE'],
];

function isArcade(chip: Chip): boolean {
  return chip.insides?.family === 'arcade';
}

/** Each must be played by the player that `playerOn` gives for the same chip. */
export function scenariosFor(chip: Chip): readonly Scenario[] {
  return isArcade(chip) ? ARCADE_SCENARIOS : SNAKE_SCENARIOS;
}

export function playerOn(pair: Pair): Player {
  return isArcade(pair.reference.chip) ? new ArcadePlayer(pair) : new SnakePlayer(pair);
}

/** The reference's states and transitions that some game can reach, and none on `pair` has. */
export function notReachedOn({ states }: Pair): string[] {
  return states.missed().filter((item) => !ARCADE_IMPOSSIBLE.some((transition) => item.endsWith(` ${transition}`)));
}
