// The scenarios that suit all three chips.

import { type Button, SPARE_BUTTONS } from '../../board/buttons.ts';
import { CLOCK_HZ } from '../../board/clock.ts';
import { DIRECTIONS } from '../../chip/direction.ts';
import { BUTTON_FOR } from '../../game/autopilot.ts';
import { cellTowards, isOnPanel, isSameCell, numberOf } from '../../game/cells.ts';
import { BOARD_SIDE, type Direction } from '../../game/game.ts';
import { ARROWS, type Player } from './player.ts';
import { chordsOf, inEachCrash, inEachHeading, range, type Scenario } from './scenario.ts';
import { OPPOSITE, turnsFrom } from './ways.ts';

/** Presses on both sides of the shortest that counts: 8 cycles, or 92 to 104 on the silicon build. */
const SHORT_BOUNCES = range(1, 12);
const LONG_BOUNCES = range(89, 106);
const CLOCKWISE: readonly Direction[] = ['NORTH', 'EAST', 'SOUTH', 'WEST'];

export const START: Scenario = {
  name: 'start',
  isOpening: true,
  async play(player) {
    await player.begin();
    await player.wait(CLOCK_HZ / 100);
  },
};

export const EACH_TURN: Scenario = {
  name: 'each turn',
  isOpening: true,
  async play(player) {
    await player.reach(0);
    await inEachHeading(player, () => player.each(turnsFrom(player.game.heading), (turn) => player.move(turn)));
  },
};

export const REVERSAL: Scenario = {
  name: 'reversal',
  async play(player) {
    await player.reach(0);
    await player.wander(1);
    await inEachHeading(player, async () => {
      const { heading } = player.game;
      await player.each([OPPOSITE[heading], heading], async (direction) => {
        await player.pressAndSee([BUTTON_FOR[direction]]);
        await player.finish();
      });
      if (player.isTimingFree) return;
      // A U-turn: the second key comes before the first has been drawn.
      await player.each(turnsFrom(heading), async (turn) => {
        await player.hold([BUTTON_FOR[turn]], 1000);
        await player.pressAndSee([BUTTON_FOR[OPPOSITE[heading]]], 1000);
      });
    });
  },
};

export const CHORDS: Scenario = {
  name: 'chords',
  async play(player) {
    await player.reach(0);
    await inEachHeading(player, () =>
      player.each(chordsOf(ARROWS), async (chord) => {
        await player.branch(() => player.pressAndSee(chord, 300));
        if (player.isTimingFree) return;
        for (const action of ['press', 'release'] as const) {
          for (const button of player.dice.shuffled(chord)) {
            player.pair.act(action, button);
            await player.wait(action === 'press' ? 300 : 25_000);
          }
        }
        await player.finish();
      }),
    );
  },
};

/** Presses and releases a button a few times, for lengths that only just count or only just do not. */
export async function rattle(player: Player, button: Button): Promise<void> {
  const { dice } = player;
  const longest = dice.pick([4, 12, 12, 110]);
  for (let bounces = 1 + dice.below(6); bounces > 0; bounces--) {
    await player.hold([button], 1 + dice.below(longest));
    await player.wait(1 + dice.below(dice.pick([2, longest])));
  }
}

export const BOUNCE: Scenario = {
  name: 'bounce',
  needsExactTiming: true,
  async play(player) {
    const { pair, dice } = player;
    const lengths = player.isArcade ? SHORT_BOUNCES : [...SHORT_BOUNCES, ...LONG_BOUNCES];
    await player.reach(0);
    await inEachHeading(player, async () => {
      const keys = turnsFrom(player.game.heading).map((turn) => BUTTON_FOR[turn]);
      await player.each(lengths, async (length) => {
        await player.each(keys, async (key) => {
          await player.wait(dice.below(13));
          await player.pressAndSee([key], length);
        });
      });
      // A held key hides the keys below it in priority, except while it bounces open.
      await player.each(lengths, async (length) => {
        const held = BUTTON_FOR[player.game.heading];
        pair.act('press', held);
        await player.wait(200);
        pair.act('press', dice.pick(keys));
        await player.wait(200);
        pair.act('release', held);
        await player.wait(length);
        await player.hold([held], 2000);
      });
      await player.each(range(1, 12), async () => {
        await rattle(player, dice.pick(keys));
        await player.finish();
      });
    });
  },
};

export const TIMED_MOVE: Scenario = {
  name: 'a timed move',
  async play(player) {
    await player.reach(0);
    await player.nextMove();
    await player.move('SOUTH');
    await player.nextMove();
  },
};

export const EATING: Scenario = {
  name: 'eating',
  async play(player) {
    await player.reach(1);
    await player.branch(() => player.wander(3));
    await player.nextMove();
    await player.reach(0);
    const [food] = player.game.foods;
    await player.each(DIRECTIONS, async (side) => {
      await player.goTo(({ head, heading }) => heading === side && isSameCell(head, food));
      await player.wander(2);
    });
    await player.reach(4);
  },
};

export const EVERY_CELL: Scenario = {
  name: 'every cell',
  async play(player) {
    await player.reach(0);
    const visited = new Set<number>();
    while (await player.goTo(({ head }) => !visited.has(numberOf(head)))) visited.add(numberOf(player.game.head));
  },
};

export const EACH_WALL: Scenario = {
  name: 'each wall',
  async play(player) {
    await player.reach(0);
    await player.each(DIRECTIONS.toReversed(), async (wall) => {
      for (const along of [8, 7, 0, 1, BOARD_SIDE - 2, BOARD_SIDE - 1]) {
        const isThere = await player.goTo(({ head, heading }) => {
          const isAlong = (wall === 'WEST' || wall === 'EAST' ? head.y : head.x) === along;
          return isAlong && !isOnPanel(cellTowards(head, wall)) && heading !== OPPOSITE[wall];
        });
        if (isThere) await inEachCrash(player, () => player.finish());
      }
    });
  },
};

export const BITING_ITSELF: Scenario = {
  name: 'biting itself',
  async play(player) {
    // In a circle of four cells a short snake chases its tail, and a longer one catches it.
    for (const apples of range(0, 4)) {
      await player.reach(apples);
      await player.each([1, 3], async (quarterTurns) => {
        for (let moves = 0; moves < 6 && player.isPlaying; moves++) {
          await player.move(CLOCKWISE[(CLOCKWISE.indexOf(player.game.heading) + quarterTurns) % 4]);
        }
        await player.finish();
      });
    }
    await player.reach(8);
    await player.wander(20, () => inEachCrash(player, () => player.finish()));
  },
};

export const THE_CARRY: Scenario = {
  name: 'the carry',
  play: (player) => player.reach(21),
};

export const UNUSED: Scenario = {
  name: 'the unused inputs',
  async play(player) {
    const unused = player.isArcade ? SPARE_BUTTONS.slice(2) : SPARE_BUTTONS;
    await player.each([...unused.map((button) => [button]), ...chordsOf(unused)], async (buttons) => {
      await player.branch(async () => {
        await player.reach(0);
        await player.pressAndSee(buttons, 1000);
      });
      for (const button of buttons) player.pair.act('press', button);
      await player.begin();
      await player.eat();
      if (buttons.length === 1) await player.nextMove();
    });
  },
};

export const LONG_WAIT: Scenario = {
  name: 'a long wait',
  async play(player) {
    await player.reach(0);
    await player.each(ARROWS, (button) => player.hold([button], 1.2 * CLOCK_HZ));
    await player.wait(20 * CLOCK_HZ);
    await player.pressAndSee(['up']);
  },
};
