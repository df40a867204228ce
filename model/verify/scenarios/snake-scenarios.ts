// The scenarios for the original chip, in both builds. The quick ones come first.

import { CLOCK_HZ } from '../../board/clock.ts';
import { BUTTON_FOR } from '../../game/autopilot.ts';
import { cellTowards, isSameCell, numberOf } from '../../game/cells.ts';
import { chooseDirection } from '../../game/route.ts';
import * as common from './common-scenarios.ts';
import { ARROWS, MOVING, Stuck } from './player.ts';
import { KEYS_AT_POWER_ON, RESET, resetAndPlay } from './reset-scenarios.ts';
import { crash, inEachCrash, range, type Scenario } from './scenario.ts';
import type { SnakePlayer } from './snake-player.ts';
import { isBlocked, turnsFrom } from './ways.ts';

/** The apple that fills the FIFO. */
const FULL = 31;
/** The places for food repeat after 255 cycles, or after 13 × 31 as the silicon build's keys see them. */
const FOOD_CYCLES = 403;

const AFTER_GAME_OVER: Scenario<SnakePlayer> = {
  name: 'keys after game over',
  async play(player) {
    await player.reach(0);
    await crash(player);
    // The silicon build's unseen snake can still get to the food.
    for (let moves = 0; moves < 30; moves++) {
      const game = player.game;
      const wanted = chooseDirection(game, { tailLag: 1 });
      const turn = turnsFrom(game.heading).find((one) => one === wanted) ?? player.dice.pick(turnsFrom(game.heading));
      await player.pressAndSee([BUTTON_FOR[turn]]);
      await player.wait(CLOCK_HZ / 1000);
    }
    await player.each(ARROWS, (button) => player.pressAndSee([button]));
    await player.wait(0.6 * CLOCK_HZ);
  },
};

const KEYS_WHILE_BUSY: Scenario<SnakePlayer> = {
  name: 'keys while it draws',
  needsExactTiming: true,
  async play(player) {
    const { dice } = player;
    const pressSome = async (within: number): Promise<void> => {
      for (let keys = 1 + dice.below(3); keys > 0; keys--) {
        await player.wait(dice.below(within));
        await player.hold([dice.pick(ARROWS)], 120);
      }
      await player.finish();
    };
    await player.each(range(1, 12), () => pressSome(15_000));
    await player.reach(1);
    await player.hold([BUTTON_FOR[player.openMoves[0]]], 120);
    await player.each(range(1, 24), () => pressSome(9000));
  },
};

const APPLE_IN_EVERY_PLACE: Scenario<SnakePlayer> = {
  name: 'an apple in every place',
  async play(player) {
    await player.reach(0);
    await player.goTo(({ head }) => head.x === 7 && head.y === 8);
    const turn = await player.approachFood();
    if (!turn) throw new Stuck();
    const places = new Set<number>();
    await player.onEachCycle(FOOD_CYCLES, async () => {
      await player.move(turn);
      const [food] = player.game.foods;
      if (places.has(numberOf(food))) return;
      places.add(numberOf(food));
      await player.goTo(({ head, moves }) => isSameCell(head, food) && (moves > 0 || player.pair.reference.score > 1));
    });
  },
};

const APPLE_AT_ANY_MOMENT: Scenario<SnakePlayer> = {
  name: 'an apple at any moment',
  needsExactTiming: true,
  async play(player) {
    await player.reach(FULL);
    const last = await player.approachFood();
    if (last) await player.onEachCycle(FOOD_CYCLES, () => player.move(last));
    await player.reach(2);
    const turn = await player.approachFood();
    if (!turn) throw new Stuck();
    // Eating changes the period, which matters most when the timer is about to expire.
    const eatAndWait = async (): Promise<void> => {
      await player.move(turn);
      await player.nextMove();
    };
    await player.each([200_000, 163_850, 163_830, 100_000, 21_000, 1000], async (lead) => {
      await player.waitUntilBeforeMove(lead);
      await eatAndWait();
    });
    await player.waitUntilBeforeMove(timesOfATurn(player).start + 16);
    await player.onEachCycle(32, eatAndWait);
    await player.reach(1);
    const [food] = player.game.foods;
    await player.goTo(({ head, heading }) => isSameCell(cellTowards(head, heading), food));
    await player.nextMove();
    await player.nextMove();
  },
};

/** How many cycles the reference takes from a press to the start of its move, and to the end of its refresh. */
function timesOfATurn(player: SnakePlayer): { start: number; end: number } {
  const scout = player.pair.scout();
  const state = player.pair.mainState.path;
  scout.tap(BUTTON_FOR[player.openMoves[0]]);
  const [start, end] = [MOVING, 'IDLE'].map((goal) => {
    scout.runUntil(state, goal, CLOCK_HZ / 100);
    return scout.cycle - player.pair.cycle;
  });
  return { start, end };
}

const KEY_AND_TIMER: Scenario<SnakePlayer> = {
  name: 'a key as the timer expires',
  needsExactTiming: true,
  async play(player) {
    await player.reach(1);
    await player.goTo(({ head }) => head.x === 8 && head.y === 10);
    const { start, end } = timesOfATurn(player);
    const key = BUTTON_FOR[player.openMoves[0]];
    // The timer expires just as the key's move starts, or just as its refresh ends.
    await player.each([start, end], async (lead) => {
      await player.waitUntilBeforeMove(lead + 16);
      await player.onEachCycle(32, () => player.pressAndSee([key]));
    });
  },
};

const FULL_FIFO: Scenario<SnakePlayer> = {
  name: 'a full FIFO',
  needsExactTiming: true,
  async play(player) {
    for (const apples of range(FULL - 2, FULL + 3)) {
      await player.reach(apples);
      await player.wander(apples === FULL + 1 ? 70 : 10, async () => {
        const { game } = player;
        if (turnsFrom(game.heading).some((turn) => isBlocked(game, turn))) await inEachCrash(player, async () => {});
      });
    }
    await player.reach(FULL + 2);
    await resetAndPlay(player, false);
  },
};

const PAST_99: Scenario<SnakePlayer> = {
  name: 'past 99',
  needsExactTiming: true,
  async play(player) {
    await player.reach(104);
    // A score that does not stop at 99 wraps after F9.
    if (player.pair.reference.score > 99) await player.reach(162);
    await player.branch(() => crash(player));
    await resetAndPlay(player, false);
  },
};

const SPEED_UP: Scenario<SnakePlayer> = {
  name: 'the speed-up',
  needsExactTiming: true,
  async play(player) {
    for (const apples of [...range(1, FULL + 3), 64, 100]) {
      await player.reach(apples);
      await player.nextMove();
    }
    for (const apples of [FULL - 1, FULL + 1]) {
      await player.reach(apples);
      for (let moves = 0; moves < 30 && player.isPlaying; moves++) {
        await player.move(chooseDirection(player.game, { tailLag: 1 }));
      }
    }
  },
};

export const SNAKE_SCENARIOS: readonly Scenario<SnakePlayer>[] = [
  common.START,
  common.EACH_TURN,
  common.REVERSAL,
  common.CHORDS,
  common.BOUNCE,
  KEYS_WHILE_BUSY,
  common.EATING,
  common.TIMED_MOVE,
  common.EACH_WALL,
  common.BITING_ITSELF,
  AFTER_GAME_OVER,
  common.EVERY_CELL,
  common.THE_CARRY,
  FULL_FIFO,
  PAST_99,
  common.UNUSED,
  KEYS_AT_POWER_ON,
  RESET,
  SPEED_UP,
  KEY_AND_TIMER,
  APPLE_AT_ANY_MOMENT,
  APPLE_IN_EVERY_PLACE,
  common.LONG_WAIT,
];
