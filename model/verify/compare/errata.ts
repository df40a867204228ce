// The original chip with any set of its errata, so that a difference can be recognised as one of them.

import { ALL_ERRATA, type Erratum } from '../../chip/build.ts';
import { tt_um_snake } from '../../chip/tt_um_snake.ts';
import type { Chip } from '../../game/chips.ts';
import { Design } from '../../kit/design.ts';

/** What each erratum does. */
export const EFFECTS: Readonly<Record<Erratum, string>> = {
  E1: 'a key must be held for about 100 cycles, not 8',
  E2: 'apples do not speed the game up',
  E3: 'the key opposite to the heading makes the snake race ahead, where it should end the game',
  E4: 'food lands in only 31 places',
  E5: 'after apple 31 the body freezes into a wall, and the head goes on alone',
  E6: 'after game over, turns still move an unseen snake, which can score',
  E7: 'on an eating move, row 8 shows a ghost of the right half of the old row 0',
  E8: 'the score goes on past 99, with A to F for the tens',
  E9: 'nothing is drawn until the first move',
};

/** Those that `chip` can have or lack. The arcade chip has none. */
export function errataOpenTo(chip: Chip): readonly Erratum[] {
  return 'SILICON' in chip.parameters ? ALL_ERRATA : [];
}

export function hasErrata(chip: Chip): boolean {
  return chip.parameters.SILICON === 1;
}

const built = new Map<string, Design>();

/** `chip` with each of `switched` put in if it lacks it, and taken out if it has it. */
export function withErrataSwitched(chip: Chip, switched: readonly Erratum[]): Chip {
  if (switched.length === 0) return chip;
  const ERRATA = ALL_ERRATA.filter((erratum) => switched.includes(erratum) !== hasErrata(chip));
  const { TIMER_SHIFT } = chip.parameters;
  const key = `${TIMER_SHIFT} ${ERRATA}`;
  if (!built.has(key)) built.set(key, new Design(chip.design.name, (m) => tt_um_snake(m, { ERRATA, TIMER_SHIFT })));
  return { ...chip, design: built.get(key) as Design };
}
